#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "evaluators/learned/weights.hpp"
#include "lab/play/journal/folder_lock.hpp"
#include "lab/training/matches.hpp"

namespace boardwright::training {

// A candidate's match against the best weights before it.
struct Round {
    // What it had learned from, and the seconds of training until then.
    std::int64_t positions = 0;
    double seconds = 0;
    // Of its network, in each view; 0 for tables alone.
    int units = 0;
    MatchResult result;
    bool accepted = false;
};

// What a run needs to carry on, besides the games.
struct Checkpoint {
    // What the first run started from.
    SharedWeights origin;
    // The weights that the present run has to beat, and its best so far.
    SharedWeights start;
    SharedWeights best;
    // Networks, or null: what was known before any game, which every fit stays as near to as the games allow; and what
    // the next fit goes on from, even if it is not the best yet.
    SharedWeights prior;
    SharedWeights latest;
    // Of the present run; 0 once it has ended.
    double seconds = 0;
    // Of the runs that have ended.
    double earlier_seconds = 0;
    // Positions that the folder no longer keeps.
    std::int64_t forgotten = 0;
    std::vector<Round> rounds;
    // What could not be read, if anything, as a file and a cause. Weights that were lost are null.
    std::optional<std::string> damage;
};

// The folder in which training keeps its work, in a form that survives a kill at any moment.
class RunDirectory {
public:
    // Shards may share the folder. Throws InputError if any other process uses it.
    RunDirectory(const std::filesystem::path& folder, const Game& game, Shard shard = {});

    Shard shard() const { return shard_; }
    // Until then other shards wait, so that the first alone decides where they all start.
    void admit_others() const { lock_.admit_others(); }

    // Its weights are null in a new folder. Throws InputError if the folder is for other rules or start positions.
    Checkpoint load_checkpoint() const;
    void save_checkpoint(const Checkpoint& checkpoint) const;
    // Moves the checkpoint, its weights and perhaps the games to a new folder within, with a copy of `player_weights`.
    // It gives that folder, or none if there was nothing to keep.
    std::optional<std::filesystem::path> set_aside(const std::filesystem::path& player_weights, bool with_games);

    // The files of packed games, oldest first.
    std::vector<std::filesystem::path> position_files() const;
    // Damage, and an InputError from `take`, are thrown with the file's name.
    void read_positions(const std::filesystem::path& file, const std::function<void(std::string)>& take) const;
    // A file is there whole or not at all.
    std::filesystem::path write_positions(std::string_view packed_games) const;
    void remove_positions(const std::filesystem::path& file) const;
    // Packs the games of format version 1 into the oldest file, once, and leaves them as they are.
    void convert_records() const;

private:
    std::filesystem::path positions_path(std::int64_t milliseconds) const;
    void write_positions(const std::filesystem::path& file, std::string_view packed_games) const;
    // Null if the file is damaged.
    SharedWeights load_weights(const std::filesystem::path& file) const;
    std::vector<std::filesystem::path> weights_files() const;
    Checkpoint salvage(std::string_view cause) const;

    std::filesystem::path folder_;
    Game game_;
    Shard shard_;
    FolderLock lock_;
};

}  // namespace boardwright::training
