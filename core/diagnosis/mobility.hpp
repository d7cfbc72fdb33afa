#pragma once

#include "core/game.hpp"

namespace boardwright {

// The squares from which such a man has some move, if the other men stand just right.
Region squares_with_a_move(const Game& game, Man man);

}  // namespace boardwright
