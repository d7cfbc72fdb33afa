#pragma once

#include <string_view>

#include "evaluators/formula/formula.hpp"

namespace boardwright {

// As load_formula, but mistakes in values go to `problems`. With any, the formula has only what could be read: it may
// be bound to a variant, but not played.
Formula load_formula_leniently(std::string_view reference, Problems& problems);

}  // namespace boardwright
