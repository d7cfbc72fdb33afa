#include <cstdlib>

#include "core/notation/moves.hpp"
#include "core/support/strings.hpp"
#include "frontends/cli/interrupt.hpp"
#include "frontends/cli/json_output.hpp"
#include "frontends/cli/shared_options.hpp"
#include "lab/play/engines/players.hpp"
#include "lab/questions/analysis.hpp"
#include "lab/system/streams.hpp"

namespace boardwright::cli {
namespace {

void print_lines(std::FILE* stream, const Game& game, const Analysis& analysis) {
    for (const Line& line : analysis.lines) {
        fmt::print(stream, "depth {:>2}  {:>7}  {:>11} nodes  {:>7.3f} s  {}\n", analysis.depth, value_text(line),
                   analysis.nodes, analysis.seconds, join(to_san(game, line.moves), " "));
    }
}

// Says why a historic player stopped short of the depth that was wanted.
void explain_shortfall(const PlayerConfig& player, const Limits& limits, const Analysis& analysis) {
    if (!player.is_historic() || analysis.depth >= limits.depth) return;
    if (analysis.depth == player.limits.depth) {
        fmt::print(stderr, "{} searches no deeper than {} plies.\n", printable(player.name), analysis.depth);
    } else if (analysis.nodes >= player.node_ceiling) {
        fmt::print(stderr, "{} stopped at its ceiling of {} nodes; the setting node_ceiling raises it.\n",
                   printable(player.name), player.node_ceiling);
    }
}

ExitStatus run_analyse(const Arguments& arguments) {
    Game game = read_position(arguments);
    const PlayerConfig config = read_player_for(game, arguments, "boardwright");
    Limits limits = read_limits(arguments, config);
    require_move_to_find(game);
    if (const Outcome outcome = game.outcome()) {
        fmt::print(stderr, "The game is already over ({}, {}), but its moves are still legal.\n",
                   result_text(outcome.result), outcome.reason);
    }
    const std::unique_ptr<Player> player = start_player(config, game);
    player->new_game(arguments.integer("seed", 0, INT64_MAX).value_or(0));
    limits.stop = &catch_interrupts();
    const bool shows_progress = is_terminal(Stream::Errors);
    const Analysis analysis = player->think(game, limits, [&](const Analysis& so_far) {
        if (shows_progress && so_far.scored) print_lines(stderr, game, so_far);
    });
    explain_shortfall(config, limits, analysis);

    const std::string evaluator = config.evaluator_on(game.variant());
    if (arguments.json()) {
        print_json(analysis_json(game, analysis, evaluator));
    } else {
        const Move& best = analysis.best_move();
        fmt::print("Best move: {} ({})\n", to_san(game, best), to_uci(game.variant(), best));
        if (!evaluator.empty()) fmt::print("Evaluator: {}\n", printable(evaluator));
        if (analysis.scored) print_lines(stdout, game, analysis);
    }
    return *limits.stop ? Interrupted : Done;
}

}  // namespace

Command analyse_command() {
    return {.name = "analyse",
            .summary = "Searches a position; for one second, if neither the player nor a flag sets a limit.",
            .example = "analyse --player rcskak:level=3 --moves \"e4 e5\"",
            .options = position_options() +
                       Options{{"player,p", "NAME", "a player, a JSON file or NAME:key=value (default: boardwright)"}} +
                       evaluator_option() + tables_option() + limit_options() +
                       Options{{"seed", "N", "for a player that draws lots (default: 0)"}},
            .run = run_analyse};
}

}  // namespace boardwright::cli
