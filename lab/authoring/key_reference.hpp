#pragma once

#include <string>

namespace boardwright {

// A Markdown page that lists every key of every kind of config.
std::string key_reference();

}  // namespace boardwright
