#include "frontends/web/views.hpp"

#include <algorithm>
#include <utility>

#include "core/notation/moves.hpp"
#include "core/support/strings.hpp"
#include "frontends/web/turn_entry.hpp"
#include "lab/drawing/traces.hpp"
#include "lab/report/board_json.hpp"

namespace boardwright::web {
namespace {

const char* step_key(MoveType type) {
    switch (type) {
        case MoveType::Castling:
            return "castling";
        case MoveType::Drop:
            return "drop";
        case MoveType::Pass:
            return "pass";
        case MoveType::Jump:
            return "jump";
        case MoveType::Gate:
            return "gate";
        case MoveType::Removal:
            return "removal";
        case MoveType::Wall:
            return "wall";
        case MoveType::Stop:
            return "stop";
        case MoveType::Swap:
            return "swap";
        default:
            return "move";
    }
}

// A step of the side to move.
Json step_view(const Game& game, const Step& step) {
    const Variant& variant = game.variant();
    const Shape& shape = variant.shape;
    Json view{{"uci", to_uci(variant, step)},
              {"type", step_key(step.type)},
              {"from", nullptr},
              {"to", Json::array()},
              {"man", ""}};
    const bool castles = step.type == MoveType::Castling;
    if (lands_a_man(step.type) || castles) view["man"] = variant.letter_of(Man(game.turn(), step.becomes));
    if (step.type == MoveType::Drop && step.kind != step.becomes)
        view["held"] = variant.letter_of(Man(game.turn(), step.kind));
    if (shifts_a_man(step.type) || castles) view["from"] = shape.name(step.from);
    if (step.type == MoveType::Jump) view["over"] = shape.name(step.jumped);
    if (step.type == MoveType::Wall && variant.traits.wall_moves && game.walls().any())
        view["from"] = shape.name(Square::from_index(game.walls().lowest()));
    if (lands_a_man(step.type) || step.type == MoveType::Removal || step.type == MoveType::Wall)
        view["to"].push_back(shape.name(step.to));
    // The king may be put where it lands, or on its partner.
    if (castles && step.king_to != step.from) view["to"].push_back(shape.name(step.king_to));
    if (castles && step.king_to != step.partner) view["to"].push_back(shape.name(step.partner));
    return view;
}

Json steps_view(const Game& game, const std::vector<Step>& steps) {
    Json list = Json::array();
    for (const Step& step : steps) list.push_back(step_view(game, step));
    return list;
}

// Of the unfinished turn, or else of the last move.
Json traces_view(Game game) {
    const Diagram after = present_diagram(game);
    std::vector<Step> steps = game.steps();
    if (steps.empty() && !game.moves().empty()) {
        steps = game.moves().back().steps();
        game.undo();
    }
    game.undo_steps();
    return traces_json(game.variant(), steps, present_diagram(game), after);
}

// They stay in the way until the move ends.
Json jumped_men_view(const Game& game) {
    const Variant& variant = game.variant();
    const Diagram start = parse_fen(variant, game.fen());
    Json men = Json::object();
    for (const int index : game.jumped()) {
        if (start.men[index]) men[variant.shape.name(Square::from_index(index))] = variant.letter_of(start.men[index]);
    }
    return men;
}

Region royals_in_check(const Game& game) {
    return game.in_check() ? royal_squares(game.variant(), present_diagram(game), game.turn()) : Region{};
}

// Equal for all arrangements of a shuffled setup.
std::string unshuffled_fen(const Game& game, const Setup& setup) {
    if (!setup.shuffle) return game.fen();
    const Variant& variant = game.variant();
    Diagram diagram = parse_fen(variant, game.fen());
    std::vector<std::string> files;
    for (const int index : setup.shuffle->squares) {
        const Square square = Square::from_index(index);
        std::string& men = files.emplace_back();
        for (const Side side : both_sides) {
            Man& man = diagram.men[Square{square.file, variant.shape.own_rank(side, square.rank)}.index()];
            if (man) men += variant.letter_of(std::exchange(man, Man()));
        }
    }
    std::ranges::sort(files);
    std::ranges::replace_if(diagram.castling, is_letter, 'K');
    return format_fen(variant, diagram) + join(files, " ");
}

std::vector<std::string> line_in_uci(const Variant& variant, const std::vector<Move>& line) {
    std::vector<std::string> moves;
    moves.reserve(line.size());
    for (const Move& move : line) moves.push_back(to_uci(variant, move));
    return moves;
}

Json line_view(const Game& game, const Analysis& analysis, const Line& line) {
    const Move& move = line.moves.front();
    return {{"move", {{"uci", to_uci(game.variant(), move)}, {"steps", steps_view(game, move.steps())}}},
            {"line", to_san(game, line.moves)},
            {"moves", line_in_uci(game.variant(), line.moves)},
            {"pawns", analysis.scored ? Json(line.pawns) : Json()},
            {"winIn", line.win_in ? Json(*line.win_in) : Json()},
            {"winIsShortest", line.win_is_shortest},
            {"isProvenDraw", line.is_proven_draw},
            {"depth", analysis.depth},
            {"nodes", analysis.nodes}};
}

}  // namespace

Json position_view(const Game& game, const Outcome& outcome) {
    Json view = position_json(game);
    view["fen"] = game.fen();
    view["turn"] = side_key(game.turn());
    view["begun"] = steps_view(game, game.steps());
    view["entered"] = entered_steps(game);
    view["legal"] = outcome ? Json::array() : steps_view(game, game.legal_steps());
    view["last"] = traces_view(game);
    view["jumped"] = jumped_men_view(game);
    view["checked"] = square_names(game.variant().shape, royals_in_check(game));
    view["result"] = result_text(outcome.result);
    view["reason"] = outcome.reason;
    return view;
}

Json analysis_view(const Game& game, const Analysis& analysis) {
    return line_view(game, analysis, analysis.best());
}

Json lines_view(const Game& game, const Analysis& analysis) {
    Json lines = Json::array();
    for (const Line& line : analysis.lines) lines.push_back(line_view(game, analysis, line));
    return lines;
}

Json problems_view(const std::vector<Problem>& problems) {
    Json list = Json::array();
    for (const Problem& problem : problems) {
        list.push_back({{"line", problem.line}, {"path", problem.path}, {"message", problem.message}});
    }
    return list;
}

std::vector<std::string> setups_giving(const Game& game) {
    std::vector<std::string> names;
    Game start = game;
    for (const Setup& setup : game.variant().setups) {
        start.reset(setup.fen);
        if (unshuffled_fen(start, setup) == unshuffled_fen(game, setup)) names.push_back(setup.name);
    }
    return names;
}

std::vector<std::string> moves_in_uci(const Game& game) {
    return line_in_uci(game.variant(), game.moves());
}

}  // namespace boardwright::web
