#include <cstdio>

#include "frontends/cli/interrupt.hpp"
#include "frontends/cli/json_output.hpp"
#include "frontends/cli/opponent_options.hpp"
#include "frontends/cli/shared_options.hpp"
#include "frontends/web/server.hpp"

namespace boardwright::cli {
namespace {

std::vector<std::string> players_offered(const Arguments& arguments) {
    std::vector<std::string> players = read_opponents(arguments);
    if (const auto folder = arguments.text("tables")) players.insert(players.begin(), "boardwright:tables=" + *folder);
    return players;
}

ExitStatus run_serve(const Arguments& arguments) {
    // It is fixed because a browser keeps its game by the port.
    constexpr int default_port = 8064;
    const int port = static_cast<int>(arguments.integer("port", 0, UINT16_MAX).value_or(default_port));
    const web::Api api({.variant = arguments.text("variant").value_or("chess"),
                        .game = read_position(arguments),
                        .insists = arguments.has("variant") || arguments.has("setup") || arguments.has("fen") ||
                                   arguments.has("moves"),
                        .players = players_offered(arguments)});
    web::serve(api, port, catch_interrupts(), [&](int bound) {
        const std::string address = fmt::format("http://127.0.0.1:{}/", bound);
        if (arguments.json()) {
            print_json({{"url", address}});
        } else {
            fmt::print("The board is at {} until you press Ctrl-C.\n", address);
        }
        std::fflush(stdout);
    });
    return Interrupted;
}

}  // namespace

Command serve_command() {
    return {.name = "serve",
            .summary = "Serves a board, a position editor and a variant workbench to your browser.",
            .example = "serve -v microchess --player lubochess",
            .options = position_options() + opponent_options() +
                       Options{{"port", "N", "listen on this port of 127.0.0.1; 0 for any free one (default: 8064)"}} +
                       tables_option(),
            .run = run_serve};
}

}  // namespace boardwright::cli
