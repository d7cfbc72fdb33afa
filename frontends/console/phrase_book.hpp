#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/variant.hpp"

// Danish for the English that the rules write about themselves.
namespace boardwright::console {

// A name that the book lacks is kept.
std::string danish_piece_name(std::string_view name);

// Phrase by phrase, the longest first. Numbers, squares, quotations and the variant's own names pass through; any
// other word that the book lacks gives nothing, since a sentence in two languages is worse than one in English.
std::optional<std::string> to_danish(std::string_view text, const Variant& variant);

}  // namespace boardwright::console
