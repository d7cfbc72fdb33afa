#include <random>

#include "core/setups.hpp"
#include "core/support/strings.hpp"
#include "frontends/cli/interrupt.hpp"
#include "frontends/cli/shared_options.hpp"
#include "frontends/console/console.hpp"

namespace boardwright::cli {
namespace {

console::Language read_language(const Arguments& arguments) {
    const auto name = arguments.text("language");
    const auto language = name ? console::Language::named(*name) : console::Language::of_locale();
    if (!language) throw InputError(fmt::format("--language must be da or en, not {}", quote(*name)));
    return *language;
}

ExitStatus run_play(const Arguments& arguments) {
    if (arguments.json()) throw InputError("play is a dialogue, and has no --json");
    const Game game = read_position(arguments);
    console::Console::Start start{
        .game = game,
        .setup = arguments.text("setup").value_or(""),
        .player = read_player_for(game, arguments, arguments.has("tables") ? "boardwright" : "rcskak"),
        .language = read_language(arguments)};
    start.seed = arguments.integer("seed", 0, INT64_MAX).value_or(std::random_device()());
    if (!arguments.has("fen") && !arguments.has("moves")) {
        const Variant& variant = start.game.variant();
        Random random(scramble(start.seed));
        start.game.reset(draw_setup(
            start.game, start.setup.empty() ? variant.setups.front() : variant.setup_named(start.setup), random));
    }
    std::atomic<bool>& interrupted = catch_ctrl_c();
    const std::unique_ptr<console::Terminal> terminal = console::open_terminal(interrupted);
    console::Console(std::move(start), *terminal, interrupted).run();
    return interrupted ? Interrupted : Done;
}

}  // namespace

Command play_command() {
    return {.name = "play",
            .summary = "Plays against you in the terminal, with the commands of RcSkak 3.1.",
            .example = "play -v microchess --player turing --language da",
            .options = position_options() + evaluator_option() + tables_option() +
                       Options{{"player,p", "NAME", "a player, a JSON file or NAME:key=value (default: rcskak)"},
                               {"language", "da|en", "Danish or English (default: from the locale)"},
                               {"seed", "N", "for shuffled setups and players that draw lots (default: random)"}},
            .run = run_play};
}

}  // namespace boardwright::cli
