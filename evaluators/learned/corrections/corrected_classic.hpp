#pragma once

#include "evaluators/evaluator.hpp"
#include "evaluators/learned/corrections/corrections.hpp"

namespace boardwright::learned::corrections {

// The classic evaluator with its terms rescaled, tables added, and perhaps a small network.
template <class G>
struct CorrectedClassicMaker {
    static std::unique_ptr<Evaluator<G>> make(const Rules<G>& rules, std::shared_ptr<const Corrections> weights);
};

}  // namespace boardwright::learned::corrections
