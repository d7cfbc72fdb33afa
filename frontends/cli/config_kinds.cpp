#include "frontends/cli/config_kinds.hpp"

#include <algorithm>

#include "core/support/json/lineage.hpp"
#include "core/support/strings.hpp"
#include "evaluators/formula/formula.hpp"
#include "lab/play/tournament/tournament_file.hpp"
#include "search/player_config.hpp"
#include "variants/loader.hpp"

namespace boardwright {
namespace {

std::optional<ConfigKind> kind_of_built_in(std::string_view name) {
    for (const ConfigKind kind : all_config_kinds) {
        if (std::ranges::count(built_in_names(kind), to_lower(name)) > 0) return kind;
    }
    return is_built_in_evaluator(name) ? std::optional(ConfigKind::Evaluator) : std::nullopt;
}

std::optional<ConfigKind> kind_by_content(const Node& config) {
    const Node* schema = config.find("$schema");
    std::array<std::ptrdiff_t, all_config_kinds.size()> votes{};
    for (std::size_t i = 0; i < votes.size(); ++i) {
        const ConfigKind kind = all_config_kinds[i];
        if (schema != nullptr && schema->text.ends_with(std::string(kind_name(kind)) + ".schema.json")) return kind;
        votes[i] = std::ranges::count_if(format_of(kind).keys,
                                         [&](const KeyDescription& key) { return config.find(key.key) != nullptr; });
    }
    const auto most = std::ranges::max_element(votes);
    if (std::ranges::count(votes, *most) > 1) return std::nullopt;
    return all_config_kinds[most - votes.begin()];
}

}  // namespace

ConfigFormat format_of(ConfigKind kind) {
    if (kind == ConfigKind::Tournament) return {kind_name(kind), tournament_keys(), player_keys(), formula_keys()};
    if (kind == ConfigKind::Player) return {kind_name(kind), player_keys(), {}, formula_keys()};
    return {kind_name(kind), kind == ConfigKind::Variant ? variant_keys() : formula_keys()};
}

std::vector<ConfigFormat> all_config_formats() {
    std::vector<ConfigFormat> formats(all_config_kinds.size());
    std::ranges::transform(all_config_kinds, formats.begin(), format_of);
    return formats;
}

ConfigKind guess_kind(std::string_view reference) {
    std::optional<ConfigKind> kind = kind_of_built_in(reference);
    if (kind) return *kind;
    const std::string root = walk_lineage(
        reference, [](std::string_view name) { return kind_of_built_in(name).has_value(); },
        [&](const std::filesystem::path& file, const Node& config) {
            kind = kind_by_content(config);
            // Both may have "weights" and extend "turing".
            if (kind.value_or(ConfigKind::Player) == ConfigKind::Player && is_evaluator_file(file))
                kind = ConfigKind::Evaluator;
            return !kind;
        });
    return kind.value_or(kind_of_built_in(root).value_or(ConfigKind::Variant));
}

}  // namespace boardwright
