// The default evaluator, which is one of two others.
#include "evaluators/evaluator.hpp"
#include "evaluators/learned/weights_file.hpp"

namespace boardwright {

EvaluatorEntry strongest_evaluator() {
    EvaluatorEntry entry{.description = "Learned where there are weights for the rules, and classic elsewhere.",
                         .takes_weights = true};
    Geometries::for_each([&]<class G>(G) {
        std::get<EvaluatorEntry::Make<G>>(entry.makers) = [](const Rules<G>& rules, const SharedWeights& given) {
            const SharedWeights weights = given ? given : learned::shipped_weights(rules.variant());
            return make_evaluator(weights ? "learned" : "classic", rules, weights);
        };
    });
    return entry;
}

}  // namespace boardwright
