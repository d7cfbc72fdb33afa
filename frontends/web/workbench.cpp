#include "frontends/web/workbench.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/support/files.hpp"
#include "core/support/json/layout.hpp"
#include "core/support/json/parser.hpp"
#include "core/support/strings.hpp"
#include "variants/authoring/starter.hpp"
#include "variants/loader.hpp"
#include "variants/overrides.hpp"

namespace boardwright::web {
namespace {

constexpr const char* written_file = "variant.json";

bool is_built_in_variant(std::string_view name) {
    return std::ranges::count(built_in_names(ConfigKind::Variant), to_lower(name)) > 0;
}

// The "extends" of `config`, if following it would mean looking for a file.
const Node* parent_on_disk(const Node& config) {
    const Node* parent = config.find("extends");
    return parent != nullptr && parent->is(Node::Type::String) && !is_built_in_variant(parent->text) ? parent : nullptr;
}

}  // namespace

Node read_written_config(std::string_view text, Problems& problems, Node* inherited) {
    const Node written = parse_config(text, written_file, problems);
    if (const Node* parent = parent_on_disk(written)) {
        problems.add(*parent,
                     fmt::format("{} is not a built-in variant, and the workbench reads no files{}",
                                 quote(parent->text), suggestion(parent->text, built_in_names(ConfigKind::Variant))));
        problems.throw_if_any();
    }
    Node config = resolve_config(ConfigKind::Variant, written, problems);
    if (inherited != nullptr) {
        *inherited = {.type = Node::Type::Object};
        if (const Node* parent = written.find("extends")) inherited->children.push_back(*parent);
        *inherited = resolve_config(ConfigKind::Variant, *inherited, problems);
    }
    return config;
}

Game build_written_variant(Node& config, Problems& problems) {
    name_by_default(config, written_file);
    return build_variant(config, problems);
}

WrittenVariant read_written_variant(std::string_view text) {
    Problems problems;
    Node config = read_written_config(text, problems);
    Game game = build_written_variant(config, problems);
    return {std::move(config), std::move(game)};
}

VariantShelf::Entry given_variant(const std::string& reference, Game game) {
    game.reset(game.variant().setups.front().fen);
    std::string name = game.variant().name;
    if (!is_built_in_variant(reference) && is_built_in_variant(name)) name += " (file)";
    return {std::move(name), reference, std::move(game)};
}

std::string self_contained_text(const std::string& reference) {
    if (is_built_in_variant(reference)) return "";
    Problems problems;
    if (parse_variant_reference(reference).overrides.empty()) {
        std::string text = read_text_file(reference, max_config_bytes);
        if (parent_on_disk(parse_config(text, reference, problems)) == nullptr) return text;
    }
    return lay_out_json(nlohmann::ordered_json::parse(load_variant_config(reference, {}, problems).json()));
}

std::string workbench_starter(const VariantShelf::Entry& variant, const std::string& given_text) {
    if (!is_built_in_variant(variant.reference)) return given_text;
    Problems problems;
    return spelt_out_starter_text("my-" + variant.name, load_config(ConfigKind::Variant, variant.name, {}, problems),
                                  variant.game.variant());
}

}  // namespace boardwright::web
