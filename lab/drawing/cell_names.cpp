#include "lab/drawing/cell_names.hpp"

#include <algorithm>

#include "core/support/strings.hpp"

namespace boardwright {
namespace {

std::optional<Square> take_cell(const Shape& shape, std::string_view& text) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    if (digits == 0) {
        const std::optional<Square> square = shape.take_square(text);
        return square && shape.has(*square) ? square : std::nullopt;
    }
    const std::int64_t number = parse_integer(text.substr(0, digits)).value_or(0);
    text.remove_prefix(digits);
    return number >= 1 && number <= std::ssize(shape.numbered) ? std::optional(shape.numbered[number - 1])
                                                               : std::nullopt;
}

}  // namespace

std::optional<Square> parse_cell(const Shape& shape, std::string_view text) {
    std::string_view rest = trim(text);
    const std::optional<Square> square = take_cell(shape, rest);
    return rest.empty() ? square : std::nullopt;
}

std::optional<std::pair<Square, Square>> parse_arrow(const Shape& shape, std::string_view text) {
    std::string_view rest = trim(text);
    const std::optional<Square> from = take_cell(shape, rest);
    if (rest.starts_with('-')) rest.remove_prefix(1);
    const std::optional<Square> to = take_cell(shape, rest);
    if (!from || !to || from == to || !rest.empty()) return std::nullopt;
    return std::pair(*from, *to);
}

}  // namespace boardwright
