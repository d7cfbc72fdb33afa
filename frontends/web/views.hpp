#pragma once

#include <vector>

#include <nlohmann/json.hpp>

#include "core/support/error.hpp"
#include "search/player.hpp"

// What the page is told, in the forms of assets/api.d.ts.
namespace boardwright::web {

using Json = nlohmann::json;

// The men, the side to move, the steps made and those that may follow, the last move, checks and the result.
Json position_view(const Game& game, const Outcome& outcome);
// Of the best line, and of each.
Json analysis_view(const Game& game, const Analysis& analysis);
Json lines_view(const Game& game, const Analysis& analysis);
Json problems_view(const std::vector<Problem>& problems);

// The names of the setups from which the position of `game` can be drawn.
std::vector<std::string> setups_giving(const Game& game);
// The moves so far, in UCI.
std::vector<std::string> moves_in_uci(const Game& game);

}  // namespace boardwright::web
