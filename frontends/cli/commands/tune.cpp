#include <cmath>

#include "core/support/files.hpp"
#include "core/support/json/config_loader.hpp"
#include "core/support/json/lineage.hpp"
#include "core/support/strings.hpp"
#include "evaluators/explainer.hpp"
#include "frontends/cli/bad_games.hpp"
#include "frontends/cli/interrupt.hpp"
#include "frontends/cli/progress_bar.hpp"
#include "frontends/cli/study_options.hpp"
#include "frontends/cli/table.hpp"
#include "frontends/cli/tournament_summary.hpp"
#include "lab/play/tournament/results_json.hpp"
#include "lab/system/atomic_file.hpp"
#include "lab/system/cores.hpp"
#include "lab/system/file.hpp"
#include "lab/system/unused_path.hpp"
#include "lab/tuning/tuning.hpp"
#include "variants/loader.hpp"

namespace boardwright::cli {
namespace {

using tuning::TuningResult;

tuning::Groups read_groups(const Arguments& arguments) {
    const std::optional<std::string> list = arguments.text("fit");
    tuning::Groups groups;
    if (!list) return groups.set();
    const std::vector<std::string> names(tuning::group_names.begin(), tuning::group_names.end());
    for (const std::string_view word : split(*list, ',')) {
        const auto found = std::ranges::find(names, to_lower(trim(word)));
        if (found == names.end())
            throw InputError(fmt::format("--fit does not know {}{}", quote(word), suggestion(trim(word), names)));
        groups.set(found - names.begin());
    }
    return groups;
}

tuning::TuningOptions read_tuning_options(const Arguments& arguments) {
    const int concurrency = read_concurrency(arguments);
    tuning::TuningOptions options{.groups = read_groups(arguments),
                                  .games = arguments.integer("games", 1, Tournament::max_games),
                                  .threads = concurrency > 0 ? concurrency : usable_cores()};
    if (const auto minutes = arguments.number("minutes", 0.001, 100'000); minutes || !options.games)
        options.seconds = 60 * minutes.value_or(2);
    options.test_games =
        arguments.integer("test-games", 0, Tournament::max_games).value_or(options.seconds ? 2000 : 200);
    if (options.test_games % 2 == 1) throw InputError("--test-games must be even, as games come in pairs");
    options.test_nodes = arguments.integer("nodes", 1, 1'000'000'000).value_or(options.test_nodes);
    options.seed = arguments.integer("seed", 0, INT64_MAX).value_or(options.seed);
    return options;
}

// Whether an evaluator, which has been seen to load, is `file` or extends it.
bool is_part_of(const std::string& evaluator, const std::filesystem::path& file) {
    if (is_built_in_evaluator(evaluator)) return false;
    bool is_found = false;
    walk_lineage(evaluator, is_built_in_evaluator, [&](const std::filesystem::path& ancestor, const Node& /*config*/) {
        std::error_code missing;
        is_found = std::filesystem::equivalent(ancestor, file, missing);
        return !is_found;
    });
    return is_found;
}

// Before any game is played.
void require_usable_out(const std::filesystem::path& out, const std::string& evaluator) {
    namespace fs = std::filesystem;
    const auto refuse = [&](const std::string& cause) {
        throw InputError(fmt::format("--out cannot be {}: {}", quote(out.string()), cause));
    };
    const fs::path folder = out.has_parent_path() ? out.parent_path() : ".";
    std::error_code error;
    if (!out.has_filename() || out == tuning::Notebook::path_for(out)) refuse("name a file such as tuned.json");
    if (!fs::is_directory(folder, error)) refuse("there is no such folder");
    if (check_writable(folder)) refuse("its folder cannot be written to");
    if (is_part_of(evaluator, out)) refuse("the result is tested against that evaluator, so give it a file of its own");
    if (fs::exists(out, error) && !(fs::is_regular_file(out, error) && (fs::is_empty(out) || is_evaluator_file(out))))
        refuse("it exists, and is no evaluator");
}

std::string tuning_verdict(const TuningResult& result, const std::string& start, std::uint64_t nodes) {
    if (!result.test) return "It has not been tested in games.";
    const training::MatchResult& test = *result.test;
    return fmt::format("Against {} it scores {} ± {} Elo in {} new games at {} nodes a move{}.", start,
                       figure_text(test.elo, 0, true), figure_text(std::ceil(test.elo_error), 0), test.counted_games,
                       nodes,
                       test.shows_gain()   ? ""
                       : test.shows_loss() ? ", so it is the weaker"
                                           : ", which shows no clear gain");
}

void write_tuned(Formula formula, const std::string& description, const std::filesystem::path& out) {
    formula.name.clear();
    formula.description = description;
    if (std::filesystem::exists(out) && !std::filesystem::is_empty(out)) {
        const std::filesystem::path kept = unused_path(out, "earlier");
        std::filesystem::copy_file(out, kept);
        print_notes({fmt::format("The earlier {} is kept as {}.", out.string(), kept.string())});
    }
    write_file_atomically(out, formula_text(formula));
}

Json tuning_json(const TuningResult& result, const std::string& verdict, std::uint64_t nodes) {
    const training::MatchResult test = result.test.value_or(training::MatchResult());
    Json json{{"elo_gain", result.test ? figure_json(test.elo) : Json()},
              {"elo_error", result.test ? figure_json(test.elo_error) : Json()},
              {"improved", test.shows_gain()},
              {"verdict", verdict},
              {"test",
               {{"games", test.score.games()},
                {"counted_games", test.counted_games},
                {"wins", test.score.wins},
                {"draws", test.score.draws},
                {"losses", test.score.losses},
                {"nodes", nodes}}},
              {"games", result.games},
              {"positions", result.positions},
              {"unused_games", result.unused_games},
              {"problems", problems_json(result.bad_games)},
              {"complete", result.complete},
              {"changes", Json::array()}};
    for (const TuningResult::Change& change : result.changes) {
        json["changes"].push_back({{"key", tuning::group_names[change.group]},
                                   {"name", change.name},
                                   {"before", change.before},
                                   {"after", change.after}});
    }
    return json;
}

void print_tuning(const TuningResult& result, const std::string& verdict, const std::filesystem::path& out) {
    TableRows rows{{"Key", "Name", "Before", "After"}};
    for (const TuningResult::Change& change : result.changes) {
        rows.push_back({std::string(tuning::group_names[change.group]), change.name,
                        fmt::format("{:g}", change.before + 0.0), fmt::format("{:g}", change.after + 0.0)});
    }
    if (rows.size() > 1) print_table(std::move(rows), 2);
    fmt::print("\nWrote {}, fitted to {} positions of {} games.\n", printable(out.string()), result.positions,
               result.games);
    if (result.unused_games > 0) fmt::print("{} games were unfinished or of other rules.\n", result.unused_games);
    if (result.has_unread_games) fmt::print("The files hold more games than were read.\n");
    fmt::print("{}\n", printable(verdict));
}

ExitStatus run_tune(const Arguments& arguments) {
    const Game game = load_variant(arguments.required("variant"));
    const Formula start = load_formula(arguments.required("evaluator"));
    const std::filesystem::path out = arguments.required("out");
    tuning::TuningOptions options = read_tuning_options(arguments);
    require_usable_out(out, arguments.required("evaluator"));
    // These throw for what cannot be tuned, before any file is touched.
    make_scorer(game, start);
    const tuning::Parameters fitted(game, start, options.groups);

    std::optional<tuning::Notebook> notebook;
    if (!arguments.has("pgn")) {
        notebook.emplace(tuning::Notebook::path_for(out), game, start,
                         [](const std::string& sentence) { print_notes({sentence}); });
    }
    constexpr int bar_length = 100;
    std::optional<ProgressBar> bar(std::in_place, bar_length);
    options.stop = &catch_interrupts();
    options.on_progress = [&](const tuning::Progress& now) {
        bar->update(std::lround(bar_length * now.done),
                    [&] { return fmt::format("{}, {} games", now.doing, now.games); });
    };
    const TuningResult result = notebook ? tuning::tune_by_self_play(game, start, *notebook, options)
                                         : tuning::tune_by_pgn(game, start, arguments.all("pgn"), options);
    bar.reset();

    const std::string verdict = tuning_verdict(result, start.label(), options.test_nodes);
    if (result.complete || result.positions > 0) {
        write_tuned(
            result.formula,
            fmt::format("{}, tuned for {} on {} games. {}", start.label(), game.variant().name, result.games, verdict),
            out);
        if (!arguments.json()) print_tuning(result, verdict, out);
    }
    if (notebook && result.complete) notebook->remove();
    if (arguments.json()) print_json(tuning_json(result, verdict, options.test_nodes));
    const ExitStatus status = report_bad_games(result.bad_games);
    if (!result.complete) print_notes({notebook ? "Interrupted. The same command carries on." : "Interrupted."});
    return result.complete ? status : Interrupted;
}

}  // namespace

Command tune_command() {
    return {.name = "tune",
            .summary = "Fits an evaluator's numbers to games, tests the result, and writes it as a file to edit.",
            .example = "tune -v chess --evaluator turing --out turing-tuned.json",
            .options = {{"variant,v", "NAME", "a built-in variant or a JSON file"},
                        {"evaluator,e", "NAME", "where to start: a built-in evaluator or a JSON file"},
                        {"out,o", "FILE", "the evaluator to write"},
                        {"minutes", "M", "how long to take, the test included (default: 2, or as --games needs)"},
                        {"pgn", "FILE", "learn from these games instead of self-play; repeat for more", true},
                        {"fit", "KEYS", "any of values,constants,weights,terms,squares (default: all)"},
                        {"games", "N", "learn from at most N games"},
                        {"test-games", "N", "test in at most N games (default: 2000, or 200 without a time)"},
                        {"nodes", "N", "nodes a move in the test (default: 1000)"},
                        {"seed", "N", "for the openings (default: 1)"},
                        {"concurrency", "N", "threads (default: one for each core)"}},
            .run = run_tune};
}

}  // namespace boardwright::cli
