#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "evaluators/learned/weights.hpp"
#include "lab/journal/folder_lock.hpp"
#include "lab/training/duel.hpp"

namespace boardwright::training {

// A candidate's match against the best weights before it.
struct Round {
    // What it had learned from, and the seconds of training until then.
    std::int64_t positions = 0;
    double seconds = 0;
    bool network = false;
    DuelResult result;
    bool accepted = false;
};

// What a run needs to carry on, besides the games.
struct Checkpoint {
    // What the first run started from. Every fit stays as near to it as the games allow.
    SharedWeights origin;
    // What the present run started from, and its best weights so far.
    SharedWeights start;
    SharedWeights best;
    // Of the present run; 0 once it has ended.
    double seconds = 0;
    // Of all runs.
    double earlier_seconds = 0;
    std::vector<Round> rounds;
};

// The folder in which training keeps its work, in a form that survives a kill at any moment.
class Workshop {
public:
    // Throws InputError if another process uses the folder.
    Workshop(const std::filesystem::path& folder, const Game& game);

    // None in a new folder. Throws InputError for one that is damaged, or is for other rules.
    std::optional<Checkpoint> recall() const;
    void keep(const Checkpoint& checkpoint) const;

    // Visits the games so far, less a last one that was cut short. Damage, and an InputError from `visit`, are
    // thrown with the place.
    void recall_games(const GameVisitor& visit) const;
    void keep(const GameRecord& game) const;

private:
    std::filesystem::path folder_;
    Game game_;
    FolderLock lock_;
    PosixFile games_;
};

}  // namespace boardwright::training
