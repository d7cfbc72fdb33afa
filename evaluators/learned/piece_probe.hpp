#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/game.hpp"
#include "evaluators/evaluation.hpp"

namespace boardwright::learned {

// What an evaluator thinks of one kind of piece, in hundredths of the classic evaluator's pawn.
struct PieceReport {
    Kind kind = 0;
    // What its side loses, on average, when one is taken off the board. None for a royal piece.
    std::optional<double> worth;
    // Whose men `squares` is about: White's, unless only Black has any.
    Side side = Side::White;
    // How much better than on average it stands on each square, rank after rank from a1. None where it never stood,
    // or where the square was taken in every position that was tried.
    std::vector<std::optional<double>> squares;
    Region visited{};
};

// Asks the learned evaluator about each man in the packed positions, by taking it away and by moving it about the
// squares that its kind has `visited`. Kinds that stand in none of the positions are left out.
std::vector<PieceReport> probe_pieces(const Game& game, const SharedWeights& weights,
                                      std::span<const char* const> packed, std::span<const Zone> visited);

}  // namespace boardwright::learned
