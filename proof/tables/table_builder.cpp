#include "proof/tables/table_builder.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/support/error.hpp"
#include "proof/symmetries.hpp"

namespace boardwright::proof {
namespace {

// Sets a cursor to random legal placements of some men.
class Scatterer {
public:
    Scatterer(const Game& game, const Material& material) : men_(material.men()) {
        for (const Man man : men_) {
            auto& squares = squares_.emplace_back();
            for (const int square : squares_open_to(game, man)) squares.push_back(square);
        }
    }

    // As a Sampler.
    int operator()(Cursor& cursor) {
        constexpr int tries = 20;
        for (int left = tries; left > 0; --left) {
            Placement placement;
            placement.turn = random_.pick(both_sides);
            for (std::size_t index = 0; index < men_.size(); ++index) {
                if (squares_[index].empty()) return -1;
                placement.add(men_[index], random_.pick(squares_[index]));
            }
            if (placement.squares().count() == std::ssize(men_) && cursor.place(placement)) return 0;
        }
        return -1;
    }

private:
    std::vector<Man> men_;
    std::vector<std::vector<int>> squares_;
    Random random_{1};
};

Ending examine(const Game& game, const Material& material) {
    Ending ending{material};
    for (const BoardSymmetry symmetry : find_symmetries(game, material.kinds(), Scatterer(game, material)))
        ending.adopt(game, symmetry);
    return ending;
}

}  // namespace

TableBuilder::TableBuilder(Game game, TableStore& store, Effort& effort)
    : game_(std::move(game)), store_(store), effort_(effort), crew_(effort.resources().threads) {
    if (const std::string reason = why_no_tables(game_.variant()); !reason.empty())
        throw InputError(fmt::format("{} can have no tables, since {}; try `solve`", game_.variant().name, reason));
}

TableBuilder::Entry& TableBuilder::entry_for(const Material& material) {
    if (const auto found = served_by_.find(material.code()); found != served_by_.end())
        return entries_.at(found->second);
    Ending ending = examine(game_, material);
    const Material other = material.with_sides_swapped();
    // Where men change sides, the two tables may have to be filled together.
    if (game_.variant().traits.men_change_sides) ending.colour_swap.reset();
    if (ending.colour_swap && !store_.has(material) &&
        (store_.has(other) || !material.favours_white(game_.variant()))) {
        const Ending turned = examine(game_, other);
        if (turned.colour_swap) ending = turned;
    }
    const std::uint64_t code = ending.material.code();
    served_by_[material.code()] = code;
    const double size = TableIndex::estimate(game_, ending.material, ending.symmetries.size());
    return entries_.try_emplace(code, Entry{std::move(ending), size}).first->second;
}

const Ending& TableBuilder::ending_for(const Material& material) {
    const auto cursor = Cursor::at(game_, Cursor::Clocks::Stopped);
    Scatterer scatter(game_, material);
    try {
        constexpr int tries = 1000;
        for (int left = tries; scatter(*cursor) < 0;) {
            if (--left == 0) throw InputError("no legal position was found for these men");
        }
        // The rules know what else a position needs, such as its kings.
        Game(game_).reset(cursor->start_fen());
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", material.name(game_.variant()), error.what()));
    }
    return entry_for(material).ending;
}

const TableBuilder::Codes& TableBuilder::successors_of(std::uint64_t code) {
    constexpr int samples = 2000;
    Entry& entry = entries_.at(code);
    if (entry.successors) return *entry.successors;
    Codes found;
    const auto cursor = Cursor::at(game_, Cursor::Clocks::Stopped);
    Scatterer scatter(game_, entry.ending.material);
    for (int left = samples; left > 0; --left) {
        if (scatter(*cursor) < 0 || cursor->open(0) != Result::Ongoing) continue;
        for_each_turn(*cursor, 0, [&](int ply) {
            const std::optional<Placement> next = cursor->placement(ply);
            if (next && next->material_code() != code && !next->men().empty() && cursor->ended(ply) == Result::Ongoing)
                found.insert(entry_for(Material::of(*next)).ending.material.code());
            return true;
        });
    }
    return entry.successors.emplace(std::move(found));
}

TableBuilder::Codes TableBuilder::all_after(std::uint64_t code) {
    Codes all{code};
    for (std::vector<std::uint64_t> open{code}; !open.empty();) {
        const std::uint64_t last = open.back();
        open.pop_back();
        for (const std::uint64_t next : successors_of(last)) {
            if (all.insert(next).second) open.push_back(next);
        }
    }
    return all;
}

// Those that it leads to and that lead back to it.
TableBuilder::Codes TableBuilder::cycle_of(std::uint64_t code) {
    Codes cycle = all_after(code);
    const std::size_t men = entries_.at(code).ending.material.men().size();
    std::erase_if(cycle, [&](std::uint64_t other) {
        return entries_.at(other).ending.material.men().size() != men || !all_after(other).contains(code);
    });
    return cycle;
}

std::vector<Ending> TableBuilder::endings_after(const Material& material) {
    std::vector<Ending> endings;
    for (const std::uint64_t code : all_after(entry_for(material).ending.material.code()))
        endings.push_back(entries_.at(code).ending);
    return endings;
}

double TableBuilder::entries_to_build(const Material& material) {
    double entries = 0;
    for (const Ending& ending : endings_after(material))
        entries += store_.has(ending.material) ? 0 : entries_.at(ending.material.code()).size;
    return entries;
}

double TableBuilder::memory_for(const Codes& cycle) {
    Codes read;
    double bytes = 0;
    for (const std::uint64_t code : cycle) {
        bytes += bytes_to_fill_an_entry * entries_.at(code).size;
        for (const std::uint64_t next : successors_of(code)) {
            if (!cycle.contains(next) && read.insert(next).second) bytes += sizeof(Value) * entries_.at(next).size;
        }
    }
    return bytes;
}

void TableBuilder::require_room(const Material& material) {
    const auto memory = static_cast<double>(effort_.resources().memory);
    const auto require = [&](const Entry& entry, double bytes) {
        if (bytes <= memory || store_.has(entry.ending.material)) return;
        throw InputError(fmt::format(
            "{} has {:.3g} positions and needs {} to build, but there are only {} of memory for it",
            entry.ending.material.name(game_.variant()), entry.size, bytes_text(bytes), bytes_text(memory)));
    };
    // A huge one is refused before all that follows from it is looked into.
    const Entry& asked = entry_for(material);
    require(asked, bytes_to_fill_an_entry * asked.size);
    for (const std::uint64_t code : all_after(asked.ending.material.code()))
        require(entries_.at(code), memory_for(cycle_of(code)));
}

Filling TableBuilder::fill(const Codes& cycle) {
    Tablebase known(game_.shared_variant());
    std::vector<std::shared_ptr<Table>> tables;
    for (const std::uint64_t code : cycle) {
        tables.push_back(std::make_shared<Table>(game_, entries_.at(code).ending));
        for (const std::uint64_t next : successors_of(code)) {
            if (!cycle.contains(next) && !known.find(next)) known.add(store_.load(entries_.at(next).ending.material));
        }
    }
    Filling filling = fill_tables(game_, tables, known, crew_, effort_);
    for (const auto& table : tables) {
        if (filling.is_done) store_.keep(table);
    }
    return filling;
}

bool TableBuilder::build(const Material& material) {
    const std::uint64_t code = entry_for(material).ending.material.code();
    const auto is_built = [&](std::uint64_t each) { return store_.has(entries_.at(each).ending.material); };
    while (true) {
        // Whatever leads to the fewest others can wait for none of them.
        Codes left = all_after(code);
        std::erase_if(left, is_built);
        if (left.empty()) return true;
        const std::uint64_t next =
            std::ranges::min(left, {}, [&](std::uint64_t each) { return all_after(each).size(); });
        const Filling filling = fill(cycle_of(next));
        if (filling.is_done) continue;
        if (!filling.missing) return false;
        Codes& successors = *entries_.at(next).successors;
        if (!successors.insert(entry_for(*filling.missing).ending.material.code()).second)
            throw std::logic_error("a table was missed twice");
        require_room(material);
    }
}

}  // namespace boardwright::proof
