#pragma once

#include <string>

#include "variants/rule_options.hpp"

namespace boardwright {

// A setup of `before` as one of `after`, which may have another size, other pieces and other rules. Each army keeps to
// its edge, and royal pieces are the last to go. A FEN that needs no change, or cannot be read, comes back as it is.
std::string refit_setup(const std::string& fen, const Draft& before, const Draft& after);

}  // namespace boardwright
