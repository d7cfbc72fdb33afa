#pragma once

#include <string_view>

#include "core/notation/pgn_reader.hpp"
#include "frontends/web/game_clock.hpp"
#include "frontends/web/views.hpp"

namespace boardwright::web {

struct PastedPgn {
    PgnGame first;
    bool has_more = false;
};

// Throws InputError if `text` has no game.
PastedPgn read_pasted_pgn(std::string_view text);

// What the page keeps of a pasted game, which has been replayed in `game`.
std::string source_text(const PgnGame& record, const Game& game);

// The PGN, the players and the result of `game`. It is `source` as long as it has just those moves, and keeps the
// tags of an unfinished `source` that it goes on with.
Json score_sheet_view(const Game& game, const std::string& source, const std::string& white, const std::string& black,
                      const GameClock& clock);

}  // namespace boardwright::web
