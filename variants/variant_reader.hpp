#pragma once

#include <span>
#include <vector>

#include "variants/identity/identity.hpp"

namespace boardwright {

struct VariantReading {
    // The board and the pieces' letters are sound, so that setups could be read.
    bool has_board = false;
    std::vector<Place> setup_places;
    std::vector<RuleReading> rules;
};

// False if either has a mistake that keeps setups from being read.
bool read_board_and_pieces(Reader& reader, Draft& draft);

// Reads all keys of a variant into the draft. No setup is tried by the rules yet.
VariantReading read_variant(Reader& reader, Draft& draft, std::span<const NamedRule> known);

}  // namespace boardwright
