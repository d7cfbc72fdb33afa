#pragma once

#include <atomic>
#include <functional>

#include "lab/play/tournament/match.hpp"

// Matches between two evaluators under the modern search.
namespace boardwright::training {

// From the candidate's view.
struct MatchResult {
    WinsDrawsLosses score;
    // A pair of games that repeats earlier ones is no evidence, and is left out of the Elo.
    double elo = 0;
    // Half of a 95% interval.
    double elo_error = 0;
    std::int64_t counted_games = 0;

    // `pairs` leaves out those that repeat.
    static MatchResult of(WinsDrawsLosses score, Pentanomial pairs);

    bool shows_gain() const { return elo > elo_error; }
    bool shows_loss() const { return elo < -elo_error; }
};

struct MatchControl {
    int threads = 1;
    const std::atomic<bool>* stop = nullptr;
    // Hears of each game, and says whether there is time for more.
    std::function<bool(const GameRecord&)> on_game;
};

// Against itself a player would play both games of a pair alike, so one side gets this many times the other's nodes.
constexpr double self_play_odds = 1.5;

// Very quick games from uneven openings, to learn from, with about so many `nodes` a move for each player.
void set_datagen_conditions(Tournament& match, std::array<double, 2> nodes);
// Games from level openings, which are shorter than any of those. The limit is left to the caller.
void set_test_conditions(Tournament& match);
// Plays a match of two in one variant, in whole pairs.
MatchResult play_pairs(Tournament match, const MatchControl& control, std::int64_t least_games);

// So short that even a brief run plays enough games to show a gain.
constexpr Milliseconds test_movetime{1};

// Games by the clock from level openings.
MatchResult play_test_match(const Game& game, const SharedWeights& candidate, const SharedWeights& baseline,
                            std::uint64_t seed, const MatchControl& control);

// The search that training plays with.
PlayerConfig player_with(const SharedWeights& weights);
// It has few openings.
bool is_tiny(const Variant& variant);

}  // namespace boardwright::training
