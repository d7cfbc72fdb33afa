#pragma once

#include "core/game.hpp"
#include "frontends/cli/command.hpp"
#include "search/player.hpp"

// Groups of flags that several commands take.
namespace boardwright::cli {

// --variant, --setup, --fen and --moves.
Options position_options();
Game read_position(const Arguments& arguments);

// --depth, --nodes and --movetime.
Options limit_options();
Limits read_limits(const Arguments& arguments);

}  // namespace boardwright::cli
