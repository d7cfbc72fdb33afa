#include "variants/variant_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/notation/pdn.hpp"
#include "core/rules/rule.hpp"
#include "core/support/strings.hpp"
#include "variants/board_reader.hpp"
#include "variants/one_sided.hpp"
#include "variants/pieces.hpp"
#include "variants/setup_reader.hpp"

namespace boardwright {
namespace {

constexpr int variant_format_version = 1;

void read_rule(Reader& json, const NamedRule& rule, Draft& draft, std::vector<RuleReading>& readings) {
    readings.push_back({rule, draft, json.node()});
    auto& modules = draft.variant.rules;
    const std::size_t problems_before = json.problems().count();
    const std::size_t modules_before = modules.size();
    json.call_keys("option");
    RuleOptions options(json, draft);
    rule.entry.read(options);
    // The setups are still checked, but not by a module that is half set up.
    if (json.problems().count() > problems_before) modules.resize(modules_before);
    for (std::size_t index = modules_before; draft.sides != for_both(true) && index < modules.size(); ++index) {
        RuleMaker maker = *modules[index];
        maker.sides = draft.sides;
        modules[index] = std::make_shared<const RuleMaker>(std::move(maker));
    }
}

void read_for_each_side(const OptionsBySide& options, const NamedRule& rule, Draft& draft, Problems& problems,
                        std::vector<RuleReading>& readings) {
    BySide<std::size_t> first_sentence{};
    draft.has_one_sided_rules = true;
    for (const Side side : both_sides) {
        first_sentence[side] = draft.variant.explanations.size();
        draft.sides = {{side == Side::White, side == Side::Black}};
        if (const auto& own = options[side]) {
            Reader::read(*own, problems, [&](Reader& json) { read_rule(json, rule, draft, readings); });
        } else if (rule.entry.on_by_default) {
            readings.push_back({rule, draft});
        }
    }
    draft.sides = for_both(true);
    explain_by_side(draft.variant, first_sentence[Side::White], first_sentence[Side::Black]);
}

void read_written_rule(Reader& json, const NamedRule& rule, Draft& draft, std::vector<RuleReading>& readings) {
    const auto by_side = split_by_side(json.node(), rule.entry, draft.variant, json.problems());
    if (by_side) {
        for (const Node& option : json.node().children) json.value(option.key, "", "");
        if (rule.entry.is_shared)
            return json.problems().add(json.node(),
                                       "this rule is about the game as a whole, and cannot differ between the sides");
        read_for_each_side(*by_side, rule, draft, json.problems(), readings);
    } else {
        read_rule(json, rule, draft, readings);
    }
    draft.rules_on.emplace_back(rule.name);
}

// An author may know a rule by the game that has it, which its description names after "as in": Circe for rebirth.
void point_out_rules_of_games(Reader& rules, std::span<const NamedRule> known) {
    std::vector<std::string> keys(known.size());
    std::ranges::transform(known, keys.begin(), &NamedRule::name);
    for (const Node& written : rules.node().children) {
        const std::string key = to_lower(written.key);
        if (key.size() < 4 || std::ranges::count(keys, key) > 0 || suggestion(key, keys).ends_with('?')) continue;
        std::vector<std::string> names;
        for (const NamedRule& rule : known) {
            const std::string words = to_lower(rule.entry.description);
            const std::size_t game = words.find(", as in ");
            const std::string_view tail = std::string_view(words).substr(std::min(game, words.size()));
            if (std::ranges::count(split_words(tail.substr(0, tail.find('.'))), key) > 0)
                names.push_back(quote(rule.name));
        }
        if (names.empty()) continue;
        rules.value(written.key, "", "");
        rules.problems().add(written, fmt::format("unknown rule; did you mean {}?", join_prose(names, "or")));
    }
}

std::vector<RuleReading> read_rules(Reader& reader, Draft& draft, std::span<const NamedRule> known) {
    std::vector<RuleReading> readings;
    const auto read = [&](Reader& rules) {
        rules.call_keys("rule");
        for (const NamedRule& rule : known) {
            const std::size_t readings_before = readings.size();
            rules.object(rule.name, rule.entry.description,
                         [&](Reader& json) { read_written_rule(json, rule, draft, readings); },
                         {.key = rule.entry.shorthand,
                          .switchable = true,
                          .implied = rule.entry.on_by_default,
                          .by_side = !rule.entry.is_shared});
            if (rule.entry.on_by_default && readings.size() == readings_before) readings.push_back({rule, draft});
        }
        point_out_rules_of_games(rules, known);
    };
    reader.object("rules", "The rule modules: false turns one off, true gives its defaults, an object its options.",
                  read, {.implied = true});
    return readings;
}

// A key that is known, but not at the top of the file, gets a pointer to its place.
void point_out_misplaced_keys(Reader& reader, std::span<const NamedRule> known) {
    const auto point = [&](std::string_view key, std::string_view place) {
        if (reader.node().find(key) == nullptr) return;
        reader.value(key, "", "");
        reader.fail(key, fmt::format("this belongs inside {}", place));
    };
    for (const NamedRule& rule : known) point(rule.name, R"("rules": {...})");
    for (const std::string_view key : {"width", "height", "holes", "grid", "cylinder", "lines", "numbering"})
        point(key, R"("board": {...})");
    point("fen", R"("setups": [...])");
}

void read_other_names(Reader& reader, Variant& variant) {
    if (const auto aliases = reader.texts("aliases", "Other names that a PGN Variant tag may give it.")) {
        for (const Node* alias : *aliases) variant.aliases.push_back(alias->text);
    }
    variant.pgn_name = reader.text("pgn_name", "The Variant tag that its games get, if not its name.").value_or("");
}

// Once the rules are read, and unless a mistake in them may have left the pieces without their jumps.
void read_game_type(Reader& reader, Variant& variant) {
    constexpr std::string_view key = "pdn_game_type";
    const auto type = reader.text(key, R"(For draughts: the GameType tag, such as "20", which makes its games PDN.)");
    if (!type || reader.problems().count() > 0) return;
    if (!GameType::parse(*type))
        return reader.fail(key, R"(must be a number from 20 to 49, or a whole GameType such as "21,B,8,8,N1,0")");
    if (!has_pdn_fen(variant)) return reader.fail(key, "is only for draughts: a man and a king, which both jump");
    variant.pdn_game_type = *type;
}

}  // namespace

bool read_board_and_pieces(Reader& reader, Draft& draft) {
    const bool board_is_sound = read_board(reader, draft);
    return read_pieces(reader, draft.variant) && board_is_sound;
}

VariantReading read_variant(Reader& reader, Draft& draft, std::span<const NamedRule> known) {
    draft.variant.description = reader.file_header(variant_format_version);
    draft.variant.name = reader.text("name", "What results and PGN call it; by default the file's name.").value_or("");
    if (trim(draft.variant.name).empty() && reader.node().find("name") != nullptr)
        reader.fail("name", "a variant's name cannot be blank");
    read_other_names(reader, draft.variant);
    draft.variant.family = to_lower(trim(
        reader.text("family", "The heading under which lists put it, such as shogi or large chess.").value_or("")));
    VariantReading reading{.has_board = read_board_and_pieces(reader, draft)};
    reading.setup_places = read_setups(reader, draft, reading.has_board);
    number_squares(draft);
    reading.rules = read_rules(reader, draft, known);
    read_game_type(reader, draft.variant);
    explain_board(draft.variant);
    point_out_misplaced_keys(reader, known);
    return reading;
}

}  // namespace boardwright
