#pragma once

#include <algorithm>
#include <array>

#include "core/board/geometry.hpp"

namespace boardwright {

// Ranks, files and diagonals. They run over the whole geometry, so callers mask them to the board in use.
template <class G>
class Lines {
public:
    using Set = typename G::Set;

    // What a rook, and a bishop, reaches: up to and including the first occupied cell each way.
    [[gnu::always_inline]] static Set straight(Cell cell, Set occupied) {
        return slide(cell, 0, occupied) | slide(cell, 1, occupied);
    }
    [[gnu::always_inline]] static Set diagonal(Cell cell, Set occupied) {
        return slide(cell, 2, occupied) | slide(cell, 3, occupied);
    }

    static Set along_rank(Cell cell, Set occupied) { return slide(cell, 0, occupied); }

    // The cells just behind the first occupied one each way, where a grasshopper lands.
    static Set straight_landings(Cell cell, Set occupied) { return land(cell, 0, occupied) | land(cell, 1, occupied); }
    static Set diagonal_landings(Cell cell, Set occupied) { return land(cell, 2, occupied) | land(cell, 3, occupied); }

    // The cells strictly between two on one line; none if they share no line.
    static Set between(Cell one, Cell other) {
        const Star& low = tables.stars[std::min(one, other)];
        const Star& high = tables.stars[std::max(one, other)];
        return (low.above[0] & high.below[0]) | (low.above[1] & high.below[1]) | (low.above[2] & high.below[2]) |
               (low.above[3] & high.below[3]);
    }

    // The up to eight cells that touch `cell`.
    static Set around(Cell cell) { return tables.around[cell]; }
    static Set file(int file) { return tables.files[file]; }
    static Set rank(int rank) { return tables.ranks[rank]; }
    // The colour of a1.
    static Set dark() { return tables.dark; }

private:
    // The four lines through a cell, each split into its lower and higher cells.
    struct alignas(32) Star {
        std::array<Set, 4> below;
        std::array<Set, 4> above;
    };

    struct Tables {
        std::array<Star, G::cells> stars;
        std::array<Set, G::cells> around;
        std::array<Set, G::width> files;
        std::array<Set, G::height> ranks;
        Set dark;
    };

    [[gnu::always_inline]] static Set slide(Cell cell, int line, Set occupied) {
        const Set below = tables.stars[cell].below[line];
        const Set above = tables.stars[cell].above[line];
        return Set::spanning(below & occupied, above & occupied) & (below | above);
    }

    [[gnu::always_inline]] static Set land(Cell cell, int line, Set occupied) {
        constexpr std::array<int, 4> strides{1, G::width, G::width + 1, G::width - 1};
        const Set below = tables.stars[cell].below[line];
        const Set above = tables.stars[cell].above[line];
        const Set hurdles_above = (above & occupied).only_lowest().shifted(strides[line]);
        const Set hurdles_below = (below & occupied).only_highest().shifted(-strides[line]);
        return (hurdles_above & above) | (hurdles_below & below);
    }

    static constexpr Tables compute_tables();
    static const Tables tables;
};

BOARDWRIGHT_INSTANTIATED(Lines);

}  // namespace boardwright
