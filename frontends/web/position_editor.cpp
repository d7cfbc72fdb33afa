#include "frontends/web/position_editor.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/support/json/parser.hpp"
#include "core/support/strings.hpp"
#include "frontends/web/workbench.hpp"
#include "lab/report/board_json.hpp"
#include "variants/authoring/sketch.hpp"

namespace boardwright::web {
namespace {

Man man_spelt(const Variant& variant, const std::string& letter) {
    const Side side = !letter.empty() && is_upper(letter.back()) ? Side::White : Side::Black;
    if (const auto kind = variant.find_letter(side, letter)) return {side, *kind};
    throw InputError(fmt::format("{} has no piece with the letter {}", side_name(side), quote(letter)));
}

int square_index(const Variant& variant, const std::string& name) {
    const auto square = variant.shape.parse_square(name);
    if (!square || !variant.shape.has(*square)) throw InputError(fmt::format("there is no square {}", quote(name)));
    return square->index();
}

void clear_square(Diagram& diagram, int index) {
    diagram.men[index] = Man();
    diagram.promoted -= Region::of(index);
    diagram.holes -= Region::of(index);
}

void carry_wall(const Variant& variant, Diagram& diagram, const std::string& from, const std::string& to) {
    if (!from.empty()) clear_square(diagram, square_index(variant, from));
    if (to.empty()) return;
    const int index = square_index(variant, to);
    clear_square(diagram, index);
    diagram.holes = diagram.holes.only_if(!variant.traits.wall_moves) | Region::of(index);
}

// Takes "man" away "from" one place and puts it "to" another. A place is a square or "hand", and may be left out.
void carry_man(const Variant& variant, Diagram& diagram, const Json& change) {
    const auto spelling = change.at("man").get<std::string>();
    const std::string from = change.value("from", "");
    const std::string to = change.value("to", "");
    if (spelling == "*") return carry_wall(variant, diagram, from, to);
    const Man man = man_spelt(variant, spelling.substr(0, spelling.find('~')));
    int& held = diagram.hands[man.side()][man.kind()];
    held = std::clamp(held + (to == "hand" ? 1 : 0) - (from == "hand" ? 1 : 0), 0, max_in_hand);
    if (!from.empty() && from != "hand") clear_square(diagram, square_index(variant, from));
    if (!to.empty() && to != "hand") {
        const int index = square_index(variant, to);
        clear_square(diagram, index);
        diagram.men[index] = man;
        diagram.promoted |= Region::of(index).only_if(spelling.ends_with('~'));
    }
}

// None for a wall's place, or a man whom the other side lacks.
Man opposite_of(const Variant& variant, Man man) {
    const auto kind = man ? variant.find_letter(~man.side(), variant.pieces[man.kind()].letter) : std::nullopt;
    return kind ? Man(~man.side(), *kind) : Man();
}

// The other side does the same on the mirror images of the squares. A square that is its own image is the user's.
void carry_mirrored(const Variant& variant, Diagram& diagram, const Json& change) {
    const auto spelling = change.at("man").get<std::string>();
    const Man opposite =
        spelling == "*" ? Man() : opposite_of(variant, man_spelt(variant, spelling.substr(0, spelling.find('~'))));
    for (const char* end : {"from", "to"}) {
        const std::string place = change.value(end, "");
        if (opposite && place == "hand") {
            carry_man(variant, diagram, {{"man", variant.letter_of(opposite)}, {end, place}});
        } else if (opposite && !place.empty()) {
            const Square image = variant.shape.mirrored(Square::from_index(square_index(variant, place)));
            if (variant.shape.has(image))
                carry_man(variant, diagram, {{"man", variant.letter_of(opposite)}, {end, variant.shape.name(image)}});
        }
        carry_man(variant, diagram, {{"man", spelling}, {end, place}});
    }
}

bool is_mirrored(const Variant& variant, const Diagram& diagram) {
    for (const int index : variant.shape.squares()) {
        const Man man = diagram.men[index];
        const Square image = variant.shape.mirrored(Square::from_index(index));
        const Man opposite = opposite_of(variant, man);
        if (man && !(opposite && variant.shape.has(image) && diagram.men[image.index()] == opposite)) return false;
    }
    return true;
}

void apply_change(const Variant& variant, Diagram& diagram, const Json& change) {
    if (change.contains("man")) (change.value("mirror", false) ? carry_mirrored : carry_man)(variant, diagram, change);
    if (change.contains("turn")) diagram.turn = change.value("turn", "") == "black" ? Side::Black : Side::White;
    if (change.value("clear", false)) diagram = {.extras = diagram.extras};
    diagram.castling = change.value("castling", diagram.castling);
    if (diagram.castling.empty()) diagram.castling = "-";
    // These tell of the moves that led to a position, and none led to this one.
    diagram.en_passant = "-";
    diagram.quiet_plies = 0;
    std::erase_if(diagram.extras, [](const std::string& field) {
        return field.starts_with("ending:") || field.starts_with("stalemated:");
    });
}

// Empty if the rules allow the position.
std::string objection_to(Game& game, const Diagram& diagram) {
    try {
        game.reset(format_fen(game.variant(), diagram));
        return "";
    } catch (const InputError& error) {
        return error.what();
    }
}

// A box for a castling right or a gate.
struct Right {
    char letter = 0;
    std::string name;
    bool possible = false;
};

// A right has several spellings: by its wing, as K, or by its partner's file, as H. This gives the one that the rules
// write, or 0 if the men cannot back it.
char rules_spelling(Game& game, Diagram diagram, char right) {
    diagram.castling.assign(1, right);
    if (!objection_to(game, diagram).empty()) return 0;
    const char spelling = parse_fen(game.variant(), game.fen()).castling.front();
    return is_letter(spelling) ? spelling : '\0';
}

// As a castling right stands for the gates of its king and rook too.
bool is_implied_right(Game& game, Diagram diagram, char right) {
    if (!objection_to(game, diagram).empty()) return false;
    const std::string without = game.fen();
    diagram.castling += right;
    return objection_to(game, diagram).empty() && game.fen() == without;
}

std::string right_name(const Variant& variant, char spelt) {
    if (spelt == 'k') return "O-O";
    if (spelt == 'q') return "O-O-O";
    // The k-file is written z. Only free castling names its partners by their files.
    const char file = spelt == 'z' ? 'k' : spelt;
    const bool is_gate = variant.traits.steps && variant.traits.hands && !variant.traits.free_castling;
    return is_gate ? fmt::format("gate {}", file) : fmt::format("with the {}-file", file);
}

// One for each wing, and one for each further partner or gate. While the position has other faults the rules cannot be
// asked, and any right that is held stays possible.
std::vector<Right> rights_of(Side side, Game& game, const Diagram& diagram, bool is_sound) {
    const auto is_own = [&](char letter) { return is_letter(letter) && is_upper(letter) == (side == Side::White); };
    const bool castles = std::ranges::any_of(game.variant().setups, [&](const Setup& setup) {
        return std::ranges::any_of(parse_fen(game.variant(), setup.fen).castling, is_own);
    });
    const bool names_files = std::ranges::any_of(diagram.castling, [&](char letter) {
        return is_own(letter) && to_lower(letter) != 'k' && to_lower(letter) != 'q';
    });
    std::vector<Right> rights;
    for (const char spelt : std::string_view("kqabcdefghijzlmnop")) {
        const char letter = side == Side::White ? to_upper(spelt) : spelt;
        const bool is_wing = spelt == 'k' || spelt == 'q';
        const std::string name = right_name(game.variant(), spelt);
        const bool is_held = diagram.castling.find(letter) != std::string::npos;
        if (!is_wing && !is_held && is_implied_right(game, diagram, letter)) continue;
        const char backed = is_sound ? rules_spelling(game, diagram, letter) : is_held ? letter : '\0';
        if (backed != 0 && std::ranges::count(rights, backed, &Right::letter) == 0) {
            rights.push_back({backed, name, true});
        } else if (backed == 0 && (is_held || (is_wing && castles && (is_sound || !names_files)))) {
            rights.push_back({letter, name, !is_sound});
        }
    }
    return rights;
}

Json diagram_view(const Variant& variant, const Diagram& diagram) {
    Json view = placement_json(variant, diagram);
    view["fen"] = format_fen(variant, diagram);
    view["turn"] = side_key(diagram.turn);
    view["castling"] = Json::array();
    view["isMirrored"] = is_mirrored(variant, diagram);
    return view;
}

// A change takes away the rights that the men no longer back.
Json judged_view(Game game, Diagram diagram, bool changes) {
    Diagram rightless = diagram;
    rightless.castling = "-";
    const bool is_sound = objection_to(game, rightless).empty();
    std::string held;
    for (const char right : diagram.castling) {
        const char backed = is_sound && is_letter(right) ? rules_spelling(game, diagram, right) : right;
        if (backed != 0 || !changes) held += backed != 0 ? backed : right;
    }
    if (changes) diagram.castling = held.empty() ? "-" : held;

    Json view = diagram_view(game.variant(), diagram);
    for (const Side side : both_sides) {
        for (const auto& [letter, name, possible] : rights_of(side, game, diagram, is_sound)) {
            view["castling"].push_back({{"letter", std::string(1, letter)},
                                        {"name", name},
                                        {"held", held.find(letter) != std::string::npos},
                                        {"possible", possible}});
        }
    }
    view["objection"] = objection_to(game, diagram);
    return view;
}

}  // namespace

Json edit_position(Game game, const Json& request) {
    Diagram diagram = parse_fen(game.variant(), request.at("fen").get<std::string>());
    if (request.contains("change")) apply_change(game.variant(), diagram, request.at("change"));
    return judged_view(std::move(game), std::move(diagram), request.contains("change"));
}

Json edit_setup(const Json& request) {
    Problems problems;
    Node config = read_written_config(request.at("text").get<std::string>(), problems);
    const std::optional<Draft> sketch = sketch_variant(config);
    if (!sketch) throw InputError("the board or a piece has a mistake, which must be mended first");
    const Variant& variant = sketch->variant;
    const auto fen = request.at("fen").get<std::string>();
    Diagram diagram = fen.empty() ? Diagram() : parse_fen(variant, fen);
    if (request.contains("change")) apply_change(variant, diagram, request.at("change"));

    // Rules depend on the setups, as castling does on where the king starts, so they are built anew around this one.
    Diagram rightless = diagram;
    rightless.castling = "-";
    config.merge(parse_config(Json{{"setups", Json::array({format_fen(variant, rightless)})}}.dump(), "", problems));
    try {
        return judged_view(build_written_variant(config, problems), diagram, request.contains("change"));
    } catch (const InputError& error) {
        Json view = diagram_view(variant, diagram);
        view["objection"] = error.problems().front().message;
        return view;
    }
}

}  // namespace boardwright::web
