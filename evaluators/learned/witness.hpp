#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "evaluators/evaluation.hpp"

namespace boardwright::learned {

// Hears of a packed position, and of its score from White's view.
using Witness = std::function<void(std::string_view position, int score)>;

// The learned evaluator, which also shows `witness` one of `every` so many positions that a search asks it about.
std::shared_ptr<const EvaluatorEntry> witnessed_evaluator(int every, const Witness& witness);

}  // namespace boardwright::learned
