#pragma once

#include <string>
#include <vector>

#include "core/notation/fen.hpp"
#include "frontends/console/notation.hpp"

namespace boardwright::console {

// How a board is drawn.
struct BoardView {
    Language language;
    bool colour = false;
    // With Black at the bottom.
    bool flipped = false;
    // The number of this rank is highlighted, and blinks for an expert. Without colour they are [3] and *3*.
    int level = 0;
    bool expert = false;
    // Lines to stand beside the board.
    std::vector<std::string> notes;
};

// A position that need not be legal, with the hands beside it.
std::string draw_board(const Variant& variant, const Diagram& diagram, const BoardView& view);

// A game's position, with its last move and any check marked, and the latest moves beside it.
std::string draw_board(const Game& game, BoardView view);

// The last `plies` of a game, a numbered line for each pair.
std::vector<std::string> score_sheet(Game game, Language language, std::size_t plies);

}  // namespace boardwright::console
