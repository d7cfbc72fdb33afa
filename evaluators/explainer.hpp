#pragma once

#include <functional>
#include <string_view>

#include "evaluators/evaluation.hpp"

namespace boardwright {

// evaluate() for many positions of copies of `game`, with the evaluator built once. It is for one thread at a time.
using Explainer = std::function<Evaluation(const Game&)>;
Explainer make_explainer(const Game& game, std::string_view evaluator, const SharedWeights& weights = {});

}  // namespace boardwright
