#pragma once

#include <string_view>

#include "evaluators/learned/piece_probe.hpp"
#include "lab/training/run_directory.hpp"

namespace boardwright::training {

struct Progress {
    double seconds = 0;
    // "reading", "playing", "fitting" or "testing".
    std::string_view doing;
    std::int64_t positions = 0;
};

struct TrainingOptions {
    // For the whole run, with what an interrupted one has spent.
    double seconds = 300;
    int threads = 1;
    std::uint64_t seed = 1;
    const std::atomic<bool>* stop = nullptr;
    // These are called one at a time, from any thread.
    std::function<void(const Progress&)> on_progress;
    std::function<void(const Round&)> on_round;
};

struct TrainingResult {
    // The starting weights, unless the test has shown others to be better.
    SharedWeights weights;
    SharedWeights start;
    bool improved = false;
    // Of the best candidate against the start, on fresh games; none if there was no candidate.
    std::optional<MatchResult> test;
    // Of all runs in the directory.
    std::int64_t positions = 0;
    std::vector<Round> rounds;
    // Empty if `weights` have learned nothing.
    std::vector<learned::PieceReport> pieces;
};

// Plays, fits and tests in rounds, from `checkpoint` on, and calls `deliver` with the outcome before the run counts as
// ended. False if it was stopped first.
bool train(const Game& game, RunDirectory& directory, Checkpoint checkpoint, const TrainingOptions& options,
           const std::function<void(const TrainingResult&)>& deliver);

// Only plays, with the checkpoint's best weights, and leaves the games for train(). It gives their positions.
std::int64_t play_shard(const Game& game, RunDirectory& directory, const Checkpoint& checkpoint,
                        const TrainingOptions& options);

}  // namespace boardwright::training
