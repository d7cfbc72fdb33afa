#include "lab/play/records/game_source.hpp"

#include <algorithm>
#include <fstream>
#include <numeric>

#include "lab/play/journal/outputs.hpp"
#include "lab/play/records/record_pgn.hpp"

namespace boardwright {
namespace {

std::int64_t count_lines(const std::filesystem::path& path) {
    std::ifstream stream(path, std::ios::binary);
    std::string chunk(1 << 16, '\0');
    std::int64_t lines = 1;
    while (stream.read(chunk.data(), std::ssize(chunk)).gcount() > 0)
        lines += std::count(chunk.begin(), chunk.begin() + stream.gcount(), '\n');
    return lines;
}

// Copies that were put aside would give their games twice.
bool is_game_file(const std::filesystem::path& path) {
    const std::string ending = to_lower(path.extension().string());
    return (ending == ".pgn" || ending == ".pdn") && path.filename().string().find("-earlier-") == std::string::npos;
}

}  // namespace

class GameSource::Reading {
public:
    Reading(const Use& use, const std::atomic<bool>& stop, std::int64_t size)
        : use_(use), stop_(stop), size_(static_cast<double>(std::max<std::int64_t>(size, 1))) {}

    void read_file(const Part& part, PgnReplayer& replayer, bool with_annotations) {
        const auto take = [&](const PgnGame& record) {
            ++games_;
            const Game& game = replayer.replay(record);
            PgnNotes notes = with_annotations
                                 ? notes_of(record, game)
                                 : PgnNotes{.tags = tags_by_turn(record, game.variant()), .result = record.result};
            hand_over({game, std::move(notes), games_, share(part, record.first_line), share(part, record.last_line)},
                      record.file, record.line);
        };
        bad_.add(for_each_record(part.path.string(), take, with_annotations, stop_));
        done_ += part.size;
    }

    void read_journal(const Part& part) {
        const Tournament& tournament = part.journal->tournament();
        std::int64_t taken = 0;
        for (std::int64_t number = 0; taken < part.size && number < tournament.total_games() && !stop_; ++number) {
            bad_.attempt([&] {
                const std::optional<GameRecord> record = part.journal->find(number);
                if (!record) return;
                ++taken;
                Game game = tournament.variants[record->fixture.variant].game;
                PgnNotes notes = play_through(tournament, *record, game);
                hand_over({game, std::move(notes), ++games_, share(part, taken - 1), share(part, taken)},
                          part.path.string(), 0);
            });
        }
        done_ += part.size;
    }

    const BadGames& bad() const { return bad_; }

private:
    double share(const Part& part, std::int64_t place) const { return (done_ + std::min(place, part.size)) / size_; }

    void hand_over(const SourcedGame& game, const std::string& file, int line) const {
        try {
            use_(game);
        } catch (const InputError& error) {
            throw InputError(Problem{.file = file, .line = line, .message = error.problems().front().text()});
        }
    }

    const Use& use_;
    const std::atomic<bool>& stop_;
    double size_;
    std::int64_t done_ = 0;
    std::int64_t games_ = 0;
    BadGames bad_;
};

GameSource::GameSource(const std::vector<std::string>& paths, std::vector<Game> given) : replayer_(std::move(given)) {
    for (const std::string& path : paths) {
        std::error_code ignored;
        std::filesystem::is_directory(path, ignored) ? add_folder(path) : add_file(path);
    }
}

GameSource::~GameSource() = default;

void GameSource::add_file(const std::filesystem::path& path) {
    // A pipe can be opened only once.
    std::error_code ignored;
    const bool is_pipe = std::filesystem::is_other(path, ignored);
    if (!is_pipe) const LineReader opened(path);
    parts_.push_back({.path = path, .size = is_pipe ? 0 : count_lines(path)});
}

void GameSource::add_folder(const std::filesystem::path& folder) {
    if (holds_journal(folder)) {
        auto journal = std::make_unique<Journal>(folder, Journal::ReadOnly());
        const std::vector<std::int64_t> shards = journal->games_by_shard();
        // The games that were in play when a test decided do not count.
        const std::int64_t games =
            journal->tournament().sprt ? tally_journal(*journal).games : std::reduce(shards.begin(), shards.end());
        if (games == 0) throw InputError(Problem{.file = folder.string(), .message = "no game here is finished yet"});
        parts_.push_back({folder, std::move(journal), games});
        return;
    }
    std::vector<std::filesystem::path> files;
    std::copy_if(std::filesystem::directory_iterator(folder), {}, std::back_inserter(files), is_game_file);
    if (files.empty())
        throw InputError(Problem{.file = folder.string(), .message = "there is neither a journal nor a PGN file here"});
    std::ranges::sort(files);
    for (const std::filesystem::path& file : files) add_file(file);
}

bool GameSource::holds(const std::filesystem::path& path) const {
    const std::string name = path.filename().string();
    const bool is_tournaments = name.starts_with("journal") || name == "games.pgn" || name == "report.html";
    return std::ranges::any_of(parts_, [&](const Part& part) {
        std::error_code ignored;
        if (!part.journal) return std::filesystem::equivalent(part.path, path, ignored);
        return is_tournaments && std::filesystem::equivalent(part.path / name, path, ignored);
    });
}

BadGames GameSource::read(const Use& use, bool with_annotations, const std::atomic<bool>& stop) {
    std::int64_t size = 0;
    for (const Part& part : parts_) size += part.size;
    Reading reading(use, stop, size);
    for (const Part& part : parts_) {
        if (stop) break;
        part.journal ? reading.read_journal(part) : reading.read_file(part, replayer_, with_annotations);
    }
    return reading.bad();
}

}  // namespace boardwright
