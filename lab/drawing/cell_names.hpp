#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "core/board/shape.hpp"

// Cells of the board as people point at them: by a name such as "e4", or in draughts by a number.
namespace boardwright {

std::optional<Square> parse_cell(const Shape& shape, std::string_view text);
// Two different cells: "g1f3" or "32-28".
std::optional<std::pair<Square, Square>> parse_arrow(const Shape& shape, std::string_view text);

}  // namespace boardwright
