#pragma once

#include <string_view>

#include "core/notation/pgn_reader.hpp"

namespace boardwright::web {

struct PastedPgn {
    PgnGame first;
    bool has_more = false;
};

// Throws InputError if `text` has no game.
PastedPgn read_pasted_pgn(std::string_view text);

}  // namespace boardwright::web
