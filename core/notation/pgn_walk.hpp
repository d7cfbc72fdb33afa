#pragma once

#include <functional>
#include <optional>

#include "core/notation/pgn_reader.hpp"

namespace boardwright {

// For a token that is a move, the second is that move.
using TokenVisitor = std::function<void(const PgnGame::Token&, const std::optional<Move>&)>;

// Goes through the record's movetext on `game`, into each variation and out again. `visit` sees each token while the
// game stands before it. Throws as replay_pgn() does.
void walk_movetext(const PgnGame& record, Game& game, const TokenVisitor& visit);

}  // namespace boardwright
