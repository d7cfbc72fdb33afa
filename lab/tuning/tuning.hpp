#pragma once

#include <atomic>
#include <functional>
#include <optional>

#include "lab/play/records/pgn_files.hpp"
#include "lab/training/matches.hpp"
#include "lab/tuning/notebook.hpp"
#include "lab/tuning/parameters.hpp"

namespace boardwright::tuning {

struct Progress {
    // From 0 to 1.
    double done = 0;
    // "playing", "reading", "fitting" or "testing".
    std::string_view doing;
    // Learned from, or of the test.
    std::int64_t games = 0;
};

// Each part ends at the first limit that it meets, and must have one. Without `seconds`, the outcome is repeatable.
struct TuningOptions {
    Groups groups;
    // For the whole run, with what an interrupted one has spent.
    std::optional<double> seconds;
    // To learn from.
    std::optional<std::int64_t> games;
    std::int64_t test_games = 2000;
    std::uint64_t test_nodes = 1000;
    int threads = 1;
    std::uint64_t seed = 1;
    const std::atomic<bool>* stop = nullptr;
    // It is called one at a time, from any thread.
    std::function<void(const Progress&)> on_progress;
};

struct TuningResult {
    struct Change {
        Group group;
        std::string name;
        double before = 0;
        double after = 0;
    };

    Formula formula;
    // Of all that was fitted but the tables.
    std::vector<Change> changes;
    std::int64_t games = 0;
    // Those of the last fit.
    std::int64_t positions = 0;
    // Against the start, in games that had no part in the fit; none if there were to be none, or after a stop.
    std::optional<training::MatchResult> test;
    bool complete = false;

    // Of PGN files: games that are unfinished or of other rules, and those that cannot be read.
    std::int64_t unused_games = 0;
    BadGames bad_games;
    // A limit ended the reading.
    bool has_unread_games = false;
};

// In rounds: the formula plays itself, and is fitted to its latest games.
TuningResult tune_by_self_play(const Game& game, const Formula& start, const Notebook& notebook,
                               const TuningOptions& options);

// To the results of other players' games. Throws InputError if there are none to use.
TuningResult tune_by_pgn(const Game& game, const Formula& start, const std::vector<std::string>& paths,
                         const TuningOptions& options);

}  // namespace boardwright::tuning
