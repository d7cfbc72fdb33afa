#include <algorithm>

#include "core/notation/moves.hpp"
#include "core/text/strings.hpp"
#include "frontends/cli/json_output.hpp"
#include "frontends/cli/shared_options.hpp"

namespace boardwright::cli {
namespace {

ExitStatus run_show(const Arguments& arguments) {
    const Game game = read_position(arguments);
    std::vector<std::string> moves;
    for (const Move& move : game.legal_moves()) moves.push_back(to_uci(game.variant(), move));
    std::ranges::sort(moves);
    const Outcome outcome = game.outcome();
    print_json({{"variant", game.variant().name},
                {"fen", game.fen()},
                {"legal_moves", moves},
                {"result", result_text(outcome.result)},
                {"reason", outcome.reason},
                {"rules", game.variant().explanations}});
    return Done;
}

}  // namespace

Command show_command() {
    return {.name = "show",
            .summary = "Draws a position and explains its variant's rules.",
            .example = "show -v microchess --setup elena --moves \"c3 b4\"",
            .options = position_options(),
            .run = run_show};
}

}  // namespace boardwright::cli
