// Corners of the rules that only unusual variants reach.
#include <algorithm>

#include "core/notation/moves.hpp"
#include "support/support.hpp"
#include "variants/loader.hpp"

namespace boardwright::test {
namespace {

Game chess_with(const std::string& members, std::string_view moves = "") {
    Game game = parse_variant(R"({"extends": "chess", )" + members + '}', "rare.json");
    play_moves(game, moves);
    return game;
}

bool can_take_en_passant(const Game& game) {
    return std::ranges::count(game.legal_moves(), MoveType::EnPassant, &Move::type) > 0;
}

void check_fen_reads_back(const Game& game) {
    Game fresh = game;
    fresh.reset(game.fen());
    CHECK(fresh.fen() == game.fen());
    CHECK(fresh.key() == game.key());
}

TEST_CASE("a spent first move gives no check in a FEN") {
    check_fen_reads_back(chess_with(R"("pieces": {"rook": {"moves": "WiH"}},
        "setups": ["8/8/8/8/1k6/8/7P/R6K w - - 0 1"])",
                                    "Ra2 Kb5 Ra1 Ka4"));
}

TEST_CASE("a spent first move does not take en passant") {
    const std::string members = R"("pieces": {"knight": {"moves": "mWiceF"}},
        "setups": ["k7/4p3/8/3N4/8/8/8/7K w - - 0 1"])";
    CHECK(can_take_en_passant(chess_with(members, "Kg1 e5")));
    CHECK(!can_take_en_passant(chess_with(members, "Nd4 Kb8 Nd5 e5")));
}

TEST_CASE("a run backward is told from one forward in a FEN") {
    const Game game = chess_with(R"("pieces": {"pawn": {"moves": "fmWfcFimnD", "zones": {"first_move": "board"}}},
        "setups": ["k7/8/8/3pP3/8/8/8/7K w - - 0 1"])",
                                 "e5e3");
    CHECK(can_take_en_passant(game));
    CHECK_CONTAINS(game.fen(), " e4e3 ");
    check_fen_reads_back(game);
}

TEST_CASE("a position repeats though a man advanced, if it went back in another form") {
    const Game game = chess_with(R"("pieces": {"knight": {"moves": "fW"}, "bishop": {"moves": "bW"}},
        "rules": {"promotion": {"zone": "board", "pieces": {"knight": "bishop", "bishop": "knight"}}},
        "setups": ["k6r/8/8/8/8/8/8/K2N4 w - - 0 1"])",
                                 "d1d2b Kb8 d2d1n Ka8 d1d2b Kb8 d2d1n Ka8");
    CHECK(std::string(game.outcome().reason) == "repetition");
}

TEST_CASE("kings that would explode give no check, however many they are") {
    const Game game = chess_with(R"("pieces": {"king": {"moves": "N"}}, "rules": {"explosions": true},
        "setups": ["8/8/8/3k4/8/2K1K3/P7/8 b - - 0 1"])");
    CHECK(!game.in_check());
}

TEST_CASE("two castlings that land on one square are spelt apart") {
    const Game game = chess_with(R"("rules": {"castling": {"queenside": "c", "kingside": "c"}},
        "setups": ["4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1"])");
    CHECK(to_uci(game.variant(), parse_move(game, "O-O")) == "e1h1");
    CHECK(to_uci(game.variant(), parse_move(game, "O-O-O")) == "e1a1");
}

TEST_CASE("a castling right on the k-file is not read as the kingside") {
    const Game game = chess_with(R"("board": {"width": 14, "height": 4}, "rules": {"castling": {"free": true}},
        "setups": ["k13/14/14/10RK1R w KQ - 0 1"])");
    CHECK_CONTAINS(game.fen(), " NZ ");
    check_fen_reads_back(game);
}

}  // namespace
}  // namespace boardwright::test
