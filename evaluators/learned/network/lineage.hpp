#pragma once

#include <span>

#include "core/game.hpp"
#include "core/rules/rules.hpp"
#include "evaluators/learned/network/network.hpp"

// Networks that are made from nothing, or from another. `eval_scale` is the score that a logit of 1 stands for.
namespace boardwright::learned {

// The smallest for a variant.
template <class G>
struct ArchitectureFor {
    static Architecture rules(const Rules<G>& rules);
};
Architecture architecture_for(const Game& game);

// Makes the feature worth more to its side, and to the other too where the colours share their weights.
void add_value(Network& network, Feature feature, int value, int eval_scale);

// It knows only the values of the pieces, and its hidden units are drawn at random.
Network newborn(const Architecture& architecture, std::uint64_t character, int eval_scale);

// These score as `network` does, the first nearly so. `old_kinds` says what each kind was.
Network widened(const Network& network, int units, int eval_scale);
Network reordered(const Network& network, std::span<const int> old_kinds);

// For another game: each piece and square takes over what `parent` knows of the one that is most like it.
Network transplanted(const Network& parent, Architecture architecture, std::uint64_t character, int eval_scale);

}  // namespace boardwright::learned
