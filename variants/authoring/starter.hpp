#pragma once

#include <string>

#include "core/support/json/node.hpp"
#include "core/variant.hpp"

namespace boardwright {

// The text of a variant file to start from. It extends `parent`, whose merged config and variant are given.
std::string starter_text(const std::string& name, const std::string& parent, const Node& config,
                         const Variant& variant);

// The same for a file that extends nothing, and so has every piece and rule in sight.
std::string spelt_out_starter_text(const std::string& name, const Node& config, const Variant& variant);

}  // namespace boardwright
