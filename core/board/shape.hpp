#pragma once

#include <string>

#include "core/board/square_set.hpp"
#include "core/board/types.hpp"

namespace boardwright {

// Squares named by Square::index(), for use where no geometry is chosen yet.
using Region = SquareSet<words::Uint256>;

// A region for each side, such as where its pawns promote.
using Zone = BySide<Region>;

constexpr Zone everywhere{{Region::all(), Region::all()}};

// The board of a variant: a rectangle, less its holes.
struct Shape {
    int width = 8;
    int height = 8;
    Region holes{};

    bool encloses(Square square) const {
        return square.file >= 0 && square.file < width && square.rank >= 0 && square.rank < height;
    }
    bool has(Square square) const { return encloses(square) && !holes.has(square.index()); }
    // A rank counted from `side`'s edge; the conversion is its own inverse.
    int own_rank(Side side, int rank) const { return side == Side::White ? rank : height - 1 - rank; }

    Region squares() const { return rectangle({0, 0}, {width - 1, height - 1}); }
    Region rectangle(Square low, Square high) const;
    // The ranks from `first` through `last`, counted from each side's own edge.
    Zone own_ranks(int first, int last) const;
    // The same region as the other side sees it.
    Region mirrored(Region region) const;
    // In words, for explanations: "rank 8", "d1-f3", "a6, b8 or c9".
    std::string describe(Region region) const;
};

}  // namespace boardwright
