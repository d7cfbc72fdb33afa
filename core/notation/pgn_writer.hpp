#pragma once

#include <string>
#include <vector>

#include "core/game.hpp"
#include "core/notation/pgn_tags.hpp"

namespace boardwright {

// What a PGN game says besides its moves. Any text is safe in it.
struct PgnNotes {
    // The seven standard tags come first, with "?" for those left out. Result, Variant, SetUp and FEN are the
    // writer's own: the last three are left out where a reader's default, orthodox chess, is right.
    PgnTags tags;
    Result result = Result::Ongoing;
    // The comment after each move. It may be shorter than the game, and an empty one is not written.
    std::vector<std::string> comments;
    // Stands before the result, such as "White mates".
    std::string closing_comment;
};

// The moves of `game` in PGN's export format, ending in a blank line.
std::string to_pgn(const Game& game, const PgnNotes& notes);

}  // namespace boardwright
