#pragma once

#include "evaluators/evaluation.hpp"
#include "evaluators/learned/weights.hpp"

namespace boardwright::learned {

// The same weights with the pieces in the variant's order. Throws InputError if they were made for other rules.
SharedWeights adapt_weights(const SharedWeights& weights, const Variant& variant);

}  // namespace boardwright::learned
