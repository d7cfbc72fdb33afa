#include "variants/loader.hpp"

#include <fmt/format.h>

#include "core/rules/rule.hpp"
#include "core/setups.hpp"
#include "core/support/json/config_loader.hpp"
#include "core/support/json/parser.hpp"
#include "core/support/strings.hpp"
#include "variants/identity/identity.hpp"
#include "variants/overrides.hpp"
#include "variants/variant_reader.hpp"

namespace boardwright {
namespace {

// The game is left at the setup, if the rules allow it.
void try_setup(std::optional<Game>& game, const std::shared_ptr<const Variant>& variant, const Setup& setup) {
    if (!game) game.emplace(variant, setup.fen);
    if (Random random(0); setup.shuffle) game->reset(draw_setup(*game, setup, random));
    game->reset(setup.fen);
    if (const Outcome outcome = game->outcome()) {
        throw InputError(fmt::format("the game is already over in this setup ({}, {})", result_text(outcome.result),
                                     outcome.reason));
    }
}

}  // namespace

Game build_variant(const Node& config, Problems& problems, std::span<const NamedRule> added) {
    Draft draft;
    VariantReading reading;
    Reader::read(config, problems, [&](Reader& reader) { reading = read_variant(reader, draft, rules_with(added)); });

    const auto variant = std::make_shared<Variant>(draft.variant);
    std::vector<std::string> fens(variant->setups.size());
    std::optional<Game> game;
    for (std::size_t index = variant->setups.size(); index-- > 0;) {
        try {
            try_setup(game, variant, variant->setups[index]);
            fens[index] = game.value().fen();
        } catch (const InputError& error) {
            problems.add(reading.setup_places[index].problem(error.what()));
            // Until a setup has stood, each try compiles the rules again.
            if (constexpr std::size_t most_tries = 10; !game && variant->setups.size() - index == most_tries) break;
        }
    }
    problems.throw_if_any();

    for (RuleReading& read : reading.rules)
        read.is_added = std::ranges::count(added, read.rule.name, &NamedRule::name) > 0;
    variant->definition = config.json();
    variant->fingerprint = text_fingerprint(config);
    variant->identity.undescribed_text = undescribed_text_fingerprint(config);
    variant->identity.rules = rules_identity(config, draft, read_board_and_pieces, reading.rules);
    variant->identity.game = game_identity(*variant, fens);
    return std::move(game.value());
}

Game load_variant(std::string_view reference, const std::filesystem::path& folder, std::span<const NamedRule> added) {
    Problems problems;
    return build_variant(load_variant_config(reference, folder, problems), problems, added);
}

Game parse_variant(std::string_view json, const std::string& file) {
    if (json.size() > max_config_bytes) {
        throw InputError(
            Problem{.file = file, .message = fmt::format("is larger than the limit of {} bytes", max_config_bytes)});
    }
    Problems problems;
    Node config = resolve_config(ConfigKind::Variant, parse_config(json, file, problems), problems);
    name_by_default(config, file);
    return build_variant(config, problems);
}

Game with_free_castling(const Game& game, std::string name) {
    const auto variant = std::make_shared<Variant>(game.variant());
    variant->name = std::move(name);
    variant->pgn_name.clear();
    variant->traits.free_castling = true;
    return {variant, variant->setups.front().fen};
}

std::vector<KeyDescription> variant_keys() {
    Draft draft;
    return Reader::describe([&](Reader& reader) { read_variant(reader, draft, built_in_rules()); });
}

}  // namespace boardwright
