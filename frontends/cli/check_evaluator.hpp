#pragma once

#include <span>

#include "evaluators/formula/formula.hpp"
#include "variants/authoring/check.hpp"

namespace boardwright {

// Tries a formula on each of the `given` variants, or with none, looks for a built-in one that it fits. Adds a sentence
// to the summary. Throws InputError, which also has the `problems` of reading it.
void check_formula(const Formula& formula, std::span<const Game> given, CheckedFile& checked, Problems problems = {});

}  // namespace boardwright
