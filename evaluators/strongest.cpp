// The default evaluator, which is one of two others.
#include "core/support/strings.hpp"
#include "evaluators/evaluator.hpp"
#include "evaluators/learned/shipped.hpp"

namespace boardwright {

std::string resolve_evaluator(std::string_view evaluator, const Variant& variant, const SharedWeights& weights) {
    if (!is_built_in_evaluator(evaluator)) return std::string(evaluator);
    std::string name = to_lower(evaluator);
    if (name != "strongest" && name != "learned") return name;
    if (weights) return weights->is_trained() ? "learned" : "classic";
    return name == "learned" || learned::has_weights_to_play(variant) ? "learned" : "classic";
}

EvaluatorEntry strongest_evaluator() {
    EvaluatorEntry entry{
        .description = "Learned where there are weights for the rules or a close relative, and classic elsewhere.",
        .takes_weights = true};
    Geometries::for_each([&]<class G>(G) {
        std::get<EvaluatorEntry::Make<G>>(entry.makers) = [](const Rules<G>& rules, const SharedWeights& given,
                                                             const Adjustments& /*adjustments*/) {
            return make_evaluator(given || learned::has_weights_to_play(rules.variant()) ? "learned" : "classic", rules,
                                  given);
        };
    });
    return entry;
}

}  // namespace boardwright
