#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

// Without a "<", users' text can neither end its element nor open a comment.
namespace boardwright {

// For between two tags.
std::string html_text(std::string_view text);
// For inside a <script>.
std::string script_json(const nlohmann::ordered_json& data);

}  // namespace boardwright
