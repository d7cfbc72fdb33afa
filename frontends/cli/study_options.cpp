#include "frontends/cli/study_options.hpp"

#include <fstream>
#include <limits>
#include <sstream>

#include <fmt/format.h>

#include "core/support/strings.hpp"
#include "frontends/cli/shared_options.hpp"
#include "frontends/cli/tournament_summary.hpp"
#include "lab/play/tournament/tournament_file.hpp"
#include "lab/system/atomic_file.hpp"
#include "lab/system/cores.hpp"
#include "lab/system/file.hpp"
#include "lab/system/unused_path.hpp"

namespace boardwright::cli {
namespace {

// Empty for what is not a file.
std::string bytes_of(const std::filesystem::path& path) {
    std::ostringstream bytes;
    if (std::filesystem::is_regular_file(path)) bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return std::move(bytes).str();
}

}  // namespace

Options study_options() {
    return limit_options() + Options{{"clock", "TIME", "a clock in seconds: 60, 10+0.1 or 40/60"},
                                     {"max-moves", "N", "draw a game after N moves by each side (default: 300)"},
                                     {"random-plies", "N", "the length of generated openings (default: 4)"},
                                     {"seed", "N", "decides the openings and every random choice (default: 1)"},
                                     {"concurrency", "N", "games at a time (default: one for each core)"},
                                     {"out,o", "DIR", "write an HTML report and the JSON into this folder"}};
}

Tournament read_study(const Arguments& arguments) {
    constexpr int default_max_moves = 300;
    constexpr int most_random_plies = 100;
    Tournament study;
    study.conditions.limits = read_limits(arguments);
    if (const auto clock = arguments.text("clock")) study.conditions.clock = TimeControl::parse(*clock);
    int& max_moves = study.conditions.adjudication.max_moves;
    max_moves = arguments.integer("max-moves", 1, max_moves).value_or(default_max_moves);
    study.openings.plies = arguments.integer("random-plies", 0, most_random_plies).value_or(study.openings.plies);
    study.seed = arguments.integer("seed", 0, std::numeric_limits<std::int64_t>::max()).value_or(study.seed);
    if (2 * max_moves <= study.openings.plies + 1) throw InputError("--max-moves leaves no move after the opening");
    return study;
}

int read_concurrency(const Arguments& arguments) {
    return static_cast<int>(arguments.integer("concurrency", 1, max_concurrency).value_or(0));
}

std::optional<std::int64_t> read_games(const Arguments& arguments, std::int64_t most) {
    const auto games = arguments.integer("games", 2, most);
    if (games && *games % 2 == 1) {
        throw InputError(fmt::format("--games must be even, as games come in pairs; try {}", *games + 1));
    }
    return games;
}

StudyOutput::StudyOutput(const Arguments& arguments, const std::string& name, const std::string& telltale)
    : as_json_(arguments.json()) {
    const auto folder = arguments.text("out");
    if (!folder) return;
    std::error_code error;
    std::filesystem::create_directories(*folder, error);
    if (!error) error = check_writable(*folder);
    if (error) throw InputError(fmt::format("--out cannot use the folder {}: {}", quote(*folder), error.message()));
    json_path_ = std::filesystem::path(*folder) / (name + ".json");
    page_path_ = std::filesystem::path(*folder) / (name + ".html");
    for (const std::filesystem::path& path : {json_path_, page_path_}) {
        if (!std::filesystem::exists(path) || bytes_of(path).find('"' + telltale + "\":") != std::string::npos)
            continue;
        throw InputError(
            Problem{.file = path.string(),
                    .message = "this is no earlier report, and would be overwritten; choose another folder for --out"});
    }
}

void StudyOutput::publish(const std::string& json, const std::function<std::string()>& page,
                          const std::function<void()>& print_text) const {
    const auto print = [&] { as_json_ ? fmt::print("{}", json) : print_text(); };
    if (json_path_.empty()) return print();
    try {
        write(json, page());
    } catch (const std::system_error&) {
        print();
        throw;
    }
    print();
    std::fflush(stdout);
    print_notes({fmt::format("The report is {}.", page_path_.string())});
}

void StudyOutput::write(const std::string& json, const std::string& page) const {
    const bool is_the_same_run = bytes_of(json_path_) == json;
    for (const std::filesystem::path& path : {json_path_, page_path_}) {
        if (is_the_same_run || !std::filesystem::exists(path)) continue;
        const std::filesystem::path kept = unused_path(path, "earlier");
        std::filesystem::rename(path, kept);
        print_notes({fmt::format("The earlier {} is kept as {}.", path.filename().string(), kept.string())});
    }
    write_file_atomically(json_path_, json);
    write_file_atomically(page_path_, page);
}

}  // namespace boardwright::cli
