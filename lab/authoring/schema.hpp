#pragma once

#include <string>

#include "core/config/library.hpp"

// Descriptions of the config formats, made from the functions that read them.
namespace boardwright {

// The text of a JSON Schema, draft 7.
std::string config_schema(ConfigKind kind);

// A Markdown page that lists every key of every kind of config.
std::string key_reference();

}  // namespace boardwright
