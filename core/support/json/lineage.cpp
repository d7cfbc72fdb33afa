#include "core/support/json/lineage.hpp"

#include "core/support/files.hpp"
#include "core/support/json/config_loader.hpp"
#include "core/support/json/parser.hpp"

namespace boardwright {

std::string walk_lineage(std::filesystem::path file, const std::function<bool(std::string_view name)>& is_built_in,
                         const std::function<bool(const std::filesystem::path& file, const Node& config)>& goes_on) {
    for (std::size_t depth = 0; depth < max_inheritance_depth; ++depth) {
        if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) break;
        Problems reported_by_the_loader;
        const Node config = parse_config(read_text_file(file, max_config_bytes), file.string(), reported_by_the_loader);
        const Node* parent = config.find("extends");
        if (!goes_on(file, config) || parent == nullptr) break;
        if (is_built_in(parent->text)) return parent->text;
        file = file.parent_path() / parent->text;
    }
    return "";
}

}  // namespace boardwright
