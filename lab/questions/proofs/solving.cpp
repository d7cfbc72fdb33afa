#include "lab/questions/proofs/solving.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/notation/moves.hpp"
#include "core/support/error.hpp"
#include "core/support/strings.hpp"
#include "lab/system/cores.hpp"

namespace boardwright {
namespace {

using Json = nlohmann::ordered_json;

std::vector<std::string> in_uci(const Game& game, const std::vector<Move>& moves) {
    std::vector<std::string> texts;
    texts.reserve(moves.size());
    for (const Move& move : moves) texts.push_back(to_uci(game.variant(), move));
    return texts;
}

Json variations_json(Game& game, const std::vector<proof::Variation>& variations) {
    Json list = Json::array();
    for (const proof::Variation& variation : variations) {
        Json json{{"move", to_uci(game.variant(), variation.move)},
                  {"san", to_san(game, variation.move)},
                  {"plies", variation.plies}};
        game.play(variation.move);
        json["replies"] = variations_json(game, variation.replies);
        game.undo();
        list.push_back(std::move(json));
    }
    return list;
}

}  // namespace

proof::Resources proof_resources(std::optional<std::int64_t> threads, std::optional<std::int64_t> megabytes) {
    return {.threads = static_cast<int>(threads.value_or(usable_cores())),
            .memory = megabytes ? static_cast<std::uint64_t>(*megabytes) << 20 : physical_memory() / 2};
}

void require_open_game(const Game& game) {
    if (const Outcome outcome = game.outcome())
        throw InputError(fmt::format("the game is already over ({}, {})", result_text(outcome.result), outcome.reason));
}

Json solution_json(const Game& game, const proof::Solution& solution) {
    constexpr std::array value_names{"loss", "draw", "win"};
    Json json{{"value", solution.value ? value_names[static_cast<int>(*solution.value)] : "unknown"},
              {"plies", solution.plies ? Json(*solution.plies) : Json()},
              {"moves", in_uci(game, solution.moves)},
              {"undecided_moves", in_uci(game, solution.undecided)},
              {"has_all_moves", solution.has_all_moves},
              {"line", in_uci(game, solution.line)}};
    for (const Side side : both_sides) {
        const int none = solution.no_win_within[side];
        json["proved"][to_lower(side_name(side))] = {
            {"wins_within", solution.wins_within[side] < 0 ? Json() : Json(solution.wins_within[side])},
            {"no_win_within", none < 0 || none == proof::Answer::forever ? Json() : Json(none)},
            {"never_wins", none == proof::Answer::forever}};
    }
    json.update({{"complete", solution.is_complete},
                 {"method", solution.value ? Json(solution.method) : Json()},
                 {"notes", solution.notes},
                 {"nodes", solution.nodes},
                 {"seconds", solution.seconds}});
    return json;
}

Json problem_json(const Game& game, const proof::Stipulation& stipulation, const proof::ProblemSolution& solution) {
    std::vector<Move> keys;
    keys.reserve(solution.keys.size());
    for (const proof::Variation& key : solution.keys) keys.push_back(key.move);
    Game board = game;
    return {{"stipulation", stipulation.text()},
            {"moves", in_uci(game, keys)},
            {"undecided_moves", in_uci(game, solution.undecided)},
            {"complete", solution.undecided.empty()},
            {"variations", variations_json(board, solution.keys)},
            {"has_all_variations", solution.has_all_variations},
            {"nodes", solution.nodes},
            {"seconds", solution.seconds}};
}

}  // namespace boardwright
