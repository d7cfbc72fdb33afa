#pragma once

#include <vector>

#include "core/board/compass.hpp"
#include "core/rules/rules.hpp"

namespace boardwright {

// Measures the chains of men in a game that is won by a connection.
template <class G>
class Chains {
public:
    using Set = typename G::Set;

    Chains(const Rules<G>& rules, const Aims::Connection& aim)
        : board_(rules.board()), compass_(rules.variant().shape, aim.by_corners) {
        const Shape& shape = rules.variant().shape;
        for (const Offset step : shape.neighbours(aim.by_corners)) shifts_.emplace_back(step, shape);
        for (const Zone& edge : aim.edges) edges_.push_back(G::sets_of(edge));
    }

    // 0 where all of a side's men are to be joined instead.
    int edge_count() const { return static_cast<int>(edges_.size()); }

    // The stones that a side needs to get from each of its edges to the next, all together.
    int distance(const Position<G>& position, Side side) const {
        const Set own = position.men(side);
        const Set empty = board_ - position.occupied();
        int sum = 0;
        for (std::size_t index = 0; index < edges_.size(); ++index)
            sum += two_distance(edges_[index][side], edges_[(index + 1) % edges_.size()][side], own, empty);
        return sum;
    }

    int groups(Set men) const {
        int count = 0;
        for (Set rest = men; rest.any(); rest -= compass_.group_of(rest.only_lowest(), rest)) ++count;
        return count;
    }

    // How far the men stand from their middle, beyond what so many must, times their number.
    static int spread(Set men) {
        const int count = men.count();
        Square sum;
        for (const Cell cell : men) sum = sum + Offset{G::square(cell).file, G::square(cell).rank};
        int total = 0;
        for (const Cell cell : men) {
            const Square square = G::square(cell);
            total += std::max(std::abs(count * square.file - sum.file), std::abs(count * square.rank - sum.rank));
        }
        return total - (count - 1 + std::max(count - 9, 0)) * count;
    }

private:
    static constexpr int cut_off = 3 * max_board_size;

    // The stones needed to get across, where the enemy blocks the best way at each: a cell is reached only once two of
    // its neighbours are. Where there is only one, it costs a stone more.
    int two_distance(Set start, Set goal, Set own, Set empty) const {
        Set chains = compass_.group_of(start, own);
        Set stones{};
        for (int distance = 0; distance < cut_off; ++distance) {
            if ((chains | stones).meets(goal)) return distance;
            Set twice = start | compass_.around(chains);
            Set once = twice;
            for (const Shift<G>& shift : shifts_) {
                const Set reached = shift(stones);
                twice |= once & reached;
                once |= reached;
            }
            Set next = (twice & empty) - stones;
            if (next.none()) {
                next = (once & empty) - stones;
                if (next.none()) break;
                ++distance;
            }
            stones |= next;
            chains |= compass_.group_of(compass_.around(next), own - chains);
        }
        return cut_off;
    }

    Set board_;
    Compass<G> compass_;
    std::vector<Shift<G>> shifts_;
    std::vector<BySide<Set>> edges_;
};

}  // namespace boardwright
