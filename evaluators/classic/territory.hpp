#pragma once

#include "evaluators/open_ways.hpp"

namespace boardwright::classic {

// Where walls fill the board and the last to move wins, what counts is the cells that a side gets to first.
template <class G>
class Territory {
public:
    using Set = typename G::Set;

    explicit Territory(const Rules<G>& rules)
        : board_(rules.board()),
          ways_{{OpenWays<G>(rules.variant(), Side::White, KindSet().set()),
                 OpenWays<G>(rules.variant(), Side::Black, KindSet().set())}},
          rides_(ways_[Side::White].rides() || ways_[Side::Black].rides()) {}

    // White's lead. Early on, a rider's claim is easily cut off, so nearness by single steps counts too.
    int lead(const Position<G>& position) const {
        const int by_moves = race(position, Leg::unlimited);
        if (!rides_) return by_moves;
        const int open = 256 * (board_ - position.occupied()).count() / board_.count();
        const int share = std::max(open - 100, 0);
        return share == 0 ? by_moves : (by_moves * (256 - share) + race(position, 1) * share) / 256;
    }

private:
    int race(const Position<G>& position, int most_steps) const {
        const Set empty = board_ - position.occupied();
        BySide<Set> fronts{{position.men(Side::White), position.men(Side::Black)}};
        Set unclaimed = empty;
        int lead = 0;
        for (int worth = 32; (fronts[Side::White] | fronts[Side::Black]).any(); worth = std::max(worth - 4, 24)) {
            for (const Side side : both_sides)
                fronts[side] = ways_[side].from(fronts[side], empty, most_steps) & unclaimed;
            const Set shared = fronts[Side::White] & fronts[Side::Black];
            lead += worth * (fronts[Side::White].count() - fronts[Side::Black].count()) +
                    5 * shared.count() * sign_of(position.turn());
            unclaimed -= fronts[Side::White] | fronts[Side::Black];
        }
        return lead;
    }

    Set board_;
    BySide<OpenWays<G>> ways_;
    bool rides_;
};

}  // namespace boardwright::classic
