#include "frontends/cli/study_options.hpp"

#include <limits>

#include <fmt/format.h>

#include "frontends/cli/shared_options.hpp"
#include "frontends/cli/tournament_summary.hpp"
#include "lab/play/tournament/tournament_file.hpp"
#include "lab/system/cores.hpp"

namespace boardwright::cli {

Options study_options() {
    return limit_options() + Options{{"clock", "TIME", "a clock in seconds: 60, 10+0.1 or 40/60"},
                                     {"max-moves", "N", "draw a game after N moves by each side (default: 300)"},
                                     {"random-plies", "N", "the length of generated openings (default: 4)"},
                                     {"seed", "N", "decides the openings and every random choice (default: 1)"},
                                     {"concurrency", "N", "games at a time (default: one for each core)"},
                                     {"out,o", "DIR", "write an HTML report and the JSON into this folder"}};
}

Tournament read_study(const Arguments& arguments) {
    Tournament study;
    study.conditions.limits = read_limits(arguments);
    if (const auto clock = arguments.text("clock")) study.conditions.clock = TimeControl::parse(*clock);
    int& max_moves = study.conditions.adjudication.max_moves;
    max_moves = arguments.integer("max-moves", 1, max_moves).value_or(study_max_moves);
    study.openings.plies = arguments.integer("random-plies", 0, most_study_plies).value_or(study.openings.plies);
    study.seed = arguments.integer("seed", 0, std::numeric_limits<std::int64_t>::max()).value_or(study.seed);
    require_moves_after_opening(study);
    return study;
}

int read_concurrency(const Arguments& arguments) {
    return static_cast<int>(arguments.integer("concurrency", 1, max_concurrency).value_or(0));
}

std::optional<std::int64_t> read_games(const Arguments& arguments, std::int64_t most) {
    const auto games = arguments.integer("games", 2, most);
    require_even(games);
    return games;
}

StudyOutput::StudyOutput(const Arguments& arguments, const std::string& name, const std::string& telltale)
    : as_json_(arguments.json()) {
    if (const auto folder = arguments.text("out")) files_.emplace(*folder, name, telltale);
}

void StudyOutput::publish(const std::string& json, const std::function<std::string()>& page,
                          const std::function<void()>& print_text) const {
    const auto print = [&] { as_json_ ? fmt::print("{}", json) : print_text(); };
    if (!files_) return print();
    try {
        files_->write(json, page(), [](const std::string& note) { print_notes({note}); });
    } catch (const std::system_error&) {
        print();
        throw;
    }
    print();
    std::fflush(stdout);
    print_notes({fmt::format("The report is {}.", files_->page().string())});
}

}  // namespace boardwright::cli
