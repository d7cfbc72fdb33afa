#include "lab/training/run_directory.hpp"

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

namespace boardwright::training {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr int checkpoint_format_version = 1;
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
            {"network", round.network},     {"wins", score.wins},
            {"draws", score.draws},         {"losses", score.losses},
            {"elo", round.result.elo},      {"elo_error", round.result.elo_error},
            {"accepted", round.accepted}};
}

Round round_of(const Json& json) {
    const auto count = [&](const char* key) { return whole_number<std::int64_t>(json.at(key)); };
    return {.positions = count("positions"),
            .seconds = json.at("seconds"),
            .network = json.at("network"),
            .result = {{count("wins"), count("draws"), count("losses")}, json.at("elo"), json.at("elo_error")},
            .accepted = json.at("accepted")};
}

}  // namespace

RunDirectory::RunDirectory(const fs::path& folder, const Game& game, std::uintmax_t full_file_bytes)
    : folder_(folder), game_(game), lock_(made(folder), Shard()), full_file_bytes_(full_file_bytes) {
    open_games();
}

void RunDirectory::open_games() {
    games_.emplace(folder_ / games_name, File::Mode::Extend);
    games_bytes_ = fs::file_size(folder_ / games_name);
}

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
Checkpoint RunDirectory::salvage() const {
    for (const fs::path& file : weights_files()) {
        if (SharedWeights weights = load_weights(file); weights && weights->is_trained())
            return {.best = std::move(weights), .is_damaged = true};
    }
    return {.is_damaged = true};
}

Checkpoint RunDirectory::load_checkpoint() const {
    const fs::path file = folder_ / checkpoint_name;
    if (!fs::exists(file)) return weights_files().empty() ? Checkpoint() : salvage();
    try {
        const Json json = Json::parse(std::ifstream(file));
        if (json.at("format_version").get<double>() > checkpoint_format_version)
            refuse(file, 0, fmt::format("this program reads only format version {}", checkpoint_format_version));
        const auto weights = [&](const char* key) { return load_weights(folder_ / json.at(key).get<std::string>()); };
        Checkpoint checkpoint{weights("origin"), weights("start"), weights("best"), json.at("seconds"),
                              json.at("earlier_seconds")};
        // Without the key, the weights are of a version that fits only the same setups.
        if (json.value("game", game_key(game_)) != game_key(game_))
            refuse(file, 0, "this training was from other start positions");
        checkpoint.is_damaged = !checkpoint.origin || !checkpoint.start || !checkpoint.best;
        for (const Json& round : json.at("rounds")) checkpoint.rounds.push_back(round_of(round));
        return checkpoint;
    } catch (const Json::exception&) {
        return salvage();
    }
}

// The checkpoint goes last, so that no games are left without one to say whose they are.
std::optional<fs::path> RunDirectory::set_aside(const fs::path& player_weights, bool with_games) {
    std::vector<fs::path> files = weights_files();
    if (with_games) files.insert(files.begin(), {folder_ / older_games_name, folder_ / games_name});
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
    open_games();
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
              {"rounds", Json::array()}};
    for (const Round& round : checkpoint.rounds) json["rounds"].push_back(json_of(round));
    write_file_atomically(folder_ / checkpoint_name, json.dump(2) + '\n');
    for (const fs::path& file : weights_files()) {
        if (!in_use.contains(file.filename())) fs::remove(file);
    }
}

void RunDirectory::load_games(const std::function<bool(const GameRecord&)>& visit) const {
    const Tournament match{.variants = {{.game = game_}}, .players = {{}, {}}};
    std::uint64_t whole_bytes = 0;
    for (const fs::path& file : {folder_ / older_games_name, folder_ / games_name}) {
        std::ifstream lines(file, std::ios::binary);
        whole_bytes = 0;
        std::string line;
        for (int number = 1; std::getline(lines, line) && !lines.eof(); ++number) {
            whole_bytes += line.size() + 1;
            const std::string_view entry = trim(line);
            try {
                if (entry.empty()) continue;
                if (!is_intact(entry)) throw InputError("this game is damaged");
                if (!visit(parse_game_line(entry, match))) return;
            } catch (const InputError& error) {
                refuse(file, number, fmt::format("{}; remove the line to go on without it", error.what()));
            }
        }
    }
    games_->truncate(whole_bytes);
}

void RunDirectory::append_game(const GameRecord& game) {
    if (games_bytes_ >= full_file_bytes_) {
        fs::rename(folder_ / games_name, folder_ / older_games_name);
        open_games();
    }
    const std::string line = game_line(game);
    games_->write(line);
    games_bytes_ += line.size();
}

}  // namespace boardwright::training
