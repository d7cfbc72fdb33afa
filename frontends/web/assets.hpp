#pragma once

#include <optional>
#include <string_view>

namespace boardwright::web {

// A file of the page, as the build has embedded it.
struct Asset {
    std::string_view text;
    const char* media_type = "";
};

// `path` is as the page asks for it, such as "/main.js" or "/lab/report/assets/dom.js".
std::optional<Asset> find_asset(std::string_view path);

}  // namespace boardwright::web
