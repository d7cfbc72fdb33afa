#pragma once

#include <string>
#include <string_view>

#include "core/variant.hpp"
#include "frontends/console/language.hpp"

namespace boardwright::console {

// Notation, commands, the variant's rules and a glossary.
constexpr int help_page_count = 4;

// Pages count from 1.
std::string help_title(int page, Language language);
std::string help_page(int page, const Variant& variant, Language language);

// Fills lines of under 80 columns: the first starts with `lead`, and the others are indented as far.
std::string wrapped(const std::string& lead, std::string_view text);

}  // namespace boardwright::console
