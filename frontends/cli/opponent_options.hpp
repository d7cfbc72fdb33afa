#pragma once

#include "frontends/cli/command.hpp"

namespace boardwright::cli {

// --player and --evaluator, for a page that offers several opponents.
Options opponent_options();
// A reference to each, for load_player().
std::vector<std::string> read_opponents(const Arguments& arguments);

}  // namespace boardwright::cli
