#pragma once

#include <string>
#include <string_view>

namespace boardwright::fairy {

// Fairy-Stockfish's Betza as we write it. Its 'e' is left out, since there it only marks the whole piece as able to
// take en passant. Throws InputError for whatever the two programs might read differently.
std::string translate_betza(std::string_view betza);

}  // namespace boardwright::fairy
