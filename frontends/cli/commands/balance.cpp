#include "frontends/cli/balance_summary.hpp"
#include "frontends/cli/interrupt.hpp"
#include "frontends/cli/progress_bar.hpp"
#include "frontends/cli/shared_options.hpp"
#include "frontends/cli/study_options.hpp"
#include "frontends/cli/tournament_summary.hpp"
#include "lab/questions/balance/balance_output.hpp"
#include "lab/questions/balance/balance_study.hpp"
#include "variants/loader.hpp"

namespace boardwright::cli {
namespace {

BalanceStudy read_balance_study(const Arguments& arguments) {
    arguments.required("variant");
    const std::vector<std::string> variants = arguments.all("variant");
    BalanceStudy::check_count(variants.size());
    Tournament study = read_study(arguments);
    for (const std::string& variant : variants) study.variants.push_back({.game = load_variant(variant)});
    study.players.push_back(read_player_flags(arguments, "boardwright"));
    return {std::move(study),
            {.games = read_games(arguments, BalanceSettings::max_games),
             .setup = arguments.text("setup"),
             .win_nodes = arguments.integer("win-nodes", 1, BalanceStudy::most_win_nodes)}};
}

std::vector<VariantBalance> measure_with_bar(const BalanceStudy& study, BalanceStudy::Run run) {
    ProgressBar bar(study.workload());
    run.on_games = [&](std::int64_t done, const std::string& variant) { bar.update(done, [&] { return variant; }); };
    run.notify = [&](const std::string& note) {
        bar.wipe();
        print_notes({note});
    };
    return study.measure(run);
}

ExitStatus run_balance(const Arguments& arguments) {
    const BalanceStudy study = read_balance_study(arguments);
    const BalanceSettings& settings = study.settings();
    const int concurrency = read_concurrency(arguments);
    const StudyOutput output(arguments, BalanceStudy::file_name, BalanceStudy::telltale);
    const std::vector<VariantBalance> results = measure_with_bar(
        study, {.concurrency = concurrency, .stop = &catch_interrupts(), .folder = arguments.text("out")});
    output.publish(
        balance_json(results, settings), [&] { return balance_report(results, settings); },
        [&] { print_balance(results, settings); });
    return results.back().complete ? Done : Interrupted;
}

}  // namespace

Command balance_command() {
    return {.name = "balance",
            .summary = "Finds out by self-play whether a variant is fair, decisive and rich, and why.",
            .example = "balance -v microchess -v gardner --games 400 --out results/small-boards",
            .options =
                Options{{"variant,v", "NAME", "a built-in variant or a JSON file; repeat for more", true},
                        {"setup", "NAME", "examine only this setup"},
                        {"games", "N", "games for each variant, an even number (default: 200 a setup, at least 400)"},
                        {"player,p", "NAME", "who plays both sides (default: boardwright)"},
                        {"win-nodes", "N", "nodes for seeking a forced win in each setup (default: 1000000)"}} +
                evaluator_option() + study_options(),
            .run = run_balance};
}

}  // namespace boardwright::cli
