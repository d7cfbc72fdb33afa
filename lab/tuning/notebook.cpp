#include "lab/tuning/notebook.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/support/strings.hpp"
#include "lab/play/journal/entries.hpp"
#include "lab/system/unused_path.hpp"

namespace boardwright::tuning {
namespace {

constexpr std::string_view seconds_start = R"({"seconds":)";

}  // namespace

Notebook::Notebook(const std::filesystem::path& path, const Game& game, const Formula& start,
                   const std::function<void(const std::string&)>& notify)
    : path_(path), game_(game) {
    const auto refuse = [&](const std::string& cause) {
        throw InputError(Problem{.file = path.string(), .message = cause});
    };
    const auto open = [&] {
        file_.emplace(path, File::Mode::Extend);
        if (!file_->try_lock(0, 0)) refuse("another process is tuning this evaluator");
    };
    const nlohmann::json header{{"tuning", "boardwright"},
                                {"format_version", format_version},
                                {"game", game.variant().identity.game},
                                {"evaluator", start.fingerprint()}};
    open();
    constexpr std::size_t longest_header = 1000;
    const std::string first = file_->read(0, longest_header);
    const auto stored = nlohmann::json::parse(first.substr(0, first.find('\n')), nullptr, false);
    if (stored == header) {
        notify(fmt::format("Carrying on from {}.", path.string()));
        // The last line may have been cut short.
        file_->write("\n");
        return;
    }
    if (stored.contains("tuning") && stored.contains("format_version") && stored["format_version"].is_number() &&
        stored["format_version"] > format_version)
        refuse("a newer Boardwright wrote this; install it, or remove the file");
    if (!first.empty()) {
        const std::filesystem::path kept = unused_path(path, "earlier");
        std::filesystem::rename(path, kept);
        notify(
            fmt::format("{} is not of this variant and evaluator, and is kept as {}.", path.string(), kept.string()));
        open();
    }
    file_->write(header.dump() + '\n');
}

double Notebook::read(const std::function<void(std::vector<GameRecord>)>& take_round) const {
    const Tournament match{.variants = {{.game = game_}}, .players = {{}, {}}};
    std::vector<GameRecord> round;
    double seconds = 0;
    const auto take_line = [&](std::string_view line) {
        if (line.starts_with(seconds_start) && line.ends_with('}')) {
            line = line.substr(seconds_start.size(), line.size() - seconds_start.size() - 1);
            seconds = std::clamp(parse_number(line).value_or(0), seconds, 1e9);
        } else if (game_number_in(line) && is_intact(line)) {
            GameRecord game = parse_game_line(line, match);
            if (game.fixture.number == 0 && !round.empty()) take_round(std::exchange(round, {}));
            round.push_back(std::move(game));
        }
    };
    try {
        // Through the open file, since closing another would give up the lock.
        constexpr std::size_t chunk = 1 << 20;
        std::string text;
        for (std::uint64_t offset = 0;; offset += chunk) {
            const std::string more = file_->read(offset, chunk);
            if (more.empty()) break;
            text += more;
            const std::size_t whole = text.rfind('\n') + 1;
            for (const std::string_view line : split(std::string_view(text).substr(0, whole), '\n')) take_line(line);
            text.erase(0, whole);
        }
        if (!round.empty()) take_round(std::move(round));
    } catch (const InputError& error) {
        throw InputError(Problem{.file = path_.string(),
                                 .message = fmt::format("{}; remove the file to start again", error.what())});
    }
    return seconds;
}

void Notebook::append(const GameRecord& game, double seconds) const {
    file_->write(fmt::format("{}{}{:.2f}}}\n", game_line(game), seconds_start, seconds));
}

}  // namespace boardwright::tuning
