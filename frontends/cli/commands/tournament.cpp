#include <algorithm>
#include <numeric>
#include <system_error>

#include <fmt/format.h>

#include "core/support/strings.hpp"
#include "frontends/cli/command.hpp"
#include "frontends/cli/interrupt.hpp"
#include "frontends/cli/progress_bar.hpp"
#include "frontends/cli/shared_options.hpp"
#include "frontends/cli/tournament_flags.hpp"
#include "frontends/cli/tournament_summary.hpp"
#include "lab/play/journal/recorded_match.hpp"
#include "lab/system/this_process.hpp"

namespace boardwright::cli {
namespace {

Results play_with_bar(Journal& journal, MatchOptions options) {
    const Tournament& tournament = journal.tournament();
    const std::vector<std::int64_t> finished = journal.games_by_shard();
    const std::int64_t share = options.shard.share_of(tournament.total_games());
    std::int64_t done = options.shard.count > 1 ? finished[options.shard.index]
                                                : std::accumulate(finished.begin(), finished.end(), std::int64_t{0});
    if (done > 0) print_notes({fmt::format("The journal already holds {} of the {} games.", done, share)});

    ProgressBar bar(share, done);
    options.keep = [&](const GameRecord& /*game*/) { ++done; };
    options.on_game = [&](const GameRecord& /*game*/, const Tally& tally) {
        bar.update(done, [&] { return standing_so_far(tournament, tally); });
        return true;
    };
    return play_into(journal, options);
}

// Gives whether the shard is finished.
bool report_shard(const Journal& journal, Shard shard, bool as_json) {
    const std::int64_t games = journal.games_by_shard()[shard.index];
    const std::int64_t share = shard.share_of(journal.tournament().total_games());
    if (as_json) {
        fmt::print(R"({{"shard": "{}", "games": {}, "complete": {}}}{})", shard.text(), games, games == share, '\n');
    } else {
        fmt::print("Shard {} has played {} of its {} games. When all have finished: boardwright merge {}\n",
                   shard.text(), games, share, printable(journal.folder().string()));
    }
    return games == share;
}

// Gives whether the tournament, or its shard, is finished.
bool play_and_report(Journal& journal, const MatchOptions& options, bool as_json) {
    const Results results = play_with_bar(journal, options);
    if (options.shard.count > 1) return report_shard(journal, options.shard, as_json);
    publish_results(journal, results, as_json);
    return results.complete;
}

ExitStatus run_tournament(const Arguments& arguments) {
    const TournamentFile file = tournament_from(arguments);
    const std::filesystem::path folder = arguments.required("out");
    const MatchOptions options{
        .concurrency = file.concurrency, .stop = &catch_interrupts(), .shard = Shard::parse(file.shard)};
    survive_file_size_limit();
    check_players(file.tournament);

    Journal journal(folder, file.tournament, options.shard);
    print_notes(file.notes);
    print_notes(journal.notes());
    try {
        if (play_and_report(journal, options, arguments.json())) return Done;
    } catch (const std::system_error& error) {
        journal.require_in_place();
        throw std::runtime_error(
            fmt::format("{}; finished games are kept, and the same command carries on", error.what()));
    }
    print_notes({"Interrupted. Finished games are kept, and the same command carries on."});
    return Interrupted;
}

}  // namespace

Command tournament_command() {
    return {
        .name = "tournament",
        .summary = "Plays a tournament from a file or from flags, and rates the players",
        .example = "tournament -v chess -v microchess --player turing --player rcskak --games 20 --out results/first",
        .operands = {"[FILE]", 0, 1},
        .options =
            Options{{"out,o", "DIR", "the folder for games and results; a run that was stopped there carries on"},
                    {"variant,v", "NAME", "a built-in variant or a JSON file; repeat for more", true},
                    {"player,p", "NAME", "a built-in player, a JSON file or NAME:key=value; give two or more", true},
                    {"games", "N", "games for each pairing and variant, an even number (default: 100)"},
                    {"format", "NAME", "round-robin (default), gauntlet or swiss"},
                    {"rounds", "N", "the rounds of a Swiss"}} +
            limit_options() +
            Options{{"clock", "TIME", "a clock in seconds: 60, 10+0.1 or 40/60"},
                    {"margin", "MS", "how late a move may come (default: 250)"},
                    {"book", "FILE", "take openings from an EPD or PGN file"},
                    {"random-plies", "N", "the length of generated openings (default: 4)"},
                    {"sprt", "ELO0,ELO1", "stop when a sequential test between these normalized Elo is decided"},
                    {"seed", "N", "decides the openings and every random choice (default: 1)"},
                    {"concurrency", "N", "games at a time (default: one for each core)"},
                    {"shard", "K/N", "play only share K, from 0, of N; \"auto\" under Slurm or mpirun"}},
        .run = run_tournament};
}

}  // namespace boardwright::cli
