#include "lab/training/matches.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace boardwright::training {

MatchResult MatchResult::of(WinsDrawsLosses score, Pentanomial pairs) {
    const auto counted = static_cast<std::int64_t>(2 * std::reduce(pairs.begin(), pairs.end()));
    // Pairs that end nearly all alike give no interval, or one that runs off to infinity. A won and a lost pair are
    // imagined until there is one, which understates the gap.
    const auto has_interval = [](const EloEstimate& found) {
        return found.elo && found.elo_error &&
               (std::abs(*found.elo) > *found.elo_error || std::abs(found.los.value_or(0.5) - 0.5) < 0.4999);
    };
    EloEstimate estimate = estimate_elo(pairs);
    for (; !has_interval(estimate); estimate = estimate_elo(pairs)) {
        ++pairs.front();
        ++pairs.back();
    }
    return {score, estimate.elo.value(), estimate.elo_error.value(), counted};
}

PlayerConfig player_with(const SharedWeights& weights) {
    PlayerConfig player = load_player("boardwright:evaluator=learned,hash_mb=1");
    player.weights = weights;
    return player;
}

bool is_tiny(const Variant& variant) {
    return variant.shape.squares().count() < 20;
}

void set_datagen_conditions(Tournament& match, std::array<double, 2> nodes) {
    for (const int seat : {0, 1}) {
        const auto enough = static_cast<std::uint64_t>(nodes[seat]);
        match.players[seat].limits = {.nodes = 30 * enough, .enough_nodes = enough};
    }
    match.openings = {
        .plies = is_tiny(match.variants.front().game.variant()) ? 3 : 6, .odd_and_even = true, .margin = 2, .depth = 2};
    match.conditions.adjudication = {.win = Adjudication::Win{.pawns = 12, .moves = 2}, .max_moves = 120};
}

void set_test_conditions(Tournament& match) {
    // A busy machine must not decide games.
    match.conditions.margin = std::chrono::hours(1);
    match.openings.plies = is_tiny(match.variants.front().game.variant()) ? 2 : 4;
    // Only where both see a forced win.
    match.conditions.adjudication = {.win = Adjudication::Win{.pawns = 1000, .moves = 1}, .max_moves = 150};
}

MatchResult play_pairs(Tournament match, const MatchControl& control, std::int64_t least_games) {
    match.settle();
    const auto on_game = [&](const GameRecord& game, const Tally& tally) {
        return control.on_game(game) || tally.games() % 2 == 1 || tally.games() < least_games;
    };
    const Results results =
        play_match(match, {.concurrency = control.threads, .stop = control.stop, .on_game = on_game});
    if (results.totals.empty()) return {};
    return MatchResult::of(results.totals.front().score, results.totals.front().pentanomial);
}

MatchResult play_test_match(const Game& game, const SharedWeights& candidate, const SharedWeights& baseline,
                            std::uint64_t seed, const MatchControl& control) {
    Tournament match{.variants = {{.game = game}}, .games = Tournament::max_games, .seed = seed};
    match.players = {player_with(candidate), player_with(baseline)};
    match.conditions.limits.movetime = test_movetime;
    set_test_conditions(match);
    return play_pairs(std::move(match), control, 10);
}

}  // namespace boardwright::training
