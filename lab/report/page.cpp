#include "lab/report/page.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>
#include <utility>

#include "core/support/embedded.hpp"
#include "core/support/strings.hpp"
#include "lab/report/escapes.hpp"

namespace boardwright {

// The files of assets/.
std::span<const EmbeddedFile> report_assets();

namespace {

std::string_view asset_text(std::string_view name) {
    const std::span<const EmbeddedFile> assets = report_assets();
    const auto found = std::ranges::find(assets, name, &EmbeddedFile::path);
    if (found == assets.end()) throw std::logic_error("no report asset is called " + std::string(name));
    return found->text;
}

// A page that is one file cannot import, so each line `import {...} from "./NAME";` gives way to that module's text.
std::string bundle_module(std::string_view name, std::set<std::string_view>& included) {
    if (!included.insert(name).second) return "";
    std::string script;
    bool in_import = false;
    for (const std::string_view line : split(asset_text(name), '\n')) {
        in_import = in_import || line.starts_with("import ");
        if (in_import && !line.ends_with(';')) continue;
        if (std::exchange(in_import, false)) {
            const std::size_t start = line.rfind('/') + 1;
            script += bundle_module(line.substr(start, line.rfind('"') - start), included);
        } else {
            script.append(line) += '\n';
        }
    }
    return script;
}

// In one pass, so that no part is searched for slots.
std::string fill_slots(std::string_view form, const std::map<std::string_view, std::string>& parts) {
    std::string page;
    for (std::size_t open = form.find("{{"); open != std::string_view::npos; open = form.find("{{")) {
        const std::size_t close = form.find("}}", open);
        page.append(form.substr(0, open)).append(parts.at(form.substr(open + 2, close - open - 2)));
        form.remove_prefix(close + 2);
    }
    return page.append(form);
}

}  // namespace

std::string html_page(std::string_view title, std::string_view script, const nlohmann::ordered_json& data) {
    std::set<std::string_view> included;
    std::string style;
    for (const char* sheet : {"theme.css", "board.css", "page.css", "replay.css", "rules.css"})
        style += asset_text(sheet);
    return fill_slots(asset_text("page.html"), {{"title", html_text(title)},
                                                {"style", style},
                                                {"data", script_json(data)},
                                                {"script", bundle_module(script, included)}});
}

}  // namespace boardwright
