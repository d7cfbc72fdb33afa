#pragma once

#include "evaluators/classic/classic.hpp"
#include "evaluators/learned/corrections/layout.hpp"

namespace boardwright::learned::corrections {

template <class G>
using EvalInfo = typename classic::Classic<G>::EvalInfo;

// What is counted in a position, from the attacks that the classic evaluator has worked out. Each count has a weight
// of its own, so a third attacker may matter more than the first.
template <class G>
class CountFeatures {
public:
    using Set = typename G::Set;

    // Counting takes time, so it takes only the counters for whose tables `is_wanted(first_place)` holds.
    CountFeatures(const Rules<G>& rules, const Layout& layout, auto&& is_wanted) {
        const Variant& variant = rules.variant();
        for (const Side side : both_sides) {
            far_half_[side] = G::set_of(variant.shape.own_ranks(layout.height / 2, layout.height - 1)[side]);
            for (int plane = 0; plane < layout.planes(); ++plane) {
                const bool is_army = plane == layout.kinds;
                if (!is_army && !variant.pieces[plane].in_army[side]) continue;
                for (int which = 0; which < counters_per_plane; ++which) {
                    const int zone = is_army ? counters_per_plane + which : which;
                    const Counter counter{static_cast<Kind>(plane),
                                          static_cast<std::uint8_t>(zone),
                                          {layout.counter(side, false, plane, which),
                                           layout.counter(side, is_fleeting(zone), plane, which)}};
                    if (!std::ranges::any_of(counter.tables, is_wanted)) continue;
                    (is_army ? of_army_ : which < men_counters ? of_men_ : of_attacks_)[side].push_back(counter);
                }
            }
        }
    }

    // Calls `visit(place)` with the place of each count among the linear weights.
    template <Side Own>
    [[gnu::always_inline]] void for_each(const EvalInfo<G>& info, auto&& visit) const {
        const Zones zones = zones_of<Own>(info);
        const int moving = info.position.turn() == Own ? 1 : 0;
        const auto count = [&](const Counter& counter, Set cells) __attribute__((always_inline)) {
            visit(counter.tables[moving] + std::min((cells & zones[counter.zone]).count(), count_steps - 1));
        };
        for (const Counter& counter : of_men_[Own]) count(counter, info.position.men(counter.kind));
        for (const Counter& counter : of_attacks_[Own]) count(counter, info.sides[Own].attacked_by[counter.kind]);
        for (const Counter& counter : of_army_[Own]) count(counter, Set::all());
    }

private:
    using Zones = std::array<Set, 2 * counters_per_plane>;

    struct Counter {
        Kind kind;
        std::uint8_t zone;
        // By whether the side has the move.
        std::array<int, 2> tables;
    };

    static constexpr int men_counters = 6;

    // What a threat is worth depends on who has the move. Threats are the last three of every six zones.
    static constexpr bool is_fleeting(int zone) { return zone % 6 >= 3; }

    // Their order is part of the file format.
    template <Side Own>
    [[gnu::always_inline]] Zones zones_of(const EvalInfo<G>& info) const {
        const auto& own = info.sides[Own];
        const auto& enemy = info.sides[~Own];
        const Set men = info.position.men(Own);
        const Set foes = info.position.men(~Own);
        const Set pawns = info.pawns.pawns[Own];
        const Set stops = pawns.shifted(G::width * sign_of(Own));
        const Set besieged = own.attacks & enemy.king_ring;
        return {
            // For the men of a kind.
            men,
            men - own.attacks,
            men - info.pawns.files[Own],
            men & enemy.attacks,
            (men & enemy.attacks) - own.attacks,
            men & (info.pawns.attacks[~Own] | enemy.minor_attacks),
            // For what they attack.
            ~(enemy.attacks | men),
            far_half_[Own],
            own.king_ring,
            enemy.king_ring,
            foes,
            foes - info.pawns.pawns[~Own],
            // For the whole army.
            stops & (men | foes),
            pawns & (pawns.shifted(1) - Lines<G>::file(0)),
            pawns & info.pawns.attacks[Own],
            (stops & info.pawns.attacks[Own]) - (men | foes),
            (own.attacks & foes) - enemy.attacks,
            (own.attacked_by2 & foes) - enemy.attacked_by2,
            (own.attacks & far_half_[Own]) - enemy.attacks,
            own.attacks - men,
            own.king_ring & men,
            besieged,
            besieged - enemy.attacked_by2,
            (besieged & own.attacked_by2) - enemy.attacked_by2,
        };
    }

    BySide<std::vector<Counter>> of_men_;
    BySide<std::vector<Counter>> of_attacks_;
    BySide<std::vector<Counter>> of_army_;
    BySide<Set> far_half_{};
};

}  // namespace boardwright::learned::corrections
