#include "lab/report/replay.hpp"

#include <utility>

#include <nlohmann/json.hpp>

#include "core/notation/moves.hpp"

namespace boardwright {
namespace {

using Json = nlohmann::ordered_json;

std::vector<int> position_numbers(const Game& game) {
    const Variant& variant = game.variant();
    std::vector<int> numbers;
    for (int rank = 0; rank < variant.shape.height; ++rank) {
        for (int file = 0; file < variant.shape.width; ++file) {
            const Man man = variant.shape.has({file, rank}) ? game.man_at({file, rank}) : Man();
            numbers.push_back(man ? 1 + man.index() : 0);
        }
    }
    for (int kind = 0; variant.traits.hands && kind < variant.kind_count(); ++kind) {
        for (const Side side : both_sides) numbers.push_back(game.in_hand(Man(side, kind)));
    }
    return numbers;
}

// Places and their new numbers, in turn.
std::vector<int> changed_numbers(const std::vector<int>& before, const std::vector<int>& after) {
    std::vector<int> changes;
    for (int place = 0; place < std::ssize(after); ++place) {
        if (before[place] != after[place]) changes.insert(changes.end(), {place, after[place]});
    }
    return changes;
}

Json move_score_json(const std::optional<MoveScore>& score) {
    if (!score) return {};
    Json json = Json::array({score->centipawns, score->depth});
    if (score->win_in) json.push_back(*score->win_in);
    return json;
}

}  // namespace

Json board_json(const Variant& variant) {
    const Shape& shape = variant.shape;
    std::vector<int> holes;
    for (int place = 0; place < shape.width * shape.height; ++place) {
        if (!shape.has({place % shape.width, place / shape.width})) holes.push_back(place);
    }
    Json pieces = Json::array();
    for (const Piece& piece : variant.pieces) pieces.push_back({{"name", piece.name}, {"letter", piece.letter}});
    return {{"name", variant.name}, {"width", shape.width},          {"height", shape.height},
            {"holes", holes},       {"hands", variant.traits.hands}, {"pieces", pieces}};
}

Json position_json(const Game& game) {
    return position_numbers(game);
}

Json replay_json(Game game, const GameRecord& record, const std::string& title) {
    game.reset(record.start_fen);
    std::vector<int> position = position_numbers(game);
    Json json{{"title", title},
              {"variant", record.fixture.variant},
              {"setup", record.setup},
              {"result", result_text(record.result)},
              {"reason", record.full_reason()},
              {"fen", record.start_fen},
              {"first_ply", 2 * (game.move_number() - 1) + static_cast<int>(game.turn())},
              {"opening_plies", record.opening_plies},
              {"start", position}};
    Json moves = Json::array();
    for (const RecordedMove& recorded : record.moves) {
        const Move move = parse_move(game, recorded.uci);
        const std::string san = to_san(game, move);
        game.play(move);
        const std::vector<int> before = std::exchange(position, position_numbers(game));
        moves.push_back(Json::array({san, changed_numbers(before, position), move_score_json(recorded.score)}));
    }
    json["moves"] = std::move(moves);
    return json;
}

}  // namespace boardwright
