// The rules about check, and those that end the game.
#include <algorithm>

#include <fmt/core.h>

#include "core/text/strings.hpp"
#include "variants/import/translation.hpp"

namespace boardwright::fairy {
namespace {

std::string opposite(const std::string& verdict) {
    return verdict == "win" ? "loss" : verdict == "loss" ? "win" : verdict;
}

// Whether the piece might attack the enemy king on a square outside its own mobility region.
bool checks_out_of_bounds(const Translation& translation, const Form& form) {
    for (const Side side : both_sides) {
        const Region beyond = translation.settings.mobility("king")[~side] - form.move_zone[side];
        for (const Route& route : form.routes) {
            const bool rides = std::ranges::any_of(route.legs, [](const Leg& leg) { return leg.range > 1; });
            for (const int index : beyond.any() && route.captures ? form.move_zone[side] : Region{}) {
                const Square end = nearest_end(route, side, Square::from_index(index));
                if (rides || (translation.shape.encloses(end) && beyond.has(end.index()))) return true;
            }
        }
    }
    return false;
}

// Fairy-Stockfish's rules about checks see only its true king, and ours every royal piece.
bool concerns_kings(const Translation& translation, std::string_view key, bool when) {
    if (translation.settings.flag(key) != when || !translation.has_type("king")) return false;
    skip_if(translation.names(&Form::royal) != translation.names(of_type("king")),
            fmt::format("{} applies to the king but not to the pseudo-royal pieces", key));
    return true;
}

void translate_check(Translation& translation) {
    const Settings& settings = translation.settings;
    Json& rules = translation.rules;
    if (concerns_kings(translation, "checking", false)) rules["royalty"]["may_give_check"] = false;
    if (concerns_kings(translation, "flyingGeneral", true)) rules["royalty"]["may_face"] = false;
    const bool minds_checks = concerns_kings(translation, "dropChecks", false) || !settings.flag("checking") ||
                              settings.flag("checkCounting");
    skip_if(minds_checks && translation.has_type("king") && translation.any([&](const Form& form) {
        return form.type != "king" && checks_out_of_bounds(translation, form);
    }),
            "Fairy-Stockfish bans or counts checks that a mobility region makes harmless");
    concerns_kings(translation, "shogiPawnDropMateIllegal", true);
    if (settings.text("checkmateValue") != "loss") rules["checkmate"] = settings.text("checkmateValue");
    if (settings.text("stalemateValue") != "draw") rules["stalemate"] = settings.text("stalemateValue");

    std::vector<std::string>& fields = translation.start.extras;
    skip_if(fields.size() > (settings.flag("checkCounting") ? 1 : 0), "startFen has a field that no rule reads");
    if (!concerns_kings(translation, "checkCounting", true)) return fields.clear();
    if (fields.empty()) fields.emplace_back("1+1");
    const std::vector<std::string_view> left = split(fields.front(), '+');
    skip_if(left.size() != 2 || left[0].size() != 1 || left[1].size() != 1,
            "startFen must give the checks left as in 3+3");
    rules["check_count"] = std::max(left[0][0], left[1][0]) - '0';
}

void translate_extinction(Translation& translation) {
    const Settings& settings = translation.settings;
    const std::string& result = settings.text("extinctionValue");
    const std::vector<std::string_view> types = settings.types("extinctionPieceTypes");
    skip_if(result != "none" && result != "draw" && opposite(result) == result,
            "extinctionValue is not win, loss, draw or none");
    if (settings.flag("extinctionPseudoRoyal")) {
        skip_if(settings.flag("blastOnCapture") && !translation.any(&Form::royal),
                "no piece is of the pseudo-royal type");
        return;
    }
    if (result == "none" || types.empty()) return;
    const int left = settings.number("extinctionPieceCount");
    const bool counts_all = types == std::vector<std::string_view>{"*"};
    if (settings.flag("extinctionClaim") || settings.number("extinctionOpponentPieceCount") > 0) {
        const bool as_in_shatranj =
            counts_all && left == 1 && settings.flag("extinctionClaim") &&
            settings.number("extinctionOpponentPieceCount") == 2 && !translation.keeps_captures() &&
            translation.on_board(Side::White, of_type("king")) + translation.on_board(Side::Black, of_type("king")) ==
                2;
        skip_if(!as_in_shatranj, "extinction depends on what the opponent has left");
        skip_if(settings.zone("flagRegion") != Zone{} || settings.text("nFoldValue") != "draw" ||
                    settings.text("stalemateValue") == "win",
                "two bare kings, a draw here, could still win");
        translation.rules["bare_king"] = {{"result", result}, {"reply", true}};
        return;
    }
    for (const std::string_view type : types) {
        skip_if(!translation.has_type(type), "a type of piece is extinct from the start");
        skip_if(types.size() > 1 && (type == "*" || !translation.names(of_type(type)).is_string()),
                "extinction counts several groups of pieces");
    }
    Json& extinction = translation.rules["extinction"] = Json::object();
    const Json counted = translation.names(
        [&](const Form& form) { return counts_all || settings.lists("extinctionPieceTypes", form.type); });
    if (counted != translation.names(every_form)) extinction["pieces"] = counted;
    if (types.size() > 1) extinction["each"] = true;
    if (left > 0) extinction["left"] = left;
    if (result != "loss") extinction["result"] = result;
}

// With flagMove, a king may be answered by the other king; any other piece must outlast a move.
void write_flag_move(const Translation& translation, Json& goal) {
    const Settings& settings = translation.settings;
    const Zone zone = settings.zone("flagRegion");
    const bool kings_race = settings.text("flagPiece") == "king" && settings.text("flagPiece", Side::Black) == "king";
    const bool one_square = zone[Side::White] == zone[Side::Black] && zone[Side::White].count() == 1;
    skip_if(settings.flag("flagPieceSafe") ||
                (kings_race ? settings.flag("checking") : !one_square || translation.has_type("king")),
            "flagMove is followed only for kings that give no check, or for one goal square that both sides share");
    goal[kings_race ? "reply" : "survive"] = true;
}

void translate_goal(Translation& translation) {
    const Settings& settings = translation.settings;
    Zone zone = settings.zone("flagRegion");
    BySide<Json> runners;
    for (const Side side : both_sides) {
        const std::string& type = settings.text("flagPiece", side);
        const FormTest runs = of_type(type.empty() ? "*" : type);
        runners[side] = translation.names(runs);
        if (!translation.any(runs) || zone[side].count() < settings.number("flagPieceCount")) zone[side] = {};
    }
    if (zone == Zone{}) return;
    Json& goal = translation.rules["goal"] = {{"zone", zone_json(translation.shape, zone)}};
    const Json pieces = by_side(runners[Side::White], runners[Side::Black]);
    if (pieces != translation.names(translation.any(&Form::royal) ? FormTest(&Form::royal) : every_form))
        goal["pieces"] = pieces;
    if (settings.number("flagPieceCount") != 1) goal["men"] = settings.number("flagPieceCount");
    if (settings.flag("flagPieceSafe")) {
        for (const Side side : both_sides) {
            skip_if(zone[side].several() && settings.text("flagPiece", side) != "king",
                    "with flagPieceSafe, Fairy-Stockfish takes two attacked pieces in the region for safe");
        }
        goal["safe"] = true;
    }
    if (settings.flag("flagMove")) write_flag_move(translation, goal);
}

void translate_line(Translation& translation) {
    const Settings& settings = translation.settings;
    if (settings.number("connectN") == 0) return;
    Json& line = translation.rules["line"] = {{"length", settings.number("connectN")}};
    if (!settings.lists("connectPieceTypes", "*"))
        line["pieces"] =
            translation.names([&](const Form& form) { return settings.lists("connectPieceTypes", form.type); });
    if (!settings.flag("connectHorizontal")) line["ranks"] = false;
    if (!settings.flag("connectVertical")) line["files"] = false;
    if (!settings.flag("connectDiagonal")) line["diagonals"] = false;
    if (settings.text("connectValue") != "win") line["result"] = settings.text("connectValue");
}

void translate_piece_count(Translation& translation) {
    const Settings& settings = translation.settings;
    const std::string& counting = settings.text("materialCounting");
    skip_if(counting != "none" && counting != "unweighted",
            fmt::format("no rule here matches materialCounting = {}", quote(counting)));
    const bool when_drawn = counting == "unweighted";
    const bool when_stuck = settings.flag("stalematePieceCount");
    skip_if(settings.flag("adjudicateFullBoard") && !when_drawn, "a full board is a draw");
    if (!when_drawn && !when_stuck) return;
    // stalemateValue is then for the side with fewer pieces.
    const std::string result = when_stuck ? opposite(settings.text("stalemateValue")) : "win";
    skip_if(translation.any(&Form::royal) || (when_drawn && result != "win"),
            "pieces are counted in a way that no rule here matches");
    Json& count = translation.rules["piece_count"] = Json::object();
    if (result != "win") count["result"] = result;
    if (!settings.flag("adjudicateFullBoard")) count["when_full"] = false;
    if (!when_stuck) count["when_stuck"] = false;
    if (!when_drawn) count["when_drawn"] = false;
    if (when_stuck) translation.rules.erase("stalemate");
}

// The rules of makruk and xiangqi that name particular pieces are taken from the model, if it has those pieces.
const Json& rule_of_model(const Translation& translation, const char* path, std::string_view key,
                          std::string_view value) {
    const Json::json_pointer rule(path);
    const Json& pieces = translation.model.at("pieces");
    const auto is_new = [&](const Form& form) {
        return form.type.starts_with("custom") || !pieces.contains(form.name) ||
               pieces[form.name]["moves"] != form.moves;
    };
    skip_if(translation.settings.text(key) != value || !translation.model.contains(rule) || translation.any(is_new) ||
                translation.forms.size() != pieces.size(),
            fmt::format("{} is followed only with the pieces of the variant that it comes from", key));
    return translation.model.at(rule);
}

void translate_repetition(Translation& translation) {
    const Settings& settings = translation.settings;
    if (settings.number("nFoldRule") == 0) return;
    Json& repetition = translation.rules["repetition"] = {{"count", settings.number("nFoldRule")}};
    // nFoldValue is for the side to move, and our result for the side that has moved.
    if (const std::string& result = settings.text("nFoldValue"); result != "draw") {
        repetition["result"] = settings.flag("nFoldValueAbsolute") ? result : opposite(result);
        if (settings.flag("nFoldValueAbsolute")) repetition["for"] = "white";
    }
    if (concerns_kings(translation, "perpetualCheckIllegal", true)) repetition["perpetual_check_loses"] = true;
    if (settings.text("chasingRule") == "none") return;
    repetition["chase"] = rule_of_model(translation, "/rules/repetition/chase", "chasingRule", "axf");
    const Shape& shape = translation.shape;
    const int ranks = std::min(settings.number("soldierPromotionRank") - 1, shape.height);
    if (ranks != shape.height / 2) repetition["chase"]["pawn_zone"] = zone_json(shape, shape.own_ranks(0, ranks - 1));
}

bool resets_count(const Translation& translation, const Form& form) {
    const Settings& settings = translation.settings;
    const auto is_listed = [&](Side side) { return settings.lists("nMoveRuleTypes", form.type, side); };
    const bool has_limit = settings.number("nMoveRule") > 0;
    skip_if(has_limit && (settings.lists("nMoveRuleTypes", "*") || settings.lists("nMoveRuleTypes", "*", Side::Black)),
            "nMoveRuleTypes names all pieces");
    if (is_listed(Side::White) == is_listed(Side::Black)) return is_listed(Side::White);
    const Side unlisted = is_listed(Side::White) ? Side::Black : Side::White;
    const auto is_it = [&](const Form& other) { return other.letter == form.letter; };
    const auto becomes_it = [&](const Form& other) {
        return std::ranges::count(other.choices[unlisted], form.letter) > 0;
    };
    const bool other_may_have_it = translation.on_board(unlisted, is_it) > 0 || settings.flag("pieceDrops") ||
                                   translation.any(becomes_it) || translation.rules.contains("flipping");
    skip_if(has_limit && other_may_have_it,
            fmt::format("the {} resets the count for nMoveRule for one side only", form.name));
    return true;
}

// Only a move that the piece could not take back on a bare board sets Fairy-Stockfish's count to 0.
bool may_go_back(const Translation& translation, const Form& form) {
    const auto advances = [](const Route& route) { return !route.moves || route.legs.back().step.rank > 0; };
    if (std::ranges::all_of(form.routes, advances) && form.type != "soldier") return false;
    const bool is_hemmed_in =
        translation.start.holes.any() || form.move_zone != translation.shape.own_ranks(0, translation.shape.height - 1);
    const auto runs_back = [&](const Route& route) { return route.first_move && !advances(route); };
    skip_if(
        translation.settings.number("nMoveRule") > 0 && (is_hemmed_in || std::ranges::any_of(form.routes, runs_back)),
        fmt::format("the programs differ on which moves of the {} reset the count for nMoveRule", form.name));
    return true;
}

void translate_move_limit(Translation& translation) {
    constexpr int most_checks_in_xiangqi = 10;
    const Settings& settings = translation.settings;
    Json limit{{"moves", settings.number("nMoveRule")}};
    const auto resets = [&](const Form& form) { return resets_count(translation, form); };
    translation.name_unless_pawns(limit, "reset_by", resets);
    for (const Form& form : translation.forms) {
        if (resets(form) && may_go_back(translation, form)) limit["one_way"] = true;
        // A pass there is a move by the king, or else by some other man.
        const bool both_have_kings = translation.on_board(Side::White, of_type("king")) > 0 &&
                                     translation.on_board(Side::Black, of_type("king")) > 0;
        skip_if(translation.rules.contains("passing") && settings.number("nMoveRule") > 0 && resets(form) &&
                    (form.royal || !both_have_kings),
                "in Fairy-Stockfish a pass would sometimes reset the count for nMoveRule");
    }
    if (settings.text("chasingRule") == "axf") limit["most_checks"] = most_checks_in_xiangqi;
    if (limit != Json{{"moves", 0}}) translation.rules["move_limit"] = limit;
    if (settings.text("countingRule") == "none") return;
    skip_if(settings.flag("pieceDrops") || translation.start.quiet_plies > 0,
            "countingRule goes with drops or a count in startFen");
    translation.rules["counting"] =
        rule_of_model(translation, "/rules/counting", "countingRule", translation.model.value("name", ""));
}

// Our judgement of dead material assumes an open board, plain kings, and draws that are draws.
void translate_dead_material(Translation& translation) {
    const Shape& shape = translation.shape;
    const auto is_odd_royal = [](const Form& form) { return form.royal && form.moves != "K"; };
    const auto is_confined = [&](const Form& form) { return form.move_zone != shape.own_ranks(0, shape.height - 1); };
    if (translation.start.holes.any() || translation.any(is_odd_royal) || translation.any(is_confined) ||
        translation.settings.text("nFoldValue") != "draw" || translation.settings.flag("perpetualCheckIllegal"))
        return;
    if (translation.any(&Form::royal) || translation.model.at("rules").contains("dead_material"))
        translation.rules["dead_material"] = true;
}

}  // namespace

void translate_endings(Translation& translation) {
    translate_check(translation);
    translate_extinction(translation);
    translate_goal(translation);
    translate_line(translation);
    translate_piece_count(translation);
    translate_repetition(translation);
    translate_move_limit(translation);
    translate_dead_material(translation);
}

}  // namespace boardwright::fairy
