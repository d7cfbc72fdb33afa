#pragma once

#include "evaluators/evaluation.hpp"
#include "evaluators/learned/weights.hpp"

// The weights of configs/weights. Each is decoded only when it is asked for. All these give null for none.
namespace boardwright::learned {

// Those that were made for these rules.
SharedWeights shipped_weights(const Variant& variant);
// Those of the most similar game from which something can be learned.
SharedWeights shipped_relative(const Variant& variant);
// Those that the default player uses: the variant's own, or a close relative's.
SharedWeights shipped_weights_to_play(const Variant& variant);
bool has_weights_to_play(const Variant& variant);

// The last, made ready for the game.
SharedWeights default_weights(const Game& game);

}  // namespace boardwright::learned
