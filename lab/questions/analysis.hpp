#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "search/player_config.hpp"

// What a player makes of one position: by a search, and at a glance.
namespace boardwright {

// For a search outside a match: each limit that is given takes the place of the player's own of that kind, and with no
// limit at all it lasts a second.
Limits analysis_limits(Limits given, const PlayerConfig& player);
// Throws InputError if the game has no legal move.
void require_move_to_find(const Game& game);

// "+0.25" or "White wins in 3".
std::string value_text(const Line& line);

// `evaluator` is empty for a player that has none.
nlohmann::ordered_json analysis_json(const Game& game, const Analysis& analysis, const std::string& evaluator);
nlohmann::ordered_json evaluation_json(const Evaluation& evaluation, const std::string& evaluator);
nlohmann::ordered_json terms_json(const Evaluation& evaluation);

}  // namespace boardwright
