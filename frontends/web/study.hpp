#pragma once

#include <string>
#include <vector>

#include "core/notation/pgn_reader.hpp"
#include "frontends/web/views.hpp"

// Lines of play that branch. The page keeps them as a list of [parent, move in UCI]: a parent comes before its
// children, -1 stands for the first position, and a position's first child is its main line.
namespace boardwright::web {

// The main line of `record` and all its variations; empty if it has none of those.
Json variations_view(const PgnGame& record, Game rules);

// The SAN of each move of `tree`, and all of it as PGN. `start` is at the first position. The tags are those of
// `game_pgn`, and so are the comments of the moves that both have. Throws InputError for a tree that is not sound.
Json study_view(const Game& start, const Json& tree, const std::string& game_pgn);

}  // namespace boardwright::web
