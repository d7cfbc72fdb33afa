#include "core/notation/moves.hpp"
#include "support/support.hpp"
#include "variants/loader.hpp"

using namespace boardwright;

namespace {

Game chess_at(std::string_view fen) {
    Game game = load_variant("chess");
    game.reset(fen);
    return game;
}

std::string san_of(std::string_view fen, std::string_view text) {
    Game game = chess_at(fen);
    return to_san(game, parse_move(game, text));
}

}  // namespace

TEST_CASE("moves read naturally in games without kings, and PGN's spelling is still read") {
    const auto spelt = [](const std::string& variant, std::string_view uci) {
        Game game = load_variant(variant);
        const Move move = parse_move(game, uci);
        const std::string shown = to_san(game, move);
        const std::string recorded = to_san(game, move, SanStyle::FairyStockfish);
        CHECK(parse_move(game, shown) == move);
        CHECK(parse_move(game, recorded) == move);
        return shown + " " + recorded;
    };
    CHECK(spelt("othello", "P@f4") == "f4 P@f4");
    CHECK(spelt("ataxx", "P@f2") == "@f2 P@f2");
    CHECK(spelt("ataxx", "g1e2") == "g1-e2 Pe2");
    CHECK(spelt("breakthrough", "a2b3") == "a2-b3 Pab3");
    CHECK(spelt("antichess", "e2e4") == "e4 e4");
}

TEST_CASE("SAN says no more than it must") {
    const std::string_view queens = "8/k7/8/8/4Q2Q/8/8/K6Q w - - 0 1";
    CHECK(san_of(queens, "h4e1") == "Qh4e1");
    CHECK(san_of(queens, "e4e1") == "Qee1");
    CHECK(san_of(queens, "h1e1") == "Q1e1");
    CHECK(san_of("r3k3/1P6/8/8/8/8/8/4K2R w K - 0 1", "b7a8q") == "bxa8=Q+");
    CHECK(san_of("r3k3/1P6/8/8/8/8/8/4K2R w K - 0 1", "e1g1") == "O-O");
    CHECK(san_of("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8") == "Ra8#");
    CHECK(san_of("4k3/8/8/2pP4/8/8/8/4K3 w - c6 0 1", "d5c6") == "dxc6");
    // The pinned knight is no rival.
    CHECK(san_of("4r1k1/8/8/8/8/8/4N3/1N2K3 w - - 0 1", "b1c3") == "Nc3");
}

TEST_CASE("moves are read as people write them") {
    const std::string_view fen = "r3k3/1P6/8/2pP4/8/8/4P3/4K1NR W - C6 0 1";
    for (const char* text : {"g1f3", "G1F3", "Nf3", "Nf3!?", "Ng1-f3", "g1-f3", "Ngf3+", "nf3", "NF3"})
        CHECK(san_of(fen, text) == "Nf3");
    for (const char* text : {"b7a8n", "bxa8N", "bxa8=N", "ba8(N)", "b7xa8=n"}) CHECK(san_of(fen, text) == "bxa8=N");
    for (const char* text : {"dxc6", "dxc6e.p.", "dc6", "d5:c6", "DXC6"}) CHECK(san_of(fen, text) == "dxc6");
    for (const char* text : {"O-O", "0-0", "o-o", "e1h1"})
        CHECK(san_of("4k3/8/8/8/8/8/8/4K2R w K - 0 1", text) == "O-O");

    Game game = load_variant("chess");
    play_moves(game, "1. e4 e5 2.Nf3 2...Nc6");
    CHECK(game.fen() == "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3");
}

TEST_CASE("a move that does not fit is refused with the cause") {
    const auto refusal = [](std::string_view fen, std::string_view moves) {
        Game game = chess_at(fen);
        return test::refusal([&] { play_moves(game, moves); });
    };
    CHECK_CONTAINS(refusal("4k3/p7/8/8/8/8/P7/1N2KN2 w - - 0 1", "Nd2"), "Nbd2 or Nfd2");
    CHECK_CONTAINS(refusal("4k3/8/8/8/8/2p5/1P1B4/4K3 w - - 0 1", "BXC3"), "could be");
    CHECK_CONTAINS(refusal("4k3/8/8/8/8/2p5/3B4/4K3 w - - 0 1", "bxc3"), "not legal");
    CHECK_CONTAINS(refusal("4k3/P7/8/8/8/8/8/4K3 w - - 0 1", "a8"), "a8=Q+");
    CHECK_CONTAINS(refusal("4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1", "d5"), "not legal");
    CHECK_CONTAINS(refusal("4k3/8/8/8/8/8/P7/r3K3 w - - 0 1", "a3"), "in check");
    CHECK_CONTAINS(refusal("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "Ra8 h6"), "move 2 of the list");
    CHECK_CONTAINS(refusal("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "Ra8 h6"), "checkmate");
    for (const char* text : {"hello", "e", "9", "=Q", "@", "+", "N@", "e2e99", "\x1b[2J"}) {
        CHECK_FALSE(refusal("4k3/8/8/8/8/8/P7/4K3 w - - 0 1", text).empty());
    }
    Game othello = load_variant("othello");
    CHECK(test::refusal([&] { play_moves(othello, "a1"); }).ends_with("is not legal for White"));
}

TEST_CASE("a wrong FEN is refused with the cause, and the game stays as it was") {
    Game game = load_variant("chess");
    play_moves(game, "e4");
    const std::string before = game.fen();
    const auto refusal = [&](std::string_view fen) { return test::refusal([&] { game.reset(fen); }); };
    CHECK_CONTAINS(refusal(""), "empty");
    CHECK_CONTAINS(refusal("4k3/8/8/8/8/8/4K3 w"), "7 ranks");
    CHECK_CONTAINS(refusal("4k3 w"), "there is one rank, but the board has 8");
    CHECK_CONTAINS(refusal("4k3/8/8/8/8/8/99999999999999999999/4K3 w"), "rank 2");
    CHECK_CONTAINS(refusal("4k3/8/8/8/8/8/7X/4K3 w"), "\"X\"");
    CHECK_CONTAINS(refusal("4k3/8/8/8/8/8/8/4K3 x"), "w or b");
    CHECK_CONTAINS(refusal("4k3/8/8/8/8/8/8/3KK3 w"), "at most 1");
    CHECK_CONTAINS(refusal("4k3/8/8/8/8/8/8/4K3 w K - 0 1"), "castling right");
    CHECK_CONTAINS(refusal("4k3/8/8/8/8/8/8/3K3R w K - 0 1"), "castling right");
    CHECK_CONTAINS(refusal("4k3/8/8/8/8/8/P7/4K3 w - e6 0 1"), "en passant");
    CHECK_CONTAINS(refusal("P3k3/8/8/8/8/8/8/4K3 w"), "a8");
    CHECK_CONTAINS(refusal("4k3/8/8/8/8/8/8/P3K3 w"), "a1");
    CHECK_CONTAINS(refusal("4k3/8/8/8/8/8/8/4K3[Q] w"), "in hand");
    CHECK_CONTAINS(refusal("4k3/8/8/8/8/8/7*/4K3 w"), "hole");
    CHECK_CONTAINS(refusal("4k3/8/8/8/8/8/8/4K3 w - - 3+3 0 1"), "3+3");
    CHECK_CONTAINS(refusal("4k3/8/8/8/8/8/8/4K3 w - - -1 1"), "unexpected");
    CHECK(game.fen() == before);
    CHECK(game.moves().size() == 1);
}

TEST_CASE("the FEN keeps an en passant square only while the capture is legal") {
    CHECK(chess_at("4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1").fen() == "4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1");
    CHECK(chess_at("4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1").fen() == "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1");
    CHECK(chess_at("8/8/8/8/k2pP2R/8/8/4K3 b - e3 0 1").fen() == "8/8/8/8/k2pP2R/8/8/4K3 b - - 0 1");
}

TEST_CASE("a position with thousands of moves just works") {
    const Game game = parse_variant(R"({"board": {"width": 16, "height": 16},
        "pieces": {"star": {"letter": "s", "moves": "QNNCCZZ"}},
        "setups": ["ssssssssssssssss/16/16/16/16/16/16/SSSSSSSSSSSSSSSS/16/16/16/16/SSSSSSSSSSSSSSSS/16/16/SSSSSSSSSSSSSSSS w"]})",
                                    "test.json");
    CHECK(game.legal_moves().size() > 2000);
    CHECK(game.perft(1) == game.legal_moves().size());
}

TEST_CASE("an en passant check is tried safely before the FEN's count of checks is read") {
    const std::string fen = "8/4k3/8/3pP3/8/8/8/4K3 w - d6 3+3 0 2";
    Game game = load_variant("3check");
    game.reset(fen);
    CHECK(game.fen() == fen);
}
