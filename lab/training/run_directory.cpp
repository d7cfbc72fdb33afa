#include "lab/training/run_directory.hpp"

#include <chrono>
#include <fstream>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/support/error.hpp"
#include "core/support/json/whole_number.hpp"
#include "core/support/strings.hpp"
#include "evaluators/learned/compatibility.hpp"
#include "evaluators/learned/weights_file.hpp"
#include "lab/play/journal/entries.hpp"
#include "lab/system/atomic_file.hpp"
#include "lab/training/packed_games.hpp"
#include "proof/sealed_file.hpp"

namespace boardwright::training {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr int checkpoint_format_version = 2;
constexpr int positions_format_version = 1;
constexpr const char* positions_kind = "file-of-positions";
constexpr std::int64_t most_positions_bytes = 1 << 30;
constexpr const char* checkpoint_name = "checkpoint.json";
constexpr const char* games_name = "games.jsonl";
constexpr const char* older_games_name = "older-games.jsonl";

fs::path made(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error)
        throw InputError(Problem{.file = folder.string(), .message = "cannot make this folder: " + error.message()});
    return folder;
}

[[noreturn]] void refuse(const fs::path& file, int line, const std::string& cause) {
    throw InputError(Problem{.file = file.string(), .line = line, .message = cause});
}

std::string game_key(const Game& game) {
    return fmt::format("{:016x}", game.variant().identity.game);
}

Json json_of(const Round& round) {
    const WinsDrawsLosses& score = round.result.score;
    return {{"positions", round.positions}, {"seconds", round.seconds},
            {"units", round.units},         {"wins", score.wins},
            {"draws", score.draws},         {"losses", score.losses},
            {"elo", round.result.elo},      {"elo_error", round.result.elo_error},
            {"accepted", round.accepted}};
}

Round round_of(const Json& json) {
    const auto count = [&](const char* key) { return whole_number<std::int64_t>(json.at(key)); };
    return {.positions = count("positions"),
            .seconds = json.at("seconds"),
            // Format version 1 knew networks of one size.
            .units = json.contains("units")           ? whole_number<int>(json["units"])
                     : json.at("network").get<bool>() ? 32
                                                      : 0,
            .result = {{count("wins"), count("draws"), count("losses")}, json.at("elo"), json.at("elo_error")},
            .accepted = json.at("accepted")};
}

}  // namespace

RunDirectory::RunDirectory(const fs::path& folder, const Game& game, Shard shard)
    : folder_(folder), game_(game), shard_(shard), lock_(made(folder), shard) {}

SharedWeights RunDirectory::load_weights(const fs::path& file) const {
    SharedWeights stored;
    try {
        stored = learned::load_weights(file);
    } catch (const InputError&) {
        return nullptr;
    }
    return learned::adapt_weights(stored, game_.variant());
}

// The newest first.
std::vector<fs::path> RunDirectory::weights_files() const {
    std::vector<fs::path> files;
    for (const fs::path& file : fs::directory_iterator(folder_)) {
        if (file.extension() == ".weights" && file.stem().native().size() == 16) files.push_back(file);
    }
    std::ranges::sort(files, std::greater(), [](const fs::path& file) { return fs::last_write_time(file); });
    return files;
}

// Without a checkpoint to tell the weights apart, the newest are the best.
Checkpoint RunDirectory::salvage(std::string_view cause) const {
    const std::string damage = fmt::format("{} {}", (folder_ / checkpoint_name).string(), cause);
    for (const fs::path& file : weights_files()) {
        if (SharedWeights weights = load_weights(file); weights && weights->is_trained())
            return {.best = std::move(weights), .damage = damage};
    }
    return {.damage = damage};
}

Checkpoint RunDirectory::load_checkpoint() const {
    const fs::path file = folder_ / checkpoint_name;
    if (!fs::exists(file)) return weights_files().empty() ? Checkpoint() : salvage("is missing");
    try {
        const Json json = Json::parse(std::ifstream(file));
        if (json.at("format_version").get<double>() > checkpoint_format_version)
            refuse(file, 0, fmt::format("this program reads only up to format version {}", checkpoint_format_version));
        const auto weights = [&](const char* key) { return load_weights(folder_ / json.at(key).get<std::string>()); };
        const auto network = [&](const char* key) {
            const SharedWeights found = json.contains(key) ? weights(key) : nullptr;
            return found && found->network() != nullptr ? found : nullptr;
        };
        Checkpoint checkpoint{.origin = weights("origin"),
                              .start = weights("start"),
                              .best = weights("best"),
                              .prior = network("prior"),
                              .latest = network("latest"),
                              .seconds = json.at("seconds"),
                              .earlier_seconds = json.at("earlier_seconds"),
                              .forgotten = whole_number<std::int64_t>(json.value("forgotten", Json(0)))};
        // Without the key, the weights are of a version that fits only the same setups.
        if (json.value("game", game_key(game_)) != game_key(game_))
            refuse(file, 0, "this training was from other start positions");
        for (const auto& [key, found] :
             {std::pair("origin", checkpoint.origin), {"start", checkpoint.start}, {"best", checkpoint.best}}) {
            if (!found)
                checkpoint.damage = (folder_ / json.at(key).get<std::string>()).string() + " is damaged or missing";
        }
        for (const Json& round : json.at("rounds")) checkpoint.rounds.push_back(round_of(round));
        return checkpoint;
    } catch (const Json::parse_error& error) {
        return salvage(fmt::format("is damaged at byte {}", error.byte));
    } catch (const Json::exception&) {
        return salvage("is damaged: a value is missing or of the wrong type");
    }
}

// The checkpoint goes last, so that no games are left without one to say whose they are.
std::optional<fs::path> RunDirectory::set_aside(const fs::path& player_weights, bool with_games) {
    std::vector<fs::path> files = weights_files();
    if (with_games) {
        const std::vector<fs::path> positions = position_files();
        files.insert(files.begin(), positions.begin(), positions.end());
        files.insert(files.begin(), {folder_ / older_games_name, folder_ / games_name});
    }
    files.push_back(folder_ / checkpoint_name);
    std::erase_if(files, [](const fs::path& file) { return !fs::exists(file) || fs::is_empty(file); });
    const bool has_weights = fs::is_regular_file(player_weights);
    if (files.empty() && !has_weights) return std::nullopt;

    fs::path place;
    for (int number = 1; place.empty() || fs::exists(place); ++number)
        place = folder_ / fmt::format("earlier-{}", number);
    made(place);
    if (has_weights) fs::copy_file(player_weights, place / player_weights.filename());
    for (const fs::path& file : files) fs::rename(file, place / file.filename());
    return place;
}

// Weights are named by their content, so that the old checkpoint stays whole until the new one takes its place.
void RunDirectory::save_checkpoint(const Checkpoint& checkpoint) const {
    std::set<fs::path> in_use;
    const auto store = [&](const SharedWeights& weights) {
        const std::string name = fmt::format("{:016x}.weights", learned::checksum_of(*weights));
        if (!fs::exists(folder_ / name)) write_file_atomically(folder_ / name, learned::encode_weights(*weights));
        in_use.insert(name);
        return name;
    };
    Json json{{"format_version", checkpoint_format_version},
              {"game", game_key(game_)},
              {"origin", store(checkpoint.origin)},
              {"start", store(checkpoint.start)},
              {"best", store(checkpoint.best)},
              {"seconds", checkpoint.seconds},
              {"earlier_seconds", checkpoint.earlier_seconds},
              {"forgotten", checkpoint.forgotten},
              {"rounds", Json::array()}};
    if (checkpoint.prior) json["prior"] = store(checkpoint.prior);
    if (checkpoint.latest) json["latest"] = store(checkpoint.latest);
    for (const Round& round : checkpoint.rounds) json["rounds"].push_back(json_of(round));
    write_file_atomically(folder_ / checkpoint_name, json.dump(2) + '\n');
    for (const fs::path& file : weights_files()) {
        if (!in_use.contains(file.filename())) fs::remove(file);
    }
}

std::vector<fs::path> RunDirectory::position_files() const {
    std::vector<fs::path> files;
    for (const fs::path& file : fs::directory_iterator(folder_)) {
        // Copying from macOS leaves a hidden twin of each file.
        if (file.extension() == ".positions" && !file.filename().string().starts_with('.')) files.push_back(file);
    }
    std::ranges::sort(files);
    return files;
}

void RunDirectory::read_positions(const fs::path& file, const std::function<void(std::string)>& take) const {
    proof::SealedFile sealed(file, positions_kind, positions_format_version, "remove it to go on without its games");
    const std::vector<std::string>& words = sealed.words();
    const std::int64_t size = words.size() == 2 ? parse_integer(words[1]).value_or(-1) : -1;
    if (size < 0 || size > most_positions_bytes) sealed.refuse("is damaged");
    if (words[0] != game_key(game_))
        refuse(file, 0, "these games are of other rules or start positions; move the file away");
    std::string bytes(size, '\0');
    sealed.read(std::as_writable_bytes(std::span(bytes)));
    try {
        take(std::move(bytes));
    } catch (const InputError& error) {
        sealed.refuse(error.what());
    }
}

// The time puts the files of all shards in order, also if they are copied from other machines.
fs::path RunDirectory::positions_path(std::int64_t milliseconds) const {
    return folder_ / fmt::format("{:014}-{}.positions", milliseconds, shard_.index);
}

void RunDirectory::write_positions(const fs::path& file, std::string_view packed_games) const {
    std::string bytes;
    proof::seal(positions_kind, positions_format_version, fmt::format("{} {}", game_key(game_), packed_games.size()),
                std::as_bytes(std::span(packed_games)), [&](std::string_view more) { bytes += more; });
    write_file_atomically(file, bytes);
}

fs::path RunDirectory::write_positions(std::string_view packed_games) const {
    auto now = std::chrono::floor<Milliseconds>(std::chrono::system_clock::now().time_since_epoch()).count();
    while (fs::exists(positions_path(now))) ++now;
    write_positions(positions_path(now), packed_games);
    return positions_path(now);
}

// The converted games stay as an empty file, so that they are not converted again.
void RunDirectory::remove_positions(const fs::path& file) const {
    file == positions_path(0) ? write_positions(file, "") : static_cast<void>(fs::remove(file));
}

void RunDirectory::convert_records() const {
    if (fs::exists(positions_path(0))) return;
    const Tournament match{.variants = {{.game = game_}}, .players = {{}, {}}};
    const GamePacker packer(game_.variant());
    Game board = game_;
    PackedGames games;
    for (const fs::path& file : {folder_ / older_games_name, folder_ / games_name}) {
        std::ifstream lines(file, std::ios::binary);
        std::string line;
        // A last line without an end was cut short.
        for (int number = 1; std::getline(lines, line) && !lines.eof(); ++number) {
            const std::string_view entry = trim(line);
            try {
                if (entry.empty()) continue;
                if (!is_intact(entry)) throw InputError("this game is damaged");
                packer.add_record(parse_game_line(entry, match), board, games);
            } catch (const InputError& error) {
                refuse(file, number, fmt::format("{}; remove the line to go on without it", error.what()));
            }
        }
    }
    if (games.positions > 0) write_positions(positions_path(0), games.bytes);
}

}  // namespace boardwright::training
