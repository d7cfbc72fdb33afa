#include "lab/questions/suite/suite.hpp"

#include <algorithm>

#include "core/support/strings.hpp"
#include "frontends/cli/json_output.hpp"
#include "frontends/cli/shared_options.hpp"
#include "lab/play/tournament/results_json.hpp"
#include "lab/system/cores.hpp"
#include "variants/loader.hpp"

namespace boardwright::cli {
namespace {

SuiteSettings read_suite_settings(const Arguments& arguments, const Game& game, bool searches) {
    const Limits flags = read_limits(arguments);
    SuiteSettings settings{.deepest_count = flags.depth, .largest_count = flags.nodes};
    if (searches || arguments.has("player") || arguments.has("evaluator") || arguments.has("tables"))
        settings.player = read_player_for(game, arguments, "boardwright");
    settings.search_limits = read_limits(arguments, settings.player);

    // Searches that share the processor would each get less out of their time.
    const bool timed = searches && settings.search_limits.movetime;
    settings.concurrency =
        static_cast<int>(arguments.integer("concurrency", 1, max_concurrency)
                             .value_or(timed ? 1 : std::max(1, usable_cores() / settings.player.threads)));
    return settings;
}

std::string_view suite_status(const SuiteAnswer& answer) {
    return !answer.checked ? "skipped" : answer.solved() ? "solved" : "failed";
}

Json suite_answer_json(const SuitePosition& position, const SuiteAnswer& answer) {
    return {{"line", position.line},          {"id", position.id},
            {"status", suite_status(answer)}, {"move", answer.move.empty() ? Json() : Json(answer.move)},
            {"depth", answer.depth},          {"nodes", answer.nodes},
            {"message", answer.complaint}};
}

void print_suite_answer(const SuitePosition& position, const SuiteAnswer& answer) {
    const std::string name = position.id.empty() ? fmt::format("line {}", position.line) : printable(position.id);
    fmt::print("{:<12} {:<8} {:<8} depth {:>2} {:>12} nodes{}{}\n", name, suite_status(answer), answer.move,
               answer.depth, answer.nodes, answer.complaint.empty() ? "" : "  ", answer.complaint);
    std::fflush(stdout);
}

ExitStatus run_suite_command(const Arguments& arguments) {
    const Game game = load_variant(arguments.text("variant").value_or("chess"));
    const std::vector<SuitePosition> positions = read_suite(arguments.operands().front(), game);
    const bool searches = std::any_of(positions.begin(), positions.end(), std::mem_fn(&SuitePosition::needs_search));

    const SuiteSettings settings = read_suite_settings(arguments, game, searches);
    const std::string evaluator = searches ? settings.player.evaluator_on(game.variant()) : "";

    std::size_t solved = 0;
    std::size_t skipped = 0;
    bool miscounted = false;
    Json results = Json::array();
    run_suite(positions, game, settings, [&](const auto& position, const auto& answer) {
        solved += answer.solved() ? 1 : 0;
        skipped += answer.checked ? 0 : 1;
        miscounted = miscounted || answer.miscounted;
        if (!arguments.json()) return print_suite_answer(position, answer);
        results.push_back(suite_answer_json(position, answer));
    });
    if (arguments.json()) {
        print_json({{"positions", positions.size()},
                    {"solved", solved},
                    {"skipped", skipped},
                    {"evaluator", evaluator_json(evaluator)},
                    {"results", std::move(results)}});
    } else {
        if (!evaluator.empty())
            fmt::print("\n{} evaluates with {}.", printable(settings.player.name), printable(evaluator));
        fmt::print("\nSolved {} of {}{}\n", solved, positions.size(),
                   skipped == 0 ? "" : fmt::format("; {} had no count within the limits", skipped));
    }
    return miscounted ? Failure : Done;
}

}  // namespace

Command suite_command() {
    return {
        .name = "suite",
        .summary = "Runs an EPD suite of best moves or of perft counts.",
        .example = "suite tactics.epd --player boardwright --nodes 100000",
        .operands = {"EPD", 1, 1},
        .options = Options{{"variant,v", "NAME", "a built-in variant or a JSON file (default: chess)"},
                           {"player,p", "NAME", "a player, a JSON file or NAME:key=value (default: boardwright)"},
                           {"concurrency", "N", "positions at a time (default: all cores, or 1 under a time limit)"}} +
                   evaluator_option() + tables_option() + limit_options(),
        .run = run_suite_command};
}

}  // namespace boardwright::cli
