#include "frontends/library/configs.hpp"

#include <fmt/format.h>

#include "core/support/json/parser.hpp"
#include "core/support/strings.hpp"
#include "lab/system/cores.hpp"
#include "variants/loader.hpp"

namespace boardwright::api {
namespace {

bool is_json_text(std::string_view given) {
    return trim(given).starts_with('{') && trim(given).ends_with('}');
}

void forget_lines(Node& node) {
    node.place.line = 0;
    for (Node& child : node.children) forget_lines(child);
}

Node resolve_text(ConfigKind kind, std::string_view json, Problems& problems) {
    return resolve_config(kind, parse_text(json, std::string(kind_name(kind)), problems), problems);
}

}  // namespace

Node parse_text(std::string_view json, const std::string& name, Problems& problems) {
    if (json.size() > max_config_bytes) {
        throw InputError(
            Problem{.file = name, .message = fmt::format("is larger than the limit of {} bytes", max_config_bytes)});
    }
    Node node = parse_config(json, name, problems);
    // A program's JSON is often one line, whose number says nothing.
    if (json.find('\n') == std::string_view::npos) forget_lines(node);
    return node;
}

void read_settings(std::string_view json, const std::string& call, const Reader::Read& read) {
    Problems problems;
    Reader::read(parse_text(json, call, problems), problems, [&](Reader& settings) {
        settings.call_keys("setting");
        read(settings);
    });
    problems.throw_if_any();
}

Limits read_limits(Reader& settings) {
    Limits limits;
    limits.depth = settings.integer("depth", "", {1, max_search_depth});
    limits.nodes = settings.integer("nodes", "", {1, 1'000'000'000'000'000});
    if (const auto time = settings.integer("movetime_ms", "", {1, 1'000'000'000}))
        limits.movetime = Milliseconds(*time);
    return limits;
}

std::optional<std::int64_t> read_concurrency(Reader& settings) {
    return settings.integer("concurrency", "", {1, max_concurrency});
}

void name_player(Node& entry) {
    if (entry.is(Node::Type::Object) && entry.find("command") == nullptr) name_by_default(entry, "custom");
}

std::optional<PlayerConfig> read_player_at(Reader& settings, std::string_view key, const Additions& additions) {
    const Node* written = settings.value(key, "", "");
    if (written == nullptr) return std::nullopt;
    Node entry = *written;
    name_player(entry);
    return read_player(entry, settings.problems(), additions.evaluators);
}

Game variant_from(std::string_view given, const Additions& additions) {
    if (!is_json_text(given)) return load_variant(given, {}, additions.rules);
    Problems problems;
    Node config = resolve_text(ConfigKind::Variant, given, problems);
    name_by_default(config, "custom");
    return build_variant(config, problems, additions.rules);
}

PlayerConfig player_from(std::string_view given, const Additions& additions) {
    if (!is_json_text(given)) return load_player(given, {}, additions.evaluators);
    Problems problems;
    Node entry = parse_text(given, "player", problems);
    name_player(entry);
    const std::optional<PlayerConfig> player = read_player(entry, problems, additions.evaluators);
    problems.throw_if_any();
    return *player;
}

Node tournament_from(std::string_view given, Problems& problems) {
    return is_json_text(given) ? resolve_text(ConfigKind::Tournament, given, problems)
                               : load_config(ConfigKind::Tournament, given, {}, problems);
}

}  // namespace boardwright::api
