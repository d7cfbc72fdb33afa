#pragma once

#include "evaluators/classic/classic.hpp"
#include "evaluators/learned/layout.hpp"

namespace boardwright::learned {

template <class G>
using Survey = typename classic::Classic<G>::Survey;

// What is counted in a position, from the attacks that the classic evaluator has worked out. Each count has a weight
// of its own, so a third attacker may matter more than the first.
template <class G>
class Measures {
public:
    using Set = typename G::Set;

    // Counting takes time, so it takes only the measures for whose tables `is_wanted(first_place)` holds.
    Measures(const Rules<G>& rules, const Layout& layout, auto&& is_wanted) {
        const Variant& variant = rules.variant();
        for (const Side side : both_sides) {
            far_half_[side] = G::set_of(variant.shape.own_ranks(layout.height / 2, layout.height - 1)[side]);
            for (int plane = 0; plane < layout.planes(); ++plane) {
                const bool is_army = plane == layout.kinds;
                if (!is_army && !variant.pieces[plane].in_army[side]) continue;
                for (int which = 0; which < measure_count; ++which) {
                    const int zone = is_army ? measure_count + which : which;
                    const Measure measure{static_cast<Kind>(plane),
                                          static_cast<std::uint8_t>(zone),
                                          {layout.measure(side, false, plane, which),
                                           layout.measure(side, is_fleeting(zone), plane, which)}};
                    if (!std::ranges::any_of(measure.tables, is_wanted)) continue;
                    (is_army ? of_army_ : which < men_measures ? of_men_ : of_attacks_)[side].push_back(measure);
                }
            }
        }
    }

    // Calls `visit(place)` with the place of each count among the linear weights.
    template <Side Own>
    [[gnu::always_inline]] void for_each(const Survey<G>& survey, auto&& visit) const {
        const Zones zones = zones_of<Own>(survey);
        const int moving = survey.position.turn() == Own ? 1 : 0;
        const auto count = [&](const Measure& measure, Set cells) __attribute__((always_inline)) {
            visit(measure.tables[moving] + std::min((cells & zones[measure.zone]).count(), count_steps - 1));
        };
        for (const Measure& measure : of_men_[Own]) count(measure, survey.position.men(measure.kind));
        for (const Measure& measure : of_attacks_[Own]) count(measure, survey.armies[Own].attacks_by[measure.kind]);
        for (const Measure& measure : of_army_[Own]) count(measure, Set::all());
    }

private:
    using Zones = std::array<Set, 2 * measure_count>;

    struct Measure {
        Kind kind;
        std::uint8_t zone;
        // By whether the side has the move.
        std::array<int, 2> tables;
    };

    static constexpr int men_measures = 6;

    // What a threat is worth depends on who has the move. Threats are the last three of every six zones.
    static constexpr bool is_fleeting(int zone) { return zone % 6 >= 3; }

    // Their order is part of the file format.
    template <Side Own>
    [[gnu::always_inline]] Zones zones_of(const Survey<G>& survey) const {
        const auto& own = survey.armies[Own];
        const auto& enemy = survey.armies[~Own];
        const Set men = survey.position.men(Own);
        const Set foes = survey.position.men(~Own);
        const Set pawns = survey.pawns.pawns[Own];
        const Set stops = pawns.shifted(G::width * sign_of(Own));
        const Set besieged = own.attacks & enemy.king_ring;
        return {
            // For the men of a kind.
            men,
            men - own.attacks,
            men - survey.pawns.files[Own],
            men & enemy.attacks,
            (men & enemy.attacks) - own.attacks,
            men & (survey.pawns.attacks[~Own] | enemy.minor_attacks),
            // For what they attack.
            ~(enemy.attacks | men),
            far_half_[Own],
            own.king_ring,
            enemy.king_ring,
            foes,
            foes - survey.pawns.pawns[~Own],
            // For the whole army.
            stops & (men | foes),
            pawns & (pawns.shifted(1) - Lines<G>::file(0)),
            pawns & survey.pawns.attacks[Own],
            (stops & survey.pawns.attacks[Own]) - (men | foes),
            (own.attacks & foes) - enemy.attacks,
            (own.attacks_twice & foes) - enemy.attacks_twice,
            (own.attacks & far_half_[Own]) - enemy.attacks,
            own.attacks - men,
            own.king_ring & men,
            besieged,
            besieged - enemy.attacks_twice,
            (besieged & own.attacks_twice) - enemy.attacks_twice,
        };
    }

    BySide<std::vector<Measure>> of_men_;
    BySide<std::vector<Measure>> of_attacks_;
    BySide<std::vector<Measure>> of_army_;
    BySide<Set> far_half_{};
};

}  // namespace boardwright::learned
