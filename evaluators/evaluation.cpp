#include "evaluators/evaluation.hpp"

#include "core/game_state.hpp"
#include "evaluators/evaluator.hpp"
#include "evaluators/explainer.hpp"

namespace boardwright {

Evaluation evaluate(const Game& game, std::string_view evaluator, const SharedWeights& weights) {
    return make_explainer(game, evaluator, weights)(game);
}

Explainer make_explainer(const Game& game, std::string_view evaluator, const SharedWeights& weights) {
    return visit_geometry<Explainer>(game, [&]<class G>(const GameOn<G>& state) {
        const std::shared_ptr<Evaluator<G>> judge = make_evaluator(evaluator, state.rules(), weights);
        return [rules = state.shared_rules(), judge](const Game& copy) {
            return judge->explain(on_geometry<G>(copy).position());
        };
    });
}

}  // namespace boardwright
