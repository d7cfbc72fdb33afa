#pragma once

#include <string>

#include "core/config/library.hpp"

namespace boardwright {

// The text of a JSON Schema, draft 7, made from the function that reads such a config.
std::string config_schema(ConfigKind kind);

}  // namespace boardwright
