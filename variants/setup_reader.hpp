#pragma once

#include <vector>

#include "variants/rule_options.hpp"

namespace boardwright {

// Reads the key "setups", and gives the place of each setup that it adds to the draft. If `board_is_known`, it also
// reads their FENs, for the holes and for where each kind of piece starts.
std::vector<Place> read_setups(Reader& reader, Draft& draft, bool board_is_known);

}  // namespace boardwright
