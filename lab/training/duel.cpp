#include "lab/training/duel.hpp"

#include <algorithm>

namespace boardwright::training {
namespace {

Tournament match_of(const Duel& duel) {
    Tournament match{.variants = {{.game = duel.game}}, .games = Tournament::max_games, .seed = duel.seed};
    for (const SharedWeights& weights : {duel.challenger, duel.champion}) {
        PlayerConfig& player = match.players.emplace_back(load_player("boardwright:evaluator=learned,hash_mb=1"));
        player.weights = weights;
    }
    return match;
}

// The challenger's nodes in the time of one of the champion's.
double relative_speed(const Tournament& match, std::span<const std::string> fens) {
    constexpr std::size_t positions = 40;
    Game board = match.variants.front().game;
    const std::array players{make_player(match.players[0], board), make_player(match.players[1], board)};
    std::vector<double> ratios;
    for (const std::string& fen : fens.first(std::min(fens.size(), positions))) {
        board.reset(fen);
        std::array<double, 2> speeds{};
        for (const int seat : {0, 1}) {
            const Analysis analysis = players[seat]->think(board, {.nodes = 3000});
            speeds[seat] = analysis.nodes / analysis.seconds;
        }
        if (speeds[0] / speeds[1] > 0) ratios.push_back(speeds[0] / speeds[1]);
    }
    // The median, since a busy machine stalls some searches.
    std::ranges::sort(ratios);
    return ratios.empty() ? 1 : std::clamp(ratios[ratios.size() / 2], 0.25, 4.0);
}

DuelResult fight(Tournament match, const Duel& duel, std::int64_t least_games) {
    match.settle();
    const auto on_game = [&](const GameRecord& game, const Tally& tally) {
        return duel.on_game(game) || tally.games() % 2 == 1 || tally.games() < least_games;
    };
    const Results results = play_match(match, {.concurrency = duel.threads, .stop = duel.stop, .on_game = on_game});
    if (results.totals.empty()) return {};
    const PairingResult& total = results.totals.front();
    EloEstimate estimate = total.estimate;
    // Pairs that all end alike define no figure, so a won and a lost one are imagined until they do.
    for (Pentanomial pairs = total.pentanomial; !estimate.elo || !estimate.elo_error; estimate = estimate_elo(pairs)) {
        ++pairs.front();
        ++pairs.back();
    }
    return {total.score, *estimate.elo, *estimate.elo_error};
}

bool is_tiny(const Game& game) {
    return game.variant().shape.squares().count() < 20;
}

}  // namespace

DuelResult spar(const Duel& duel, double nodes, std::span<const std::string> fens) {
    Tournament match = match_of(duel);
    // Against itself a player would play both games of a pair alike.
    const double speed = duel.challenger == duel.champion ? 1.5 : relative_speed(match, fens);
    for (const int seat : {0, 1}) {
        const auto enough = static_cast<std::uint64_t>(nodes * (seat == 0 ? speed : 1));
        match.players[seat].limits = {.nodes = 30 * enough, .enough_nodes = enough};
    }
    match.openings = {.plies = is_tiny(duel.game) ? 3 : 6, .odd_and_even = true, .margin = 2, .depth = 2};
    match.conditions.adjudication = {.win = Adjudication::Win{.pawns = 12, .moves = 2}, .max_moves = 120};
    return fight(std::move(match), duel, 2);
}

DuelResult examine(const Duel& duel) {
    Tournament match = match_of(duel);
    match.conditions.limits.movetime = examination_movetime;
    // A busy machine must not decide games.
    match.conditions.margin = std::chrono::hours(1);
    match.openings.plies = is_tiny(duel.game) ? 2 : 4;
    // Only where both see a forced win.
    match.conditions.adjudication = {.win = Adjudication::Win{.pawns = 1000, .moves = 1}, .max_moves = 150};
    return fight(std::move(match), duel, 10);
}

}  // namespace boardwright::training
