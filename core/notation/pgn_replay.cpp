#include <utility>

#include "core/notation/moves.hpp"
#include "core/notation/pgn_reader.hpp"

namespace boardwright {
namespace {

void play_written(Game& game, std::string_view text) {
    if (text != "--" && text != "Z0" && text != "0000" && text != "@@@@") return game.play(parse_move(game, text));
    // Where the rules have a pass, that is what is meant.
    for (const Move move : game.legal_moves()) {
        if (move.type == MoveType::Pass) return game.play(move);
    }
    game.play_null();
}

// Walks a game's movetext, into each variation and out again.
class MovetextWalk {
public:
    explicit MovetextWalk(Game& game) : game_(game) {}

    void follow(const PgnGame::Token& token) {
        switch (token.type) {
            case PgnGame::Token::Type::Move:
                return play(token.text);
            case PgnGame::Token::Type::OpenVariation:
                if (last_move_.empty()) throw InputError("this variation follows no move");
                game_.undo();
                branches_.push_back({game_.moves().size(), std::exchange(last_move_, {})});
                return;
            case PgnGame::Token::Type::CloseVariation:
                while (game_.moves().size() > branches_.back().plies) game_.undo();
                play(branches_.back().replaced);
                return branches_.pop_back();
        }
    }

private:
    // Where a variation starts: the number of moves before it, and the move that it stands in for.
    struct Branch {
        std::size_t plies = 0;
        std::string_view replaced;
    };

    void play(std::string_view text) {
        play_written(game_, text);
        last_move_ = text;
    }

    Game& game_;
    std::vector<Branch> branches_;
    std::string_view last_move_;
};

}  // namespace

void replay_pgn(const PgnGame& record, Game& game) {
    if (record.problem) throw InputError(*record.problem);
    int line = record.fen_line;
    try {
        const std::string_view fen = trim(record.tag("FEN").value_or(""));
        game.reset(fen.empty() ? game.variant().setups.front().fen : fen);
        MovetextWalk walk(game);
        for (const PgnGame::Token& token : record.movetext) {
            line = token.line;
            walk.follow(token);
        }
    } catch (const InputError& error) {
        throw InputError(Problem{.file = record.file, .line = line, .message = error.what()});
    }
}

}  // namespace boardwright
