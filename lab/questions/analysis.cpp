#include "lab/questions/analysis.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/notation/moves.hpp"

namespace boardwright {
namespace {

using Json = nlohmann::ordered_json;

Json line_json(const Game& game, const Line& line, bool scored) {
    std::vector<std::string> moves;
    moves.reserve(line.moves.size());
    for (const Move& move : line.moves) moves.push_back(to_uci(game.variant(), move));
    return {{"score", scored ? Json(line.score) : Json()},
            {"pawns", scored ? Json(line.pawns) : Json()},
            {"win_in_plies", line.win_in ? Json(*line.win_in) : Json()},
            {"win_is_shortest", line.win_in ? Json(line.win_is_shortest) : Json()},
            {"proven_draw", line.is_proven_draw},
            {"pv", moves}};
}

}  // namespace

Limits analysis_limits(Limits given, const PlayerConfig& player) {
    constexpr Milliseconds default_thinking_time{1000};
    if (!given.depth) given.depth = player.limits.depth;
    if (!given.nodes) given.nodes = player.limits.nodes;
    if (!given.movetime) given.movetime = player.limits.movetime;
    if (!given.any()) given.movetime = default_thinking_time;
    return given;
}

void require_move_to_find(const Game& game) {
    if (!game.has_legal_move()) {
        throw InputError(fmt::format("the game is over ({}, {}), so there is no move to look for",
                                     result_text(game.outcome().result), game.outcome().reason));
    }
}

std::string value_text(const Line& line) {
    if (line.is_proven_draw) return "a proven draw";
    if (!line.win_in) return fmt::format("{:+.2f}", line.pawns);
    return fmt::format("{} wins in {}{}", *line.win_in > 0 ? "White" : "Black", line.win_is_shortest ? "" : "at most ",
                       line.moves_to_end());
}

Json analysis_json(const Game& game, const Analysis& analysis, const std::string& evaluator) {
    Json document{{"best_move", to_uci(game.variant(), analysis.best_move())},
                  {"evaluator", evaluator.empty() ? Json() : Json(evaluator)},
                  {"depth", analysis.depth},
                  {"nodes", analysis.nodes},
                  {"seconds", analysis.seconds}};
    document.update(line_json(game, analysis.best(), analysis.scored));
    for (const Line& line : analysis.lines) document["lines"].push_back(line_json(game, line, analysis.scored));
    return document;
}

Json evaluation_json(const Evaluation& evaluation, const std::string& evaluator) {
    return {{"evaluator", evaluator},
            {"score", evaluation.score},
            {"pawn", evaluation.pawn},
            {"terms", terms_json(evaluation)}};
}

Json terms_json(const Evaluation& evaluation) {
    Json terms = Json::object();
    for (const Term& term : evaluation.terms) terms[term.name] = term.value;
    return terms;
}

}  // namespace boardwright
