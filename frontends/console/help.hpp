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

}  // namespace boardwright::console
