#include "evaluators/evaluation.hpp"

#include "core/game_state.hpp"
#include "evaluators/evaluator.hpp"

namespace boardwright {

Evaluation evaluate(const Game& game, std::string_view evaluator) {
    return visit_geometry<Evaluation>(
        game, [&](const auto& state) { return make_evaluator(evaluator, state.rules())->explain(state.position()); });
}

}  // namespace boardwright
