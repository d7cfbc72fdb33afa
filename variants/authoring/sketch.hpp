#pragma once

#include <optional>

#include "variants/rule_options.hpp"

namespace boardwright {

// What can be read of a config that may have mistakes: enough to draw its board and pieces, and to read and write its
// FENs, but not to play. None if the board or the pieces' letters are wrong.
std::optional<Draft> sketch_variant(const Node& config);

}  // namespace boardwright
