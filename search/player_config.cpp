#include "search/player_config.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/support/json/config_loader.hpp"
#include "core/support/random.hpp"
#include "core/support/strings.hpp"
#include "evaluators/evaluator.hpp"
#include "evaluators/formula/formula.hpp"
#include "evaluators/learned/weights_file.hpp"
#include "proof/tables/tablebase.hpp"
#include "search/limited_player.hpp"
#include "search/player_overrides.hpp"
#include "search/registry.hpp"

namespace boardwright {
namespace {

constexpr int player_format_version = 1;
constexpr std::int64_t most_nodes_stated = 1'000'000'000'000'000;

void read_own_limits(Reader& json, Limits& limits) {
    limits.depth = json.integer("depth", "The most plies to search.", {1, max_search_depth});
    limits.nodes = json.integer("nodes", "The most nodes to search for a move.", {1, most_nodes_stated});
    const auto time = json.integer("movetime_ms", "The most milliseconds to take for a move.", {1, 1'000'000'000});
    if (time) limits.movetime = Milliseconds(*time);
}

SharedWeights read_weights(Reader& json) {
    const auto name =
        json.text("weights", "A file that `train` wrote, for the learned evaluator; relative to this file.");
    if (!name) return nullptr;
    const Node& written = *json.node().find("weights");
    try {
        return learned::load_weights(folder_of(written) / *name);
    } catch (const InputError& error) {
        json.fail("weights", error.what());
        return nullptr;
    }
}

void read_evaluator(Reader& json, PlayerConfig& config, std::span<const AddedEvaluator> added) {
    const Node* written =
        json.value("evaluator", "What judges the positions: a built-in name, a file's path or the object itself.",
                   R"({"type": ["string", "object"]})");
    config.weights = read_weights(json);
    if (written == nullptr) return;
    const std::string name = written->is(Node::Type::String) ? to_lower(trim(written->text)) : "";
    const auto own = std::ranges::find(added, name, &AddedEvaluator::name);
    if (own != added.end()) config.added_evaluator = own->entry;
    try {
        if (own != added.end() || is_built_in_evaluator(name)) {
            config.evaluator = name;
        } else {
            config.adopt(read_formula(*written, added));
        }
    } catch (const InputError& error) {
        json.problems().add(*written, error);
    }
}

void read_search_settings(Reader& json, PlayerConfig& config) {
    const auto read = [&](auto& setting, std::string_view key, std::string_view help, Reader::Range range) {
        setting = json.integer(key, help, range).value_or(setting);
    };
    read(config.hash_mb, "hash_mb", "The modern search's hash table, in megabytes; 16 by default.", {1, 65'536});
    read(config.threads, "threads", "The modern search's threads; 1 by default.", {1, 256});
    read(config.multipv, "multipv", "How many best lines the modern search gives; 1 by default.", {1, 256});
    config.elo = json.integer("elo", "Holds the modern search down to about this strength.", {least_elo, most_elo});
    json.object("parameters", "The numbers of the modern search.", [&](Reader& numbers) {
        for (const auto& [name, member, least, most, help] : modern::all_parameters) {
            int& number = config.parameters.*member;
            number =
                numbers.integer(name, fmt::format("{} {} by default.", help, number), {least, most}).value_or(number);
        }
    });
    read(config.level, "level", "RcSkak's level, one less than its depth; 1 by default.", {1, 8});
    config.expert = json.flag("expert", "RcSkak pursues runs of checks; off by default.").value_or(false);
    read(config.node_ceiling, "node_ceiling",
         "Where a historic search gives up its depth; by default 10 million nodes, doubled for each ply past 4.",
         {1, most_nodes_stated});
}

std::shared_ptr<const proof::TableFolder> read_table_folder(Reader& json) {
    const auto name = json.text("tables", "A folder of endgame tables for the modern search; relative to this file.");
    if (!name) return nullptr;
    auto folder = std::make_shared<const proof::TableFolder>(folder_of(*json.node().find("tables")) / *name);
    try {
        folder->check();
    } catch (const InputError& error) {
        json.fail("tables", error.what());
    }
    return folder;
}

std::vector<ExternalEngine::Option> read_engine_options(Reader& json) {
    const Node* written =
        json.value("options", "An external engine's options, by name.",
                   R"({"type": "object", "additionalProperties": {"type": ["string", "number", "boolean", "null"]}})");
    if (written == nullptr) return {};
    if (!written->is(Node::Type::Object)) {
        json.fail("options", R"(must be an object, such as {"Hash": 64})");
        return {};
    }
    std::vector<ExternalEngine::Option> options;
    for (const Node& option : written->children) {
        if (option.is(Node::Type::Array) || option.is(Node::Type::Object)) {
            json.problems().add(option.place.problem("must be text, a number, true or false"));
        }
        options.push_back({option.key, option.text});
    }
    return options;
}

std::optional<ExternalEngine> read_engine(Reader& json) {
    const auto words = json.texts("command", "An external engine's program and arguments; no shell reads them.");
    const auto protocol = json.choice("protocol", "What an external engine speaks; uci by default.", {"uci", "xboard"});
    ExternalEngine engine{.protocol = static_cast<ExternalEngine::Protocol>(protocol.value_or(0)),
                          .options = read_engine_options(json)};
    const Node* command = json.node().find("command");
    if (command == nullptr) return std::nullopt;
    engine.folder = folder_of(*command);
    for (const Node* word : words.value_or(std::vector<const Node*>())) engine.command.push_back(word->text);
    if (words && (engine.command.empty() || trim(engine.command.front()).empty())) {
        json.fail("command", R"(must name a program, as in ["stockfish"])");
    }
    return engine;
}

// A setting that would be ignored is a mistake.
void refuse_unused(Reader& json, const std::vector<std::string>& used, const std::string& user) {
    static const std::vector<KeyDescription> keys = player_keys();
    const std::vector<std::string> common{"$schema", "extends", "format_version", "description", "name"};
    for (const KeyDescription& known : keys) {
        if (std::ranges::count(common, known.key) + std::ranges::count(used, known.key) > 0) continue;
        const Node* written = json.node().find(known.key);
        if (written == nullptr) continue;
        std::vector<std::string> others = used;
        std::erase(others, "search");
        json.fail(known.key, fmt::format("{} has no such setting; it takes {}{}", user,
                                         others.empty() ? "none" : join_prose(others, "and"),
                                         written->place.inherited_from.empty() ? "" : "; null removes this one"));
    }
}

void settle_search(Reader& json, PlayerConfig& config) {
    SearchEntry search = find_search(config.search);
    search.settings.emplace_back("search");
    refuse_unused(json, search.settings, fmt::format("the {} search", config.search));
    if (config.evaluator.empty()) config.evaluator = search.evaluator;
    if (config.weights && !config.evaluator.empty() && !config.evaluator_entry().takes_weights) {
        json.fail("weights", fmt::format(R"(the {} evaluator takes no weights; "learned" does)", config.evaluator));
    }
    if (search.settle != nullptr) search.settle(config, json);
}

std::string read_player_name(Reader& json, const std::optional<ExternalEngine>& engine) {
    const auto name = json.text("name", "What results and PGN call it; by default the file's name.");
    if (!name && engine && !engine->command.empty())
        return std::filesystem::path(engine->command[0]).filename().string();
    json.require("name", R"("my-player")");
    if (name && trim(*name).empty()) json.fail("name", "a player's name cannot be blank");
    return name.value_or("");
}

PlayerConfig read_player_object(Reader& json, std::span<const AddedEvaluator> added) {
    PlayerConfig config{.description = json.file_header(player_format_version)};
    const std::vector<std::string> searches = search_names();
    const auto search = json.choice("search", "How it looks ahead; modern by default.", searches);
    read_evaluator(json, config, added);
    read_search_settings(json, config);
    config.tables = read_table_folder(json);
    read_own_limits(json, config.limits);
    config.engine = read_engine(json);
    config.name = read_player_name(json, config.engine);
    if (json.describing()) return config;

    if (config.engine) {
        refuse_unused(json, {"command", "protocol", "options", "depth", "nodes", "movetime_ms"}, "an external engine");
    } else if (search || json.node().find("search") == nullptr) {
        config.search = search ? searches[*search] : default_search;
        settle_search(json, config);
    }
    return config;
}

PlayerConfig build_player(Node merged, Problems& problems, std::span<const AddedEvaluator> added) {
    PlayerConfig config;
    Reader::read(merged, problems, [&](Reader& json) { config = read_player_object(json, added); });
    for (const std::string_view key : {"name", "description", "$schema", "format_version"}) merged.erase(key);
    if (config.weights) merged.erase("weights");
    if (config.formula) merged.erase("evaluator");
    config.fingerprint = hash_text(merged.json());
    if (config.formula) config.fingerprint = derive_seed(config.fingerprint, config.formula->fingerprint());
    if (config.weights) config.fingerprint = derive_seed(config.fingerprint, learned::checksum_of(*config.weights));
    return config;
}

}  // namespace

EvaluatorEntry PlayerConfig::evaluator_entry() const {
    return formula ? formula_entry(*formula) : added_evaluator ? *added_evaluator : find_evaluator(evaluator);
}

Explainer PlayerConfig::explainer(const Game& game) const {
    return make_explainer(game, evaluator_entry(), weights);
}

void PlayerConfig::adopt(Formula own) {
    evaluator = own.label();
    added_evaluator = nullptr;
    fingerprint = derive_seed(fingerprint, own.fingerprint());
    formula = std::make_shared<const Formula>(std::move(own));
}

void PlayerConfig::use_tables(const std::filesystem::path& folder) {
    if (search != default_search)
        throw InputError(fmt::format("{} cannot use tables; the modern search can", quote(name)));
    tables = std::make_shared<const proof::TableFolder>(folder);
    tables->check();
    fingerprint = derive_seed(fingerprint, hash_text(folder.string()));
}

std::shared_ptr<const proof::Tablebase> PlayerConfig::tables_for(const Game& game) const {
    const auto found = tables ? tables->tables_for(game) : nullptr;
    return found && !found->empty() ? found : nullptr;
}

std::string PlayerConfig::evaluator_on(const Variant& variant) const {
    return added_evaluator || formula ? evaluator : resolve_evaluator(evaluator, variant, weights);
}

bool PlayerConfig::limits_itself() const {
    return limits.any();
}

Limits PlayerConfig::limits_in_match(const Limits& general) const {
    if (!limits_itself()) return general;
    Limits own = limits;
    if (general.movetime) own.movetime = std::min(*general.movetime, own.movetime.value_or(Milliseconds::max()));
    own.clock = general.clock;
    own.stop = general.stop;
    return own;
}

PlayerConfig load_player(std::string_view reference, const std::filesystem::path& folder,
                         std::span<const AddedEvaluator> added) {
    Problems problems;
    PlayerConfig config = build_player(load_player_config(reference, folder, {}, problems), problems, added);
    problems.throw_if_any();
    return config;
}

PlayerConfig load_player_with(std::string_view reference, std::string_view evaluator) {
    Problems problems;
    Node config = load_player_config(reference, {}, {}, problems);
    config.erase("evaluator");
    config.children.push_back({.type = Node::Type::String, .key = "evaluator", .text = std::string(evaluator)});
    PlayerConfig player = build_player(std::move(config), problems, {});
    problems.throw_if_any();
    return player;
}

std::optional<PlayerConfig> read_player(const Node& entry, Problems& problems, std::span<const AddedEvaluator> added) {
    // Its own list, so that a parent that fails to load does not throw the caller's problems.
    Problems own;
    try {
        if (!entry.is(Node::Type::String) && !entry.is(Node::Type::Object)) {
            throw InputError("a player is a built-in name, a file's path or an object");
        }
        PlayerConfig config = build_player(entry.is(Node::Type::String)
                                               ? load_player_config(entry.text, folder_of(entry), entry.place, own)
                                               : resolve_config(ConfigKind::Player, entry, own),
                                           own, added);
        own.throw_if_any();
        return config;
    } catch (const InputError& error) {
        problems.add(entry, error);
        return std::nullopt;
    }
}

std::vector<KeyDescription> player_keys() {
    return Reader::describe([](Reader& json) { read_player_object(json, {}); });
}

}  // namespace boardwright
