#pragma once

#include <string>

#include "core/game.hpp"

namespace boardwright {

// The board in FEN letters with White at the bottom, holes left blank, and then the hands if the variant has them.
std::string draw_board_as_text(const Game& game);

}  // namespace boardwright
