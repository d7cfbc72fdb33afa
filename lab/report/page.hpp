#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace boardwright {

// One self-contained HTML file, in which the script assets/`script` draws `data`. assets/data.d.ts has its shape.
std::string html_page(std::string_view title, std::string_view script, const nlohmann::ordered_json& data);

}  // namespace boardwright
