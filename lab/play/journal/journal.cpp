#include "lab/play/journal/journal.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "core/support/error.hpp"
#include "core/support/strings.hpp"
#include "lab/play/journal/entries.hpp"
#include "lab/system/unused_path.hpp"

namespace boardwright {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_folder(const fs::path& folder, std::string message) {
    throw InputError(Problem{.file = folder.string(), .message = std::move(message)});
}

std::string journal_name(Shard shard) {
    return shard.count == 1 ? "journal.jsonl" : fmt::format("journal-{}-of-{}.jsonl", shard.index, shard.count);
}

std::optional<Shard> shard_of_journal(const fs::path& path) {
    const std::string stem = path.stem().string();
    const std::vector<std::string_view> parts = split(stem, '-');
    Shard shard;
    if (parts.size() == 4) {
        shard = {static_cast<int>(parse_integer(parts[1]).value_or(-1)),
                 static_cast<int>(parse_integer(parts[3]).value_or(0))};
    }
    const bool possible = shard.index >= 0 && shard.index < shard.count && shard.count <= Shard::max_count;
    return possible && journal_name(shard) == path.filename() ? std::optional(shard) : std::nullopt;
}

// For a folder without a record of any run.
void refuse_to_overwrite(const fs::path& folder) {
    for (const char* output : {"games.pgn", "results.json", "report.html"}) {
        if (!fs::exists(folder / output)) continue;
        refuse_folder(
            folder,
            fmt::format("{} is here without a journal of its games, and would be overwritten; choose another folder",
                        output));
    }
}

// Pairs are dealt to the shards in turn, so only those nearby play the same openings.
bool may_share_openings(Shard one, Shard other, int pairings) {
    const int gap = std::abs(one.index - other.index);
    return std::min(gap, one.count - gap) <= 2 * (pairings - 1);
}

fs::path ready_to_play(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error == std::errc::no_space_on_device) throw std::system_error(error, "cannot make " + folder.string());
    if (error) refuse_folder(folder, "cannot make the output folder: " + error.message());
    if (!holds_journal(folder)) refuse_to_overwrite(folder);
    return folder;
}

fs::path ready_to_merge(const fs::path& folder) {
    if (!fs::is_directory(folder)) refuse_folder(folder, "there is no such folder");
    if (!holds_journal(folder))
        refuse_folder(folder, "there is no journal here; give the --out folder of a tournament");
    return folder;
}

// Runs `action`, and puts what it refuses at a line of a journal.
template <class Action>
auto at_journal_line(const fs::path& path, int line, const Action& action) {
    try {
        return action();
    } catch (const InputError& error) {
        std::vector<Problem> problems = error.problems();
        for (Problem& problem : problems) {
            if (problem.file.empty()) problem = {.file = path.string(), .line = line, .message = problem.text()};
        }
        throw InputError(std::move(problems));
    }
}

}  // namespace

bool holds_journal(const fs::path& folder) {
    return std::any_of(fs::directory_iterator(folder), {},
                       [](const auto& entry) { return shard_of_journal(entry.path()).has_value(); });
}

Journal::Journal(const fs::path& folder, const Tournament& tournament, Shard shard)
    : folder_(ready_to_play(folder)),
      lock_(std::in_place, folder, shard),
      tournament_(tournament),
      shard_count_(shard.count),
      model_header_(header_line(tournament, shard)) {
    find_sources();
    own_ = std::ranges::find(sources_, shard, &Source::shard) - sources_.begin();
    // A shard needs other shards' games only for their openings, and a few headers show if the settings differ.
    constexpr std::size_t headers_compared = 16;
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        const Shard other = sources_[index].shard;
        const bool whole =
            shard.count == 1 || other.count == 1 || may_share_openings(shard, other, tournament.pairing_count());
        if (whole || index < headers_compared) scan(index, whole);
    }
    if (longest_header_.empty()) refuse_to_overwrite(folder);
    if (planned_ > tournament.total_games()) {
        refuse_folder(folder, fmt::format("the tournament here has {} games in all, and cannot be cut to {}; ask for "
                                          "as many or more, or choose another folder",
                                          planned_, tournament.total_games()));
    }
    if (!longest_header_.empty()) at_journal_line(folder, 0, [&] { restore_evaluators(longest_header_, tournament_); });
    if (shard.count == 1) keep_unrecorded_games();

    if (own_ == sources_.size()) sources_.push_back({.path = folder / journal_name(shard), .shard = shard});
    Source& own = sources_[own_];
    own.file.emplace(own.path, File::Mode::Extend);
    // Drops a torn last line.
    own.file->truncate(own.size);
    if (own.planned < tournament.total_games()) write(header_line(tournament_, shard));
    // Other machines see the header only once it is on the disk.
    sync();
    lock_->admit_others();
}

Journal::Journal(const fs::path& folder) : folder_(ready_to_merge(folder)), lock_(std::in_place, folder, std::nullopt) {
    find_sources();
    lock_->admit_others();
    read_all_sources();
    keep_unrecorded_games();
}

Journal::Journal(const fs::path& folder, ReadOnly /*unused*/) : folder_(ready_to_merge(folder)) {
    find_sources();
    read_all_sources();
}

void Journal::read_all_sources() {
    for (std::size_t index = 0; index < sources_.size(); ++index) scan(index, true);
    if (longest_header_.empty()) refuse_folder(folder_, "no shard here has started to play");
    tournament_ = at_journal_line(folder_, 0, [&] { return parse_header_line(longest_header_); });
}

// After damage to a journal, games.pgn may be the only record of some games.
void Journal::keep_unrecorded_games() {
    const fs::path path = folder_ / "games.pgn";
    std::ifstream stream(path, std::ios::binary);
    std::int64_t written = 0;
    for (std::string line; std::getline(stream, line);) written += line.starts_with("[Event ");
    // Windows renames no file that a stream has open.
    stream.close();
    if (written <= std::ranges::count_if(locations_, [](const Location& location) { return location.size > 0; }))
        return;
    const fs::path kept = unused_path(path, "earlier");
    fs::rename(path, kept);
    notes_.push_back(fmt::format("games.pgn had games that the journal lacks, and is kept as {}.", kept.string()));
}

void Journal::find_sources() {
    // The rest are opened for each read, since a process may hold only so many files.
    constexpr std::size_t most_kept_open = 200;
    std::vector<fs::path> paths(fs::directory_iterator(folder_), fs::directory_iterator{});
    std::ranges::sort(paths);
    for (const fs::path& path : paths) {
        const std::optional<Shard> shard = shard_of_journal(path);
        if (!shard) continue;
        if (shard->count > 1 && shard_count_ > 1 && shard->count != shard_count_) {
            refuse_folder(folder_,
                          fmt::format("{} is one of {} shards, not {}; all shards in a folder must have the same N",
                                      path.filename().string(), shard->count, shard_count_));
        }
        shard_count_ = std::max(shard_count_, shard->count);
        sources_.push_back({.path = path, .shard = *shard});
        if (sources_.size() <= most_kept_open) sources_.back().file.emplace(path, File::Mode::Read);
    }
}

void Journal::scan(std::size_t index, bool whole) {
    Source& source = sources_[index];
    std::ifstream stream(source.path, std::ios::binary);
    std::int64_t damaged = 0;
    int line_number = 0;
    for (std::string text; (whole || line_number == 0) && std::getline(stream, text); source.size += text.size() + 1) {
        const std::string_view line = std::string_view(text).substr(0, text.find_last_not_of('\r') + 1);
        if (++line_number == 1 && !starts_as_header(line)) {
            throw InputError(
                Problem{.file = source.path.string(), .line = 1, .message = "this is not a Boardwright journal"});
        }
        const bool torn = stream.eof();
        if (torn) break;
        const auto number = game_number_in(line);
        const bool intact = is_intact(line);
        if (line_number == 1 || (intact && !number)) {
            at_journal_line(source.path, line_number, [&] { take_header(source, line); });
        } else if (intact && *number >= 0 && *number < Tournament::max_games) {
            index_game(*number, index, line.size());
        } else if (!trim(line).empty()) {
            ++damaged;
        }
    }
    if (stream.bad() || !stream.is_open()) throw std::runtime_error("cannot read " + source.path.string());
    if (damaged > 0) {
        notes_.push_back(fmt::format("{} has {} damaged line{}; a game that is lost with one is played again.",
                                     source.path.string(), damaged, damaged == 1 ? "" : "s"));
    }
}

void Journal::take_header(Source& source, std::string_view line) {
    const std::int64_t planned = games_planned_in(line);
    if (model_header_.empty()) model_header_ = line;
    const std::vector<std::string> changes = header_differences(line, model_header_);
    if (!changes.empty()) {
        refuse_folder(source.path,
                      fmt::format("this tournament has different settings: {}; restore them, or choose another folder",
                                  join(changes, "; ")));
    }
    source.planned = std::max(source.planned, planned);
    if (planned > planned_) longest_header_ = line;
    planned_ = std::max(planned_, planned);
}

// The game's line starts where the source's whole lines end so far.
void Journal::index_game(std::int64_t number, std::size_t source, std::size_t size) {
    if (number >= std::ssize(locations_)) locations_.resize(number + 1);
    if (locations_[number].size > 0) return;
    locations_[number] = {sources_[source].size, static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(source)};
}

std::vector<std::int64_t> Journal::games_by_shard() const {
    std::vector<std::int64_t> games(shard_count_);
    for (std::int64_t number = 0; number < std::ssize(locations_) && number < tournament_.total_games(); ++number) {
        if (locations_[number].size > 0) ++games[Shard::of(number, shard_count_).index];
    }
    return games;
}

std::optional<GameRecord> Journal::find(std::int64_t number) const {
    if (number >= std::ssize(locations_) || locations_[number].size == 0) return std::nullopt;
    const Location location = locations_[number];
    const Source& source = sources_[location.source];
    const std::string line = source.file ? source.file->read(location.offset, location.size)
                                         : File(source.path, File::Mode::Read).read(location.offset, location.size);
    return at_journal_line(source.path, 0, [&] { return parse_game_line(line, tournament_); });
}

GameStream Journal::stream(std::int64_t count) const {
    return [this, count](const GameVisitor& visit) {
        std::int64_t left = count;
        for (std::int64_t number = 0; number < std::ssize(locations_) && left > 0; ++number) {
            if (const auto game = find(number)) {
                visit(*game);
                --left;
            }
        }
    };
}

void Journal::append(const GameRecord& game) {
    constexpr std::chrono::seconds sync_interval{5};
    const std::string line = game_line(game);
    index_game(game.fixture.number, own_, line.size() - 1);
    write(line);
    require_in_place();
    if (std::chrono::steady_clock::now() - synced_ > sync_interval) sync();
}

void Journal::require_in_place() const {
    if (sources_[own_].file->is_at_its_path()) return;
    std::string fate;
    try {
        const fs::path refuge = unused_path(real_folder_, "rescued");
        copy_to(refuge);
        fate = fmt::format("its games are saved in {}, where the run can carry on", refuge.string());
    } catch (const std::system_error& error) {
        fate = fmt::format("its games could not be saved: {}", error.what());
    }
    throw std::runtime_error(
        fmt::format("the journal in {} was deleted or replaced during the run; {}", folder_.string(), fate));
}

// A deleted file can be read for as long as it is open.
void Journal::copy_to(const fs::path& folder) const {
    constexpr std::size_t chunk = 1 << 20;
    fs::create_directories(folder);
    for (const Source& source : sources_) {
        if (!source.file) continue;
        const File copy(folder / source.path.filename(), File::Mode::WriteNew);
        for (std::uint64_t offset = 0; offset < source.size; offset += chunk)
            copy.write(source.file->read(offset, chunk));
        copy.sync();
    }
}

void Journal::write(std::string_view line) {
    sources_[own_].file->write(line);
    sources_[own_].size += line.size();
}

void Journal::sync() {
    sources_[own_].file->sync();
    synced_ = std::chrono::steady_clock::now();
}

}  // namespace boardwright
