#pragma once

#include "frontends/web/views.hpp"

namespace boardwright::web {

// The request's "moves" after any "stroke": as Betza, part by part in words, and as marks on the squares around.
Json chart_view(const Json& request);

}  // namespace boardwright::web
