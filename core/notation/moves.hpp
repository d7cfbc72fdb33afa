#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/game.hpp"

namespace boardwright {

// SAN writes no letter for this piece, as for a chess pawn.
bool goes_unnamed(const Piece& piece);

// "e2e4", "e7e8q", "b2h8+", "P@e4", or "0000" for a pass.
std::string to_uci(const Variant& variant, const Move& move);

// "Nbd2", "exd8=Q+", "O-O", "N@f3", or "--" for a pass. The move is tried on `game` and taken back.
std::string to_san(Game& game, const Move& move);

// The SAN of each move of a line that starts in the game's present position.
std::vector<std::string> to_san(Game game, const std::vector<Move>& line);

// Reads UCI or SAN, forgivingly. Throws InputError, with the cause, unless the text fits exactly one legal move.
Move parse_move(const Game& game, std::string_view text);

// Plays moves parted by spaces; move numbers such as "1." may stand between them.
void play_moves(Game& game, std::string_view text);

}  // namespace boardwright
