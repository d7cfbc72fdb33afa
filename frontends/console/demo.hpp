#pragma once

#include <atomic>
#include <span>
#include <string_view>

#include "frontends/console/board_view.hpp"
#include "frontends/console/terminal.hpp"

namespace boardwright::console {

struct FamousGame {
    std::string_view white;
    std::string_view black;
    std::string_view place;
    int year;
    Result result;
    // In SAN. A game that does not end in mate was given up.
    std::string_view moves;
};

std::span<const FamousGame> famous_games();

// Replays the games on boards of their own, until the last ends or `stop` is set.
void run_demo(std::span<const FamousGame> games, double seconds_a_move, BoardView view, Terminal& terminal,
              const std::atomic<bool>& stop);

}  // namespace boardwright::console
