#include <algorithm>

#include <fmt/format.h>

#include "core/support/strings.hpp"
#include "frontends/cli/interrupt.hpp"
#include "frontends/cli/json_output.hpp"
#include "frontends/cli/progress_bar.hpp"
#include "frontends/cli/shared_options.hpp"
#include "frontends/cli/study_options.hpp"
#include "frontends/cli/sweep_summary.hpp"
#include "frontends/cli/tournament_summary.hpp"
#include "lab/play/tournament/match.hpp"
#include "lab/system/this_process.hpp"

namespace boardwright::cli {
namespace {

Sweep read_sweep(const Arguments& arguments) {
    arguments.required("variant");
    const std::vector<std::string> parents = arguments.all("variant");
    std::vector<Variation> variations;
    for (const std::string& text : arguments.all("vary")) variations.push_back(Variation::parse(text));
    if (variations.empty() && parents.size() == 1)
        throw InputError("give --vary KEY=A,B, as in --vary rules.stalemate=draw,loss, or several variants");
    Tournament study = read_study(arguments);
    study.players.push_back(read_player_flags(arguments, "boardwright"));
    Sweep sweep = plan_sweep(parents, variations, std::move(study), read_games(arguments, Tournament::max_games));
    check_players(sweep.match);
    return sweep;
}

SweepResults play_with_progress(const Sweep& sweep, SweepOptions options) {
    // The bar counts the games that need no longer be played as done.
    const std::int64_t most = sweep.match.total_games() / options.shard.count;
    ProgressBar bar(most);
    options.on_game = [&](const SweepProgress& progress) {
        bar.update(std::max<std::int64_t>(most - progress.most_left, 0),
                   [&] { return fmt::format("{} played, {} in doubt", progress.games, progress.in_doubt); });
    };
    return play_sweep(sweep, options);
}

void report_sweep_shard(const SweepResults& results, const SweepOptions& options, bool as_json) {
    const std::string shard = options.shard.text();
    if (as_json) return print_json({{"shard", shard}, {"games", results.games.size()}, {"complete", results.complete}});
    fmt::print("Shard {} has played {} games{}. When all have finished: boardwright merge {}\n", shard,
               results.games.size(), results.complete ? ", and needs no more" : "",
               printable(options.journal->folder().string()));
}

ExitStatus run_sweep(const Arguments& arguments) {
    Sweep sweep = read_sweep(arguments);
    SweepOptions options{.concurrency = read_concurrency(arguments),
                         .stop = &catch_interrupts(),
                         .shard = Shard::parse(arguments.text("shard").value_or("0/1"))};
    std::optional<Journal> journal;
    if (const auto folder = arguments.text("out")) {
        survive_file_size_limit();
        check_sweep_folder(*folder);
        options.journal = &journal.emplace(*folder, sweep.match, options.shard);
        sweep.match = journal->tournament();
        print_notes(journal->notes());
    } else if (options.shard.count > 1) {
        throw InputError("--shard needs --out, a folder for the games");
    }

    const SweepResults results = play_with_progress(sweep, options);
    if (journal) journal->sync();
    if (options.shard.count > 1) {
        report_sweep_shard(results, options, arguments.json());
    } else {
        publish_sweep(sweep, results, options.journal, arguments.json());
    }
    if (results.complete) return Done;
    print_notes({journal ? "Interrupted. Finished games are kept, and the same command carries on."
                         : "Interrupted. With --out, a sweep keeps its games and can carry on."});
    return Interrupted;
}

Options sweep_options() {
    Options options = Options{{"variant,v", "NAME", "a built-in variant or a JSON file; repeat for more", true},
                              {"vary", "KEY=A,B",
                               "values to try, as in an override, or \"setups\" for each setup; may be repeated", true},
                              {"games", "N", "the most games for one version (default: 200 a setup, at least 400)"},
                              {"player,p", "NAME", "who plays both sides (default: boardwright)"},
                              {"shard", "K/N", "play only share K, from 0, of N; \"auto\" under Slurm or mpirun"}} +
                      evaluator_option() + study_options();
    std::ranges::find(options, "out", &Option::long_name)->help =
        "the folder for games, JSON and a report; a sweep that was stopped there carries on";
    return options;
}

}  // namespace

Command sweep_command() {
    return {.name = "sweep",
            .summary = "Plays every version of the rules that --vary spans, and ranks them by fairness.",
            .example = "sweep -v microchess --vary setups --vary rules.stalemate=draw,loss --out results/sweep",
            .options = sweep_options(),
            .run = run_sweep};
}

}  // namespace boardwright::cli
