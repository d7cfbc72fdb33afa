#include "core/board/lines.hpp"

#include "core/movement/route.hpp"

namespace boardwright {

template <class G>
constexpr typename Lines<G>::Tables Lines<G>::compute_tables() {
    constexpr std::array<Offset, 4> upward{{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}};
    Tables result{};
    // Each ray is its neighbour's plus that neighbour, so lower rays are built upward and higher ones downward.
    for (Cell low = 0; low < G::cells; ++low) {
        const Cell high = G::cells - 1 - low;
        for (int line = 0; line < 4; ++line) {
            if (const Square next = G::square(low) + upward[line].seen_by(Side::Black); G::encloses(next)) {
                result.stars[low].below[line] = result.stars[G::cell(next)].below[line] | Set::of(G::cell(next));
                result.around[low] |= Set::of(G::cell(next));
            }
            if (const Square next = G::square(high) + upward[line]; G::encloses(next)) {
                result.stars[high].above[line] = result.stars[G::cell(next)].above[line] | Set::of(G::cell(next));
                result.around[high] |= Set::of(G::cell(next));
            }
        }
        const Square square = G::square(low);
        result.files[square.file] |= Set::of(low);
        if ((square.file + square.rank) % 2 == 0) result.dark |= Set::of(low);
    }
    return result;
}

template <class G>
constinit const typename Lines<G>::Tables Lines<G>::tables = compute_tables();

template <class G>
Lines<G>::Lookups::Lookups() noexcept : gathers{}, slides{}, landings{} {
    for (Cell cell = 0; looks_up && cell < G::cells; ++cell) {
        for (int line = 0; line < 4; ++line) {
            const Set whole = tables.stars[cell].below[line] | Set::of(cell) | tables.stars[cell].above[line];
            const Set inner = whole - whole.only_lowest() - whole.only_highest();
            Gather& gather = gathers[cell][line];
            gather.inner_cells = inner.digest();
            int bit = 64 - index_bits;
            for (const Cell member : inner) gather.multiplier |= std::uint64_t{1} << (bit++ - member);

            for (int pattern = 0; pattern < 1 << inner.count(); ++pattern) {
                Set occupied{};
                int place = 0;
                for (const Cell member : inner) occupied |= Set::of(member).only_if((pattern >> place++ & 1) != 0);
                slides[cell][line][index(gather, occupied)] = compute_slide(cell, line, occupied);
                landings[cell][line][index(gather, occupied)] = compute_landings(cell, line, occupied);
            }
        }
    }
}

template <class G>
const typename Lines<G>::Lookups Lines<G>::lookups;

BOARDWRIGHT_INSTANTIATE(Lines);

}  // namespace boardwright
