#include <algorithm>
#include <chrono>
#include <map>

#include "core/notation/moves.hpp"
#include "frontends/cli/json_output.hpp"
#include "frontends/cli/shared_options.hpp"

namespace boardwright::cli {
namespace {

constexpr int max_perft_depth = 64;

std::map<std::string, std::uint64_t> count_by_first_move(Game game, int depth) {
    std::map<std::string, std::uint64_t> counts;
    for (const Move& move : std::vector(game.legal_moves())) {
        game.play(move);
        counts[to_uci(game.variant(), move)] = game.perft(depth - 1);
        game.undo();
    }
    return counts;
}

ExitStatus run_perft(const Arguments& arguments) {
    arguments.required("depth");
    const int depth = static_cast<int>(*arguments.integer("depth", 0, max_perft_depth));
    const Game game = read_position(arguments);
    const bool divides = arguments.has("divide") && depth > 0;

    const auto start = std::chrono::steady_clock::now();
    const auto counts = divides ? count_by_first_move(game, depth) : std::map<std::string, std::uint64_t>();
    std::uint64_t nodes = divides ? 0 : game.perft(depth);
    for (const auto& [move, count] : counts) nodes += count;
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

    if (arguments.json()) {
        Json document{{"nodes", nodes}, {"seconds", seconds}};
        if (divides) document["divide"] = counts;
        print_json(document);
        return Done;
    }
    for (const auto& [move, count] : counts) fmt::print("{}: {}\n", move, count);
    fmt::print("{} nodes in {:.3f} s, {:.1f} million a second\n", nodes, seconds,
               nodes / std::max(seconds, 1e-9) / 1e6);
    return Done;
}

}  // namespace

Command perft_command() {
    return {.name = "perft",
            .summary = "Counts the move paths from a position, on one thread with no hash table.",
            .example = "perft -v microchess --depth 7",
            .options = position_options() + Options{{"depth", "N", "the length of the paths, in plies"},
                                                    {"divide", "", "give the count for each first move"}},
            .run = run_perft};
}

}  // namespace boardwright::cli
