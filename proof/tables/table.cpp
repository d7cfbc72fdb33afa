#include "proof/tables/table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/support/error.hpp"
#include "core/support/strings.hpp"
#include "proof/cursor.hpp"
#include "proof/effort.hpp"

namespace boardwright::proof {
namespace {

constexpr std::string_view table_kind = "boardwright-table";
constexpr int table_format_version = 1;

std::string rules_word(const Variant& variant) {
    return fmt::format("{:016x}", variant.identity.rules);
}

// The words are the rules' identity, the men, and the numbers of the symmetries.
Ending read_ending(const Game& game, const SealedFile& file) {
    const Variant& variant = game.variant();
    const std::vector<std::string>& words = file.words();
    if (words.size() < 3 || words[2] != "0") file.refuse("has no proper first line");
    if (words[0] != rules_word(variant))
        file.refuse(fmt::format("was made for other rules than {}", quote(variant.name)));
    Ending ending{Material::parse(variant, words[1])};
    for (const std::string& word : std::span(words).subspan(2)) {
        const std::int64_t number = parse_integer(word).value_or(-1);
        const BoardSymmetry symmetry = BoardSymmetry::numbered(static_cast<int>(number));
        if (number != symmetry.number() || std::ranges::count(ending.symmetries, number, &BoardSymmetry::number) > 0 ||
            (symmetry.transposes && variant.shape.width != variant.shape.height) || !ending.adopt(game, symmetry))
            file.refuse("names a symmetry that the board lacks");
    }
    return ending;
}

}  // namespace

bool Ending::adopt(const Game& game, BoardSymmetry symmetry) {
    const auto keeps_room = [&](Man man) {
        return symmetry.of(squares_open_to(game, man), game.variant().shape) == squares_open_to(game, symmetry.of(man));
    };
    if (!std::ranges::all_of(material.men(), keeps_room)) return false;
    if (!symmetry.swaps_sides) {
        symmetries.push_back(symmetry);
    } else if (!colour_swap) {
        colour_swap = symmetry;
    }
    return true;
}

Table::Table(const Game& game, Ending ending)
    : ending_(std::move(ending)), index_(game, ending_.material, ending_.symmetries), entries_(index_.size()) {}

std::string Table::file_suffix(const Variant& variant) {
    return fmt::format("-{}{}", rules_word(variant).substr(0, 8), extension);
}

Table Table::read(const Game& game, const std::filesystem::path& path, std::uint64_t memory) {
    SealedFile file(path, table_kind, table_format_version);
    const Ending ending = read_ending(game, file);
    const double bytes = sizeof(std::int16_t) * TableIndex::estimate(game, ending.material, ending.symmetries.size());
    if (bytes > static_cast<double>(memory)) {
        throw InputError(Problem{.file = path.string(),
                                 .message = fmt::format("needs {} of memory, and only {} are left for tables",
                                                        bytes_text(bytes), bytes_text(static_cast<double>(memory)))});
    }
    Table table(game, ending);
    file.read(std::as_writable_bytes(table.entries()));
    return table;
}

void Table::write(const Variant& variant, const Sink& sink) const {
    std::string words = rules_word(variant) + ' ' + ending_.material.name(variant);
    for (const BoardSymmetry symmetry : ending_.symmetries) words += fmt::format(" {}", symmetry.number());
    if (ending_.colour_swap) words += fmt::format(" {}", ending_.colour_swap->number());
    seal(table_kind, table_format_version, words, std::as_bytes(std::span(entries_)), sink);
}

std::optional<Value> Table::value_of(const Placement& placement) const {
    const auto place = index_.place_of(placement);
    return place && entries_[place->index] != unused ? std::optional(Value(entries_[place->index])) : std::nullopt;
}

BySide<Table::Tally> Table::tally() const {
    BySide<Tally> tallies{};
    for (std::uint64_t index = 0; index < entries_.size(); ++index) {
        const std::optional<Placement> placement =
            entries_[index] == unused ? std::nullopt : index_.placement_at(index);
        if (!placement) continue;
        const Value value(entries_[index]);
        Tally& tally = tallies[placement->turn];
        (value.is_win()    ? tally.won
         : value.is_loss() ? tally.lost
                           : tally.drawn) += index_.place_of(*placement)->images;
        if (value.is_win() && (!tally.longest || value.plies() > tally.longest_plies)) {
            tally.longest = placement;
            tally.longest_plies = value.plies();
        }
    }
    return tallies;
}

}  // namespace boardwright::proof
