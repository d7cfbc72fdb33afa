#include "frontends/web/publishing/baggage.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/support/embedded.hpp"
#include "core/support/json/config_loader.hpp"
#include "core/support/strings.hpp"
#include "evaluators/formula/formula.hpp"
#include "evaluators/learned/shipped.hpp"
#include "evaluators/learned/weights_file.hpp"
#include "search/player_config.hpp"
#include "search/player_overrides.hpp"
#include "variants/overrides.hpp"

namespace boardwright {

std::span<const EmbeddedFile> shipped_weight_files();

namespace web {
namespace {

bool names_a_built_in(ConfigKind kind, const std::string& reference) {
    return std::ranges::count(built_in_names(kind), to_lower(reference)) > 0;
}

void set_text(Node& config, const char* key, std::string text) {
    config.erase(key);
    config.children.push_back({.type = Node::Type::String, .key = key, .text = std::move(text)});
}

}  // namespace

void Baggage::pack_variant(const std::string& reference) {
    variant = reference;
    if (names_a_built_in(ConfigKind::Variant, reference)) return;
    Problems problems;
    Node config = load_variant_config(reference, {}, problems);
    problems.throw_if_any();
    config.erase("$schema");
    variant = "variant.json";
    files[variant] = config.json();
}

void Baggage::pack_player(const std::string& reference, const Game& game) {
    const PlayerConfig player = load_player(reference);
    if (player.engine || player.tables) {
        throw InputError(fmt::format("{} cannot play in a page, since it {}", quote(player.name),
                                     player.engine ? "is another program" : "reads endgame tables"));
    }
    // The author hears of weights for other rules, and not the friend at the first move.
    if (player.weights || player.formula) player.explainer(game);
    if (names_a_built_in(ConfigKind::Player, reference)) return players.push_back(reference);

    Problems problems;
    Node config = load_player_config(reference, {}, {}, problems);
    // A page has one thread, and a phone little memory.
    for (const char* key : {"$schema", "threads", "hash_mb"}) config.erase(key);
    const std::string stem = fmt::format("player-{}", players.size() + 1);
    const auto pack_file = [&](const char* key, const char* ending, std::string bytes) {
        files[stem + ending] = std::move(bytes);
        set_text(config, key, stem + ending);
    };
    if (player.weights) pack_file("weights", ".weights", learned::encode_weights(*player.weights));
    if (player.formula) pack_file("evaluator", "-evaluator.json", formula_text(*player.formula));
    players.push_back(stem + ".json");
    files[players.back()] = config.json();
}

void Baggage::pack_shipped_weights_for(const Variant& rules) {
    const SharedWeights weights = learned::shipped_weights_to_play(rules);
    for (const EmbeddedFile& file : shipped_weight_files()) {
        if (weights && file.path == weights->source) files[fmt::format("weights/{}", file.path)] = file.text;
    }
}

void Baggage::pack_all_shipped_weights() {
    for (const EmbeddedFile& file : shipped_weight_files()) files[fmt::format("weights/{}", file.path)] = file.text;
}

}  // namespace web
}  // namespace boardwright
