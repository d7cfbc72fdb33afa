#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/variant.hpp"

namespace boardwright {

constexpr std::string_view diagram_legend =
    "@ the piece: * moves or captures, o only moves, x only captures, + only sometimes, # a piece to hop over";

// Whether it has moves, and not just those of a piece of orthodox chess.
bool is_unusual(const Piece& piece);

// Where the piece, drawn as @, can go with its owner at the bottom: rows of text, the farthest first. A piece that
// hops is drawn a second time alongside, with men to hop over. There are no rows if no move would fit.
std::vector<std::string> draw_piece_moves(const Shape& shape, const Piece& piece);

}  // namespace boardwright
