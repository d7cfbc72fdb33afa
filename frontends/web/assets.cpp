#include "frontends/web/assets.hpp"

#include <algorithm>

#include "core/support/embedded.hpp"

namespace boardwright {

// The files of assets/, and those of the reports, of which the page imports some.
std::span<const EmbeddedFile> web_assets();
std::span<const EmbeddedFile> report_assets();

namespace web {

std::optional<Asset> find_asset(std::string_view path) {
    constexpr std::string_view report_folder = "/lab/report/assets/";
    const bool shared = path.starts_with(report_folder);
    const auto assets = shared ? report_assets() : web_assets();
    const std::string_view name = path == "/" ? "index.html" : path.substr(shared ? report_folder.size() : 1);
    const auto asset = std::ranges::find(assets, name, &EmbeddedFile::path);
    if (asset == assets.end() || (shared && name.ends_with(".html"))) return std::nullopt;
    return Asset{asset->text, name.ends_with(".js")    ? "text/javascript; charset=utf-8"
                              : name.ends_with(".css") ? "text/css; charset=utf-8"
                              : name.ends_with(".svg") ? "image/svg+xml"
                                                       : "text/html; charset=utf-8"};
}

}  // namespace web
}  // namespace boardwright
