#pragma once

#include "core/game_state.hpp"
#include "evaluators/classic/aim_progress.hpp"
#include "evaluators/learned/network/kinship.hpp"
#include "evaluators/learned/network/lineage.hpp"
#include "evaluators/learned/weights.hpp"

namespace boardwright::learned {

// For a network that has never had a goal to run for: what the classic evaluator gives for being near one.
template <class G>
void teach_goals(Network& network, const Rules<G>& rules, int eval_scale) {
    const Architecture& architecture = network.architecture;
    const classic::AimProgress<G> aims(rules, classic::tuned_worths, classic::census_of(rules.variant()));
    for (const Side side : std::span(both_sides).first(architecture.banks())) {
        for (int kind = 0; kind < architecture.kinds(); ++kind) {
            for (const Cell cell : rules.board()) {
                add_value(network, {side, kind, architecture.number_of(G::square(cell))},
                          aims.nearness(Man(side, kind), cell), eval_scale);
            }
        }
    }
}

// The network of another game, made over for these rules.
template <class G>
SharedWeights inherit_weights(const Weights& parent, const Rules<G>& rules) {
    const Variant& variant = rules.variant();
    Network heir =
        transplanted(*parent.network(), ArchitectureFor<G>::rules(rules), character_of(variant), parent.eval_scale);
    if (has_goals(heir.character) && !has_goals(parent.network()->character))
        teach_goals(heir, rules, parent.eval_scale);
    return std::make_shared<const Weights>(Weights::of(variant, std::move(heir), parent.eval_scale));
}

inline SharedWeights inherit_weights(const Weights& parent, const Game& game) {
    return visit_geometry<SharedWeights>(
        game, [&]<class G>(const GameOn<G>& state) { return inherit_weights(parent, state.rules()); });
}

}  // namespace boardwright::learned
