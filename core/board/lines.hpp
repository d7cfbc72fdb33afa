#pragma once

#include <algorithm>
#include <array>

#include "core/board/geometry.hpp"

// AMD's first two Zen generations have PEXT, but run it as slow microcode.
#if defined(__BMI2__) && !defined(__znver1__) && !defined(__znver2__)
#include <immintrin.h>
#define BOARDWRIGHT_USE_PEXT
#endif

namespace boardwright {

// Ranks, files and diagonals. They run over the whole geometry, so callers mask them to the board in use.
// Up to 8x8, what is reached along a line is looked up by the line's occupancy; on wider boards, where such tables
// would outgrow the cache, it is computed.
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
    [[gnu::always_inline]] static Set straight_landings(Cell cell, Set occupied) {
        return land(cell, 0, occupied) | land(cell, 1, occupied);
    }
    [[gnu::always_inline]] static Set diagonal_landings(Cell cell, Set occupied) {
        return land(cell, 2, occupied) | land(cell, 3, occupied);
    }

    // The cells strictly between two on one line; none if they share no line.
    [[gnu::always_inline]] static Set between(Cell one, Cell other) {
        const Star& low = tables.stars[std::min(one, other)];
        const Star& high = tables.stars[std::max(one, other)];
        return (low.above[0] & high.below[0]) | (low.above[1] & high.below[1]) | (low.above[2] & high.below[2]) |
               (low.above[3] & high.below[3]);
    }

    // The up to eight cells that touch `cell`.
    static Set around(Cell cell) { return tables.around[cell]; }
    static Set file(int file) { return tables.files[file]; }
    // The colour of a1.
    static Set dark() { return tables.dark; }

private:
    // A line's two end cells block nothing. Its other cells are gathered by one multiplication, whose partial
    // products stay apart as long as the cells lie at least as far apart as they are many.
    static constexpr int index_bits = std::max({G::width, G::height, 3}) - 2;
    static constexpr bool looks_up = G::cells <= 64 && index_bits <= 6 && index_bits < G::width;
    static constexpr std::array<int, 4> strides{1, G::width, G::width + 1, G::width - 1};

    // The four lines through a cell, each split into its lower and higher cells.
    struct alignas(32) Star {
        std::array<Set, 4> below;
        std::array<Set, 4> above;
    };

    struct Tables {
        std::array<Star, G::cells> stars;
        std::array<Set, G::cells> around;
        std::array<Set, G::width> files;
        Set dark;
    };

    struct Gather {
        std::uint64_t inner_cells;
        std::uint64_t multiplier;
    };

    struct alignas(64) Lookups {
        static constexpr int cells = looks_up ? G::cells : 1;
        using ByOccupancy = std::array<std::array<Set, looks_up ? 1 << index_bits : 1>, 4>;

        std::array<std::array<Gather, 4>, cells> gathers;
        std::array<ByOccupancy, cells> slides;
        std::array<ByOccupancy, cells> landings;

        Lookups() noexcept;
    };

    [[gnu::always_inline]] static std::uint64_t index(const Gather& gather, Set occupied) {
#ifdef BOARDWRIGHT_USE_PEXT
        return _pext_u64(occupied.digest(), gather.inner_cells);
#else
        return (occupied.digest() & gather.inner_cells) * gather.multiplier >> (64 - index_bits);
#endif
    }

    [[gnu::always_inline]] static Set slide(Cell cell, int line, Set occupied) {
        if constexpr (looks_up) return lookups.slides[cell][line][index(lookups.gathers[cell][line], occupied)];
        return compute_slide(cell, line, occupied);
    }

    [[gnu::always_inline]] static Set land(Cell cell, int line, Set occupied) {
        if constexpr (looks_up) return lookups.landings[cell][line][index(lookups.gathers[cell][line], occupied)];
        return compute_landings(cell, line, occupied);
    }

    [[gnu::always_inline]] static Set compute_slide(Cell cell, int line, Set occupied) {
        const Set below = tables.stars[cell].below[line];
        const Set above = tables.stars[cell].above[line];
        return Set::spanning(below & occupied, above & occupied) & (below | above);
    }

    static Set compute_landings(Cell cell, int line, Set occupied) {
        const Set below = tables.stars[cell].below[line];
        const Set above = tables.stars[cell].above[line];
        return ((above & occupied).only_lowest().shifted(strides[line]) & above) |
               ((below & occupied).only_highest().shifted(-strides[line]) & below);
    }

    static constexpr Tables compute_tables();
    static const Tables tables;
    static const Lookups lookups;
};

BOARDWRIGHT_INSTANTIATED(Lines);

}  // namespace boardwright
