#pragma once

#include <string>
#include <vector>

#include "frontends/console/reading.hpp"

// Words for the obstacles that the rules find to a move.
namespace boardwright::console {

// For readings that fit no legal move: the obstacle to the attempt that came nearest.
std::string why_illegal(const Game& game, Language language, const std::vector<Reading>& readings);

std::string why_not_castle(const Game& game, Language language, bool kingside);

}  // namespace boardwright::console
