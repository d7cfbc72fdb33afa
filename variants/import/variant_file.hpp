#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

namespace boardwright::fairy {

// The text of a file for the variant `whole`, in few words. Given the config of a built-in `parent`, the file extends
// that and states only what differs.
std::string variant_file(nlohmann::ordered_json whole, const nlohmann::ordered_json* parent);

}  // namespace boardwright::fairy
