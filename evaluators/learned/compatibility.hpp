#pragma once

#include "evaluators/evaluation.hpp"
#include "evaluators/learned/weights.hpp"

namespace boardwright::learned {

// The same weights with the pieces in the variant's order. Throws InputError if they were made for other rules.
SharedWeights adapt_weights(const SharedWeights& weights, const Variant& variant);

// What the network of another game comes to in this one. `architecture` is the variant's own.
SharedWeights inherit_weights(const Weights& parent, const Variant& variant, const Architecture& architecture);

}  // namespace boardwright::learned
