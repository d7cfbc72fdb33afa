#include <cmath>

#include <fmt/format.h>

#include "core/notation/moves.hpp"
#include "frontends/library/states.hpp"
#include "frontends/library/watching.hpp"

namespace boardwright::v1 {
namespace {

// The engine's own perft cannot be stopped, so it gets only the branches that take a few milliseconds.
std::uint64_t count_in_parts(boardwright::Game& game, int depth, std::size_t widest, const Watch& watch, bool is_root) {
    constexpr double most_paths = 4e6;
    constexpr int most_depth = 4;
    if (depth <= 1) return game.perft(depth);
    const auto moves = game.try_legal_moves(boardwright::Game::max_listed_moves);
    if (!moves) return game.perft(depth);
    widest = std::max(widest, moves->size());
    if (!is_root && depth <= most_depth && std::pow(widest, depth) <= most_paths) return game.perft(depth);

    std::uint64_t paths = 0;
    for (std::size_t index = 0; index < moves->size() && !api::is_stopped(watch); ++index) {
        const boardwright::Move& move = (*moves)[index];
        game.play(move);
        paths += count_in_parts(game, depth - 1, widest, watch, false);
        game.undo();
        if (is_root) api::report(watch, index + 1, moves->size(), to_uci(game.variant(), move));
    }
    return paths;
}

}  // namespace

std::optional<std::uint64_t> Game::perft(int depth, const Watch& watch) const {
    constexpr int max_depth = 64;
    if (depth < 0 || depth > max_depth)
        throw Error(fmt::format("a depth must be a whole number from 0 to {}, not {}", max_depth, depth));
    boardwright::Game game = state_->between_turns().branch();
    const std::uint64_t paths = count_in_parts(game, depth, 0, watch, true);
    return api::is_stopped(watch) ? std::nullopt : std::optional(paths);
}

}  // namespace boardwright::v1
