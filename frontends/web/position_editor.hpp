#pragma once

#include "frontends/web/views.hpp"

namespace boardwright::web {

// Makes the request's "change" to its "fen", which need not be a legal position of `game`'s variant. The answer has
// the new diagram, the castling rights that it could have, and what the rules hold against it.
Json edit_position(Game game, const Json& request);

// The same for a setup of the variant in the request's "text", which need have no sound setup yet. An empty "fen" is an
// empty board.
Json edit_setup(const Json& request);

}  // namespace boardwright::web
