#pragma once

#include <string_view>

#include "frontends/web/views.hpp"

// What the workbench is told of a variant that is being written, in the forms of assets/api.d.ts.
namespace boardwright::web {

Json variant_schema_view();

// Its mistakes, and as much of it as can be drawn. It plays no game, and so is quick.
Json outline_view(std::string_view text, std::size_t setup);

// The request's "fens", which belong to the config "before", as setups of the config "after".
Json refitted_setups_view(const Json& request);

}  // namespace boardwright::web
