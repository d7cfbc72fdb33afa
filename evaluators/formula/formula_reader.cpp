#include "evaluators/formula/formula_reader.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/notation/zones.hpp"
#include "core/support/json/lineage.hpp"
#include "core/support/strings.hpp"
#include "evaluators/evaluator.hpp"

namespace boardwright {
namespace {

constexpr std::string_view numbers_schema =
    R"({"title": "numbers by name", "type": "object", "additionalProperties": {"type": ["number", "null"]}})";
constexpr std::string_view tables_schema = R"({"title": "tables by piece", "type": "object", "additionalProperties":
    {"type": ["array", "null"], "items": {"type": "array", "items": {"type": "number"}}}})";

std::span<const Node> members_of(Reader& json, std::string_view key, std::string_view help, std::string_view schema) {
    const Node* found = json.value(key, help, schema);
    if (found == nullptr) return {};
    if (found->is(Node::Type::Object)) return found->children;
    json.fail(key, "must be an object, in braces");
    return {};
}

double number_at(const Node& node, double least, double most, Problems& problems) {
    const auto number = node.is(Node::Type::Number) ? parse_number(node.text) : std::nullopt;
    if (number && *number >= least && *number <= most) return *number;
    problems.add(node, fmt::format("must be a number from {} to {}, but is {}", least, most,
                                   node.is(Node::Type::String) ? "the text " + quote(node.text)
                                                               : printable(node.json().substr(0, 40))));
    return 0;
}

std::vector<Formula::Number> read_numbers(Reader& json, std::string_view key, std::string_view help) {
    std::vector<Formula::Number> numbers;
    for (const Node& member : members_of(json, key, help, numbers_schema)) {
        numbers.push_back({to_lower(member.key),
                           number_at(member, -Formula::largest, Formula::largest, json.problems()), member.place});
    }
    return numbers;
}

void read_constants(Reader& json, Formula& formula) {
    const std::string_view help = "Numbers in the formula of turing, turochamp or rcskak, in its own units.";
    for (const Node& member : members_of(json, "constants", help, numbers_schema)) {
        const std::span<const Constant> known = formula.known_constants();
        const std::string name = to_lower(member.key);
        const auto constant = std::ranges::find(known, name, &Constant::name);
        if (known.empty()) {
            return json.fail("constants",
                             R"(only turing, turochamp and rcskak have constants; "weights" scales any term)");
        }
        if (constant == known.end()) {
            std::vector<std::string> names;
            for (const Constant& each : known) names.emplace_back(each.name);
            json.problems().add(member,
                                fmt::format("{} has no such constant{}", formula.base, suggestion(name, names)));
            continue;
        }
        const double value = number_at(member, constant->least, constant->most, json.problems());
        if (constant->is_whole && value != std::floor(value)) json.problems().add(member, "must be a whole number");
        formula.constants.push_back({name, value, member.place});
    }
}

Formula::Table read_table(const Node& written, Problems& problems) {
    Formula::Table table{.name = to_lower(written.key), .place = written.place};
    const auto is_list = [](const Node& node) { return node.is(Node::Type::Array) && !node.children.empty(); };
    if (!is_list(written) || !std::ranges::all_of(written.children, is_list)) {
        problems.add(written, "must be a list of rows, each a list of numbers, with White's far rank first");
        return table;
    }
    for (const Node& row : written.children) {
        if (const std::size_t width = written.children.front().children.size(); row.children.size() != width) {
            problems.add(row, fmt::format("this row has {} numbers, but the first has {}", row.children.size(), width));
        }
        table.rows.emplace_back();
        for (const Node& entry : row.children)
            table.rows.back().push_back(number_at(entry, -Formula::largest, Formula::largest, problems));
    }
    return table;
}

std::vector<Formula::Table> read_tables(Reader& json, std::string_view key, std::string_view help) {
    std::vector<Formula::Table> tables;
    for (const Node& member : members_of(json, key, help, tables_schema))
        tables.push_back(read_table(member, json.problems()));
    return tables;
}

Formula::AddedTerm read_term(Reader& json) {
    std::vector<std::string> names;
    names.reserve(measures.size());
    for (const MeasureInfo& measure : measures) names.emplace_back(measure.name);
    Formula::AddedTerm term{.name = to_lower(json.node().key), .place = json.node().place};
    if (const auto chosen = json.choice("counts", "What it counts; by default what its name says.", names)) {
        term.measure = static_cast<Measure>(*chosen);
    } else if (const auto named = std::ranges::find(names, term.name); named != names.end()) {
        term.measure = static_cast<Measure>(named - names.begin());
    } else if (json.node().find("counts") == nullptr) {
        json.fail("counts", R"(nothing of this name can be counted, and no "counts" says what is meant)" +
                                suggestion(term.name, names));
    }
    term.worth = json.number("worth", "Pawns for each thing counted.", -Formula::largest, Formula::largest).value_or(0);
    json.require("worth", "0.1");
    if (json.texts("pieces", "The pieces that it is about.")) term.pieces = *json.node().find("pieces");
    // The largest board shows what is wrong on any.
    if (read_zone(json, "zone", "The squares that count.", {max_board_size, max_board_size}))
        term.zone = *json.node().find("zone");
    term.phase = static_cast<Formula::Phase>(
        json.choice("phase", "Whether it fades out or in as officers go.", {"always", "opening", "endgame"})
            .value_or(0));
    const auto is_plain = [](char c) { return is_lower(c) || is_digit(c) || c == '_' || c == '-'; };
    if (term.name.empty() || !std::ranges::all_of(term.name, is_plain))
        json.problems().add(json.node(), "a term's name is made of letters, digits, - and _");
    return term;
}

// A search could tell no lead from another with such values.
bool looks_like_centipawns(const std::vector<Formula::Number>& values) {
    const auto is_within = [](double bound) {
        return [=](const Formula::Number& number) { return std::abs(number.value) < bound; };
    };
    const auto is_small = [&](const Formula::Number& number) { return number.value != 0 && is_within(10)(number); };
    return !std::ranges::all_of(values, is_within(100)) && std::ranges::none_of(values, is_small);
}

Formula read_formula_object(Reader& json, std::span<const AddedEvaluator> added) {
    Formula formula{.description = json.file_header(Formula::format_version)};
    formula.name = json.text("name", "What results call it; by default the file's name.").value_or("");
    if (const Node* base = json.node().find("extends")) formula.base = base->text;
    if (const auto own = std::ranges::find(added, formula.base, &AddedEvaluator::name); own != added.end())
        formula.added_base = own->entry;
    if (json.node().find("name") != nullptr && trim(formula.name).empty()) json.fail("name", "cannot be blank");
    if (formula.name.empty()) formula.name = formula.base.empty() ? "custom" : "custom " + formula.base;

    formula.values = read_numbers(json, "values", "What each piece is worth, in pawns.");
    if (looks_like_centipawns(formula.values))
        json.fail("values", "are in pawns, and these look like hundredths: write 3.2 for 320");
    formula.squares =
        read_tables(json, "squares", "Pawns for a piece on each square, White's far rank first; mirrored for Black.");
    formula.endgame_squares =
        read_tables(json, "endgame_squares", "Tables that take over from `squares` as officers leave the board.");
    formula.weights = read_numbers(json, "weights", "Multiplies a term, by the name that `eval` prints; 0 is off.");
    read_constants(json, formula);
    json.named_objects("terms", "Terms to add, each White's count less Black's.",
                       [&](Reader& term) { formula.terms.push_back(read_term(term)); }, {.key = "worth"});
    if (formula.terms.size() > Formula::most_terms)
        json.fail("terms", fmt::format("there may be at most {}", Formula::most_terms));
    formula.skips_missing_pieces =
        json.flag("skip_missing_pieces", "Passes over pieces that a variant lacks, instead of refusing it.")
            .value_or(false);
    return formula;
}

std::vector<std::string> base_names(std::span<const AddedEvaluator> added) {
    std::vector<std::string> names = compiled_evaluator_names();
    for (const AddedEvaluator& evaluator : added) names.push_back(evaluator.name);
    return names;
}

Formula build_formula(const Node& merged, Problems& problems, std::span<const AddedEvaluator> added) {
    Formula formula;
    Reader::read(merged, problems, [&](Reader& json) { formula = read_formula_object(json, added); });
    problems.throw_if_any();
    return formula;
}

}  // namespace

Formula load_formula(std::string_view reference, const std::filesystem::path& folder,
                     std::span<const AddedEvaluator> added) {
    Problems problems;
    return build_formula(load_config(ConfigKind::Evaluator, reference, folder, problems, base_names(added)), problems,
                         added);
}

Formula load_formula_leniently(std::string_view reference, Problems& problems) {
    const Node merged = load_config(ConfigKind::Evaluator, reference, {}, problems, base_names({}));
    Formula formula;
    Reader::read(merged, problems, [&](Reader& json) { formula = read_formula_object(json, {}); });
    for (std::vector<Formula::Table>* tables : {&formula.squares, &formula.endgame_squares})
        std::erase_if(*tables, [](const Formula::Table& table) { return table.rows.empty(); });
    return formula;
}

Formula read_formula(const Node& entry, std::span<const AddedEvaluator> added) {
    if (entry.is(Node::Type::String)) return load_formula(entry.text, folder_of(entry), added);
    if (!entry.is(Node::Type::Object)) throw InputError("an evaluator is a built-in name, a file's path or an object");
    Problems problems;
    return build_formula(resolve_config(ConfigKind::Evaluator, entry, problems, base_names(added)), problems, added);
}

bool is_evaluator_file(const std::filesystem::path& path) {
    static const std::vector<KeyDescription> keys = formula_keys();
    const auto is_player = [](std::string_view name) {
        return std::ranges::count(built_in_names(ConfigKind::Player), to_lower(name)) > 0;
    };
    bool has_telling_key = false;
    const std::string root = walk_lineage(
        path, [&](std::string_view name) { return is_player(name) || is_built_in_evaluator(name); },
        [&](const std::filesystem::path& /*file*/, const Node& config) {
            if (config.find("evaluator") != nullptr || config.find("search") != nullptr) return false;
            // A player's "weights" is a path.
            has_telling_key = std::ranges::any_of(keys, [&](const KeyDescription& key) {
                const Node* written = config.find(key.key);
                return written != nullptr && written->is(Node::Type::Object);
            });
            return !has_telling_key;
        });
    return has_telling_key || (!root.empty() && !is_player(root));
}

std::vector<KeyDescription> formula_keys() {
    return Reader::describe([](Reader& json) { read_formula_object(json, {}); });
}

}  // namespace boardwright
