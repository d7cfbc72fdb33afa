#pragma once

#include <algorithm>
#include <vector>

#include "search/modern/tactics.hpp"

namespace boardwright::modern {

// What the side to move has to fear.
template <class G>
struct Threats {
    typename G::Set attacked{};
    // By kind: where such a man could be taken by a lesser one.
    std::array<typename G::Set, max_kinds> by_lesser{};
};

// It finds none where exchanges cannot be judged by the men's values.
template <class G>
class ThreatFinder {
public:
    ThreatFinder(const Rules<G>& rules, const Tactics<G>& tactics) {
        // Less than this is an even trade.
        constexpr int least_gain = 50;
        if (!tactics.uses_see()) return;
        for (const Side side : both_sides) {
            for (const Gait<G>& gait : rules.movement().gaits(~side))
                ladders_[side].push_back({tactics.value(gait.kind) + least_gain, &gait, true});
            for (const Gait<G>& gait : rules.movement().gaits(side))
                ladders_[side].push_back({tactics.value(gait.kind), &gait, false});
            std::ranges::stable_sort(ladders_[side], {}, &Rung::value);
        }
    }

    void find(const Position<G>& position, Threats<G>& threats) const {
        const Side side = position.turn();
        typename G::Set attacked{};
        for (const Rung& rung : ladders_[side]) {
            if (rung.is_enemy) {
                attacked |= rung.gait->attacks(rung.gait->men(position, ~side), position.occupied());
            } else {
                threats.by_lesser[rung.gait->kind] = attacked;
            }
        }
        threats.attacked = attacked;
    }

private:
    struct Rung {
        int value;
        const Gait<G>* gait;
        bool is_enemy;
    };

    // By the side to move: both sides' gaits, the cheapest first.
    BySide<std::vector<Rung>> ladders_;
};

}  // namespace boardwright::modern
