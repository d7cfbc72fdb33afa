#pragma once

#include "lab/training/matches.hpp"
#include "lab/training/packed_games.hpp"

// Very quick games from random openings, straight into packed positions: no referee, clock or notation.
namespace boardwright::training {

struct Datagen {
    const Game& game;
    SharedWeights weights;
    // If there is one, it takes the other side, and each opening is played with both colours.
    SharedWeights rival;
    // A move begins no new depth after so many.
    std::uint64_t nodes = 1;
    std::uint64_t seed = 1;
    int threads = 1;
    const std::atomic<bool>* stop = nullptr;
    // Hears of each game, or pair of games, and says whether there is time for more.
    std::function<bool(const PackedGames&, int games)> on_games;
    // If it is set, it first hears of some positions from within their searches, each with its static score.
    std::function<void(const PackedGames&)> on_leaves;
};

// The result is of `weights` against the rival. The first games depend only on the seed, whatever the threads.
MatchResult generate_games(const Datagen& setup);

}  // namespace boardwright::training
