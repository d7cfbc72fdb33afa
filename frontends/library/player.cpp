#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/notation/moves.hpp"
#include "core/support/strings.hpp"
#include "frontends/library/configs.hpp"
#include "frontends/library/states.hpp"
#include "frontends/library/views.hpp"
#include "frontends/library/watching.hpp"
#include "lab/play/tournament/results_json.hpp"
#include "lab/questions/analysis.hpp"

namespace boardwright::v1 {
namespace {

boardwright::Limits own_limits(const Limits& limits, const PlayerConfig& config) {
    using namespace std::chrono_literals;
    if (limits.depth && (*limits.depth < 1 || *limits.depth > max_search_depth))
        throw Error(fmt::format("a depth must be from 1 to {}", max_search_depth));
    if (limits.nodes == 0U) throw Error("a search needs at least one node");
    if (limits.time && (*limits.time < 1ms || *limits.time > 10'000h))
        throw Error("a time must be from a millisecond to 10,000 hours");
    boardwright::Limits own =
        config.limits_in_match({.depth = limits.depth, .nodes = limits.nodes, .movetime = limits.time});
    if (!own.any()) own.movetime = 1s;
    return own;
}

}  // namespace

void Player::State::require_rules_of(const boardwright::Game& game) const {
    if (game.variant().fingerprint != variant->fingerprint) {
        throw Error(fmt::format("this player was made for the rules of {}, not of {}", quote(variant->name),
                                quote(game.variant().name)));
    }
}

Player::Player(std::unique_ptr<State> state) : state_(std::move(state)) {}
Player::Player(Player&& other) noexcept = default;
Player& Player::operator=(Player&& other) noexcept = default;
Player::~Player() = default;

void Player::new_game(std::uint64_t seed) {
    api::with_public_errors([&] { state_->player->new_game(seed); });
}

Analysis Player::think(const Game& game, const Limits& limits) {
    const boardwright::Game& own = game.state_->between_turns();
    state_->require_rules_of(own);
    if (!own.has_legal_move()) throw Error("there is no legal move");
    const auto found =
        api::with_public_errors([&] { return state_->player->think(own, own_limits(limits, state_->config)); });

    Analysis analysis{.win_in_plies = found.best().win_in,
                      .depth = found.depth,
                      .nodes = found.nodes,
                      .win_is_shortest = found.best().win_is_shortest};
    if (found.scored) analysis.pawns = found.best().pawns;
    for (const auto& move : found.best().moves) analysis.line.push_back(to_uci(own.variant(), move));
    return analysis;
}

std::string Player::analyse(const Game& game, std::string_view settings, const Watch& watch) {
    const boardwright::Game& own = game.state_->between_turns();
    state_->require_rules_of(own);
    return api::with_public_errors([&] {
        boardwright::Limits limits;
        api::read_settings(settings, "analyse", [&](Reader& json) { limits = api::read_limits(json); });
        limits = analysis_limits(limits, state_->config);
        limits.stop = watch.stop;
        require_move_to_find(own);
        const auto found = state_->player->think(own, limits, [&](const boardwright::Analysis& so_far) {
            const std::string move = to_uci(own.variant(), so_far.best_move());
            api::report(watch, so_far.depth, limits.depth.value_or(0),
                        so_far.scored ? move + ' ' + value_text(so_far.best()) : move);
        });
        return document_text(analysis_json(own, found, state_->config.evaluator_on(own.variant())));
    });
}

std::string Player::evaluate(const Game& game) {
    const boardwright::Game& own = game.state_->between_turns();
    const PlayerConfig& config = state_->config;
    state_->require_rules_of(own);
    if (config.evaluator.empty()) throw Error(quote(config.name) + " has no evaluator");
    return api::with_public_errors([&] {
        if (!state_->explainer) state_->explainer = config.explainer(own);
        return document_text(evaluation_json(state_->explainer(own), config.evaluator_on(own.variant())));
    });
}

}  // namespace boardwright::v1
