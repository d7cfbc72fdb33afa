#pragma once

#include "core/game.hpp"
#include "core/support/random.hpp"
#include "evaluators/learned/weights.hpp"

namespace boardwright::test {

// Weights of the usual size, in which every table has a say: as `train` makes them, and as earlier formats hold them.
learned::Weights random_network(const Game& game, Random& random);
learned::Weights random_corrections(const Game& game, Random& random);

}  // namespace boardwright::test
