#pragma once

#include "support/support.hpp"

namespace boardwright::test {

std::string with_replaced(std::string_view text, std::string_view old, std::string_view fresh);

// The same text as editors and systems save it. Its only letter beyond ASCII may be "é".
std::vector<std::string> saved_forms(std::string_view text);

// Compiles the locale "de_DE", which has decimal commas, and gives the folder to name in LOCPATH.
std::string decimal_comma_locale(const Scratch& scratch);

}  // namespace boardwright::test
