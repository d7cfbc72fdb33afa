#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "evaluators/learned/weights.hpp"
#include "lab/play/journal/folder_lock.hpp"
#include "lab/training/self_play.hpp"

namespace boardwright::training {

// A candidate's match against the best weights before it.
struct Round {
    // What it had learned from, and the seconds of training until then.
    std::int64_t positions = 0;
    double seconds = 0;
    bool network = false;
    MatchResult result;
    bool accepted = false;
};

// What a run needs to carry on, besides the games.
struct Checkpoint {
    // What the first run started from. Every fit stays as near to it as the games allow.
    SharedWeights origin;
    // The weights that the present run has to beat, and its best so far.
    SharedWeights start;
    SharedWeights best;
    // Of the present run; 0 once it has ended.
    double seconds = 0;
    // Of the runs that have ended.
    double earlier_seconds = 0;
    std::vector<Round> rounds;
    // Some of it could not be read. Weights that were lost are null.
    bool is_damaged = false;
};

// The folder in which training keeps its work, in a form that survives a kill at any moment.
class RunDirectory {
public:
    // Throws InputError if another process uses the folder.
    RunDirectory(const std::filesystem::path& folder, const Game& game, std::uintmax_t full_file_bytes = 64 << 20);

    // Its weights are null in a new folder. Throws InputError if the folder is for other rules or start positions.
    Checkpoint load_checkpoint() const;
    void save_checkpoint(const Checkpoint& checkpoint) const;
    // Moves the checkpoint, its weights and perhaps the games to a new folder within, with a copy of `player_weights`.
    // It gives that folder, or none if there was nothing to keep.
    std::optional<std::filesystem::path> set_aside(const std::filesystem::path& player_weights, bool with_games);

    // Visits the games that it has kept, less a last one that was cut short, for as long as `visit` gives true. Damage,
    // and an InputError from `visit`, are thrown with the place.
    void load_games(const std::function<bool(const GameRecord&)>& visit) const;
    // It keeps one full file of games besides the one that it writes.
    void append_game(const GameRecord& game);

private:
    void open_games();
    // Null if the file is damaged.
    SharedWeights load_weights(const std::filesystem::path& file) const;
    std::vector<std::filesystem::path> weights_files() const;
    Checkpoint salvage() const;

    std::filesystem::path folder_;
    Game game_;
    FolderLock lock_;
    std::uintmax_t full_file_bytes_;
    std::optional<File> games_;
    std::uintmax_t games_bytes_ = 0;
};

}  // namespace boardwright::training
