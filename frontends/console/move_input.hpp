#pragma once

#include <optional>
#include <string_view>

#include "core/game.hpp"
#include "frontends/console/language.hpp"

namespace boardwright::console {

// The one legal move that a person's text means, or nothing if it is not written like a move at all.
// Throws InputError with the candidates if it means several, and with the reason if it means none.
std::optional<Move> read_move(const Game& game, Language language, std::string_view text);

}  // namespace boardwright::console
