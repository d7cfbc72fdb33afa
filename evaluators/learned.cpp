// What training has made: a network, or in files of earlier formats, corrections to the classic evaluator.
#include <fmt/format.h>

#include "evaluators/learned/compatibility.hpp"
#include "evaluators/learned/corrections/corrected_classic.hpp"
#include "evaluators/learned/inheritance.hpp"
#include "evaluators/learned/network/network_evaluator.hpp"
#include "evaluators/learned/shipped.hpp"

namespace boardwright::learned {
namespace {

template <class G>
SharedWeights built_in_weights(const Rules<G>& rules) {
    const Variant& variant = rules.variant();
    const SharedWeights weights = shipped_weights_to_play(variant);
    if (!weights) {
        throw InputError(
            fmt::format("no learned weights are built in for the rules of {}; `train` makes a player with some",
                        quote(variant.name)));
    }
    return weights->key.opens(variant) ? weights : inherit_weights(*weights, rules);
}

template <class G>
std::unique_ptr<Evaluator<G>> make_learned(const Rules<G>& rules, const SharedWeights& given,
                                           const Adjustments& /*adjustments*/) {
    const SharedWeights weights = adapt_weights(given ? given : built_in_weights(rules), rules.variant());
    if (weights->network() != nullptr) return std::make_unique<NetworkEvaluator<G>>(rules, weights);
    if (!weights->is_trained()) return make_evaluator("classic", rules);
    return corrections::CorrectedClassicMaker<G>::make(rules, {weights, weights->corrections()});
}

}  // namespace
}  // namespace boardwright::learned

namespace boardwright {

EvaluatorEntry learned_evaluator() {
    EvaluatorEntry entry{.description = "A network that `train` has taught by self-play.", .takes_weights = true};
    Geometries::for_each(
        [&]<class G>(G) { std::get<EvaluatorEntry::Make<G>>(entry.makers) = learned::make_learned<G>; });
    return entry;
}

}  // namespace boardwright
