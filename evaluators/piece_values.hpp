#pragma once

#include <array>
#include <vector>

#include "core/variant.hpp"

namespace boardwright {

// What an evaluator gives for the orthodox pieces, in its whole units.
struct ValueScale {
    int pawn;
    int knight;
    int bishop;
    int rook;
    int queen;
};

using PieceValues = std::array<int, max_kinds>;

// The mean number of squares that a piece reaches on an 8x8 board that is three tenths full, averaged over moving
// and capturing. Zones and first moves play no part.
double mean_reach(const std::vector<Route>& routes);

// A royal piece is worth 0, and any other its stated value. Failing that a pawn is a pawn, and an officer is placed
// among the orthodox ones by its reach.
PieceValues piece_values(const Variant& variant, const ValueScale& scale);

}  // namespace boardwright
