#pragma once

#include <vector>

#include "core/board/compass.hpp"
#include "core/rules/rules.hpp"

namespace boardwright {

// Where a set of one side's men can go in one quiet move, all at once, by the leaps and rides of some kinds.
template <class G>
class OpenWays {
public:
    using Set = typename G::Set;

    OpenWays() = default;
    OpenWays(const Variant& variant, Side side, KindSet kinds) {
        std::vector<Leg> legs;
        for (int kind = 0; kind < variant.kind_count(); ++kind) {
            for (const Route& route : variant.pieces[kind].routes) {
                if (!kinds[kind] || !variant.pieces[kind].in_army[side] || !route.moves || route.legs.size() > 1)
                    continue;
                if (std::ranges::count(legs, route.legs.front()) == 0) legs.push_back(route.legs.front());
            }
        }
        for (const Leg& leg : legs) ways_.push_back({{leg.step.seen_by(side), variant.shape}, leg.range});
    }

    bool rides() const {
        return std::ranges::any_of(ways_, [](const Way& way) { return way.range > 1; });
    }

    Set from(Set men, Set empty, int most_steps = Leg::unlimited) const {
        Set reached{};
        for (const Way& way : ways_) {
            Set front = men;
            for (int steps = std::min(way.range, most_steps); steps > 0 && front.any(); --steps) {
                front = way.shift(front) & empty;
                reached |= front;
            }
        }
        return reached;
    }

private:
    struct Way {
        Shift<G> shift;
        int range;
    };

    std::vector<Way> ways_;
};

}  // namespace boardwright
