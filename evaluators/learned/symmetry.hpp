#pragma once

#include "core/variant.hpp"

namespace boardwright::learned {

// The symmetries that let one weight serve several situations. They need only hold nearly: castling is ignored.
struct Symmetry {
    // Left and right are alike.
    bool mirror = false;
    // Black plays the same game as White.
    bool colours = false;

    bool operator==(const Symmetry&) const = default;
};

Symmetry find_symmetry(const Variant& variant);

}  // namespace boardwright::learned
