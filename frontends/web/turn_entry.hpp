#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/game.hpp"

// A turn as the page enters it, a step at a time. Steps that leave nothing to choose are made for the user, and are
// not among those that the page names.
namespace boardwright::web {

// A move that the page has kept. One that came from PGN may be a null move where the rules have no pass; gives
// whether it is. Throws InputError.
bool play_recorded(Game& game, const std::string& uci);

// Each is in UCI. Throws InputError unless they are legal, and of one turn.
void enter_steps(Game& game, const std::vector<std::string>& steps);
// Goes on with the turn by typed text, which may leave it unfinished. Throws InputError.
void enter_text(Game& game, std::string_view text);
// What enter_steps() needs to get as far with the turn as `game` has.
std::vector<std::string> entered_steps(const Game& game);

}  // namespace boardwright::web
