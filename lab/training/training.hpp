#pragma once

#include <string_view>

#include "evaluators/learned/piece_study.hpp"
#include "lab/training/workshop.hpp"

namespace boardwright::training {

struct Progress {
    double seconds = 0;
    // "reading", "playing", "fitting" or "testing".
    std::string_view doing;
    std::int64_t positions = 0;
};

struct Plan {
    // For the whole run, with what an interrupted one has spent.
    double seconds = 300;
    int threads = 1;
    std::uint64_t seed = 1;
    const std::atomic<bool>* stop = nullptr;
    // These are called one at a time, from any thread.
    std::function<void(const Progress&)> on_progress;
    std::function<void(const Round&)> on_round;
};

struct Yield {
    // The starting weights, unless better ones were found.
    SharedWeights weights;
    bool improved = false;
    // Of the best candidate against the start, on fresh games; none if there was no candidate.
    std::optional<DuelResult> test;
    // Of all runs in the workshop.
    std::int64_t positions = 0;
    std::vector<Round> rounds;
    std::vector<learned::PieceFinding> pieces;
};

// Plays, fits and tests in rounds, from `checkpoint` on, and calls `deliver` with the outcome before the run counts as
// ended. False if it was stopped first.
bool train(const Game& game, Workshop& workshop, Checkpoint checkpoint, const Plan& plan,
           const std::function<void(const Yield&)>& deliver);

}  // namespace boardwright::training
