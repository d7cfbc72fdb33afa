#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "core/support/json/node.hpp"

namespace boardwright {

// Shows `file` as it is written, and then each file that it extends, for as long as `goes_on` says so. Gives the
// built-in name that the walk came to, if any. It throws only for broken JSON: other mistakes are for the loader to
// report.
std::string walk_lineage(std::filesystem::path file, const std::function<bool(std::string_view name)>& is_built_in,
                         const std::function<bool(const std::filesystem::path& file, const Node& config)>& goes_on);

}  // namespace boardwright
