#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "lab/play/journal/folder_lock.hpp"
#include "lab/play/tournament/tournament.hpp"

namespace boardwright {

bool holds_journal(const std::filesystem::path& folder);

// The finished games of an output folder: journal.jsonl, and a journal-K-of-N.jsonl for each shard. All else in the
// folder is derived from these. Only where each game lies is kept in memory. It is for one thread at a time.
class Journal {
public:
    // Opens `folder` to play `shard` of a tournament, making it if need be. Throws InputError, with nothing changed,
    // if it holds another tournament or a longer one, or if another process is writing there.
    Journal(const std::filesystem::path& folder, const Tournament& tournament, Shard shard);
    // Opens `folder` to merge its shards, and takes the tournament from them.
    explicit Journal(const std::filesystem::path& folder);
    // The same for reading alone: it changes nothing, and a run may go on beside it.
    struct ReadOnly {};
    Journal(const std::filesystem::path& folder, ReadOnly);

    const std::filesystem::path& folder() const { return folder_; }
    const Tournament& tournament() const { return tournament_; }
    // Sentences on damage that was found and got round.
    const std::vector<std::string>& notes() const { return notes_; }

    // How many games each shard has finished. A folder without shards counts as one.
    std::vector<std::int64_t> games_by_shard() const;
    std::optional<GameRecord> find(std::int64_t number) const;
    // The first `count` games that it holds. The stream needs the journal to live.
    GameStream stream(std::int64_t count) const;

    // When this returns, the game survives the end of the process. It survives a power cut after the next sync(),
    // which append() itself calls every few seconds.
    void append(const GameRecord& game);
    void sync();

    // If the journal was deleted, moved or replaced, the folder may be another run's by now. This then saves the games
    // in a new folder, and throws std::runtime_error to say where. append() calls it too.
    void require_in_place() const;

private:
    struct Source {
        std::filesystem::path path;
        Shard shard;
        std::optional<File> file;
        // Up to the end of its last whole line.
        std::uint64_t size = 0;
        // The most games that any of its headers plans.
        std::int64_t planned = 0;
    };

    struct Location {
        std::uint64_t offset = 0;
        // 0 for a game that is not there.
        std::uint32_t size = 0;
        std::uint32_t source = 0;
    };

    void find_sources();
    void read_all_sources();
    // Reads a source's first header and, if `whole`, all that follows it.
    void scan(std::size_t index, bool whole);
    void take_header(Source& source, std::string_view line);
    void index_game(std::int64_t number, std::size_t source, std::size_t size);
    void keep_unrecorded_games();
    void copy_to(const std::filesystem::path& folder) const;
    void write(std::string_view line);

    std::filesystem::path folder_;
    // Where the folder really was when it was opened.
    std::filesystem::path real_folder_ = std::filesystem::canonical(folder_);
    std::optional<FolderLock> lock_;
    Tournament tournament_;
    int shard_count_ = 1;
    // The header that all others must agree with, and the one that plans the most games.
    std::string model_header_;
    std::string longest_header_;
    std::int64_t planned_ = 0;

    std::vector<Source> sources_;
    std::size_t own_ = 0;
    std::vector<Location> locations_;
    std::vector<std::string> notes_;
    std::chrono::steady_clock::time_point synced_;
};

}  // namespace boardwright
