#pragma once

#include "core/config/reader.hpp"
#include "core/variant.hpp"

namespace boardwright {

// Reads the key "pieces". Gives false if a letter is missing or wrong, so that setups cannot be read.
bool read_pieces(Reader& reader, Variant& variant);

}  // namespace boardwright
