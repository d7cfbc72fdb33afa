#include "lab/report/escapes.hpp"

#include <map>

#include <nlohmann/json.hpp>

#include "core/support/strings.hpp"

namespace boardwright {
namespace {

std::string with_escapes(std::string_view text, const std::map<char, std::string_view>& escapes) {
    std::string escaped;
    for (const char c : text) {
        const auto found = escapes.find(c);
        found == escapes.end() ? escaped += c : escaped += found->second;
    }
    return escaped;
}

}  // namespace

std::string html_text(std::string_view text) {
    return with_escapes(printable(text), {{'<', "&lt;"}, {'&', "&amp;"}});
}

std::string script_json(const nlohmann::ordered_json& data) {
    return with_escapes(data.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace),
                        {{'<', "\\u003c"}});
}

}  // namespace boardwright
