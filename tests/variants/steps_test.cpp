// Turns of several steps and boards of other shapes, in the cases that random play rarely meets.
#include <set>

#include "core/notation/moves.hpp"
#include "core/support/strings.hpp"
#include "support/support.hpp"
#include "variants/loader.hpp"

namespace boardwright::test {
namespace {

// `variant` is a built-in name, or JSON.
Game played(std::string_view variant, std::string_view fen = "", std::string_view moves = "") {
    Game game = variant.starts_with('{') ? parse_variant(variant, "own.json") : load_variant(variant);
    if (!fen.empty()) game.reset(fen);
    play_moves(game, moves);
    return game;
}

std::string turns_of(const Game& game) {
    std::set<std::string> texts;
    for (const Move& move : game.legal_moves()) texts.insert(to_uci(game.variant(), move));
    return join({texts.begin(), texts.end()}, " ");
}

bool allows(const Game& game, std::string_view move) {
    return refusal([&] { parse_move(game, move); }).empty();
}

std::string last_san(Game game) {
    const Move last = game.moves().back();
    game.undo();
    return to_san(game, last);
}

TEST_CASE("the published counts hold") {
    for (const auto& [variant, depth, nodes] :
         std::vector<std::tuple<const char*, int, std::uint64_t>>{{"checkers", 10, 18391564},
                                                                  {"draughts", 8, 6483961},
                                                                  {"turkish-draughts", 6, 931312},
                                                                  {"glinski", 3, 137858}}) {
        CAPTURE(std::string(variant));
        CHECK(load_variant(variant).perft(depth) == nodes);
    }
}

TEST_CASE("a turn is made and taken back a step at a time") {
    Game game = played("checkers", "8/8/3p4/8/3p4/2P5/8/8 w");
    const std::string start = game.fen();
    game.play_step(game.legal_steps().front());
    CHECK((game.moves().empty() && game.steps().size() == 1 && game.turn() == Side::White));
    CHECK(game.jumped() == Region::of(Square{3, 3}.index()));
    CHECK(game.fen() == start);
    game.undo_steps();
    CHECK((game.steps().empty() && game.jumped().none()));
    while (game.moves().empty()) game.play_step(game.legal_steps().front());
    CHECK(game.fen() == "8/2P5/8/8/8/8/8/8 b - - 0 1");
    CHECK(game.outcome().result == Result::WhiteWins);
}

TEST_CASE("routes with one outcome are one move, and each is read") {
    const Game game = played("checkers", "8/8/8/2p1p3/8/2p1p3/3K4/8 w");
    CHECK(game.legal_moves().size() == 1);
    for (const char* route : {"d2b4,b4d6,d6f4,f4d2", "d2f4,f4d6,d6b4,b4d2", "d2xb4xd6xf4xd2", "d2:d2"})
        CHECK(played("checkers", game.fen(), route).fen() == "8/8/8/8/8/8/3K4/8 b - - 0 1");
    CHECK_CONTAINS(refusal([&] { parse_move(game, "d2b4"); }),
                   "only the start of a turn: after d2b4 and a comma comes b4d6");
    CHECK_CONTAINS(refusal([&] { parse_move(game, "d2b4,b4d6,d6f4,f4d2,d2e3"); }), "after the turn has ended");
}

TEST_CASE("draughts is written and read by numbers") {
    CHECK(last_san(played("draughts", "", "f4e5")) == "33-28");
    CHECK(last_san(played("checkers", "", "11-15")) == "11-15");
    CHECK(played("checkers", "", "11-15").moves().back().from.name() == "c3");
    CHECK(last_san(played("draughts", "", "32-28 19-23 28x19")) == "28x19");
    CHECK(last_san(played("russian-draughts", "8/8/3p4/8/3p4/2P5/8/8 w", "c3:c7")) == "c3xe5xc7");
}

TEST_CASE("two jumps that join the same squares round a cylinder are told apart") {
    const Game game =
        played(R"({"extends": "russian-draughts", "board": {"cylinder": true}})", "8/8/8/8/3p1p2/8/8/K7 w");
    CHECK_CONTAINS(turns_of(game), " a1e5xf4");
    for (const Move& move : game.legal_moves()) {
        Game copy = game;
        CHECK(parse_move(game, to_uci(game.variant(), move)) == move);
        CHECK(parse_move(game, to_san(copy, move)) == move);
    }
}

TEST_CASE("a wall that has only one place need not be written") {
    const Game game = load_variant("joust");
    const Move move = game.legal_moves().front();
    CHECK(parse_move(game, to_uci(game.variant(), static_cast<const Step&>(move))) == move);
}

TEST_CASE("one option of a built-in game's rule leaves the others") {
    CHECK(played(R"({"extends": "amazons", "rules": {"walls": {"name": "spear"}}})", "").perft(1) == 2176);
}

TEST_CASE("a chain that may be broken off") {
    const Game game =
        played(R"({"extends": "checkers", "rules": {"jumps": {"chains": "may"}}})", "8/8/3p4/8/3p4/2P5/8/8 w");
    CHECK(turns_of(game) == "c3e5 c3e5,e5c7");
    CHECK(played(R"({"extends": "checkers", "rules": {"jumps": {"chains": "may"}}})", game.fen(), "c3e5").fen() ==
          "8/8/3p4/4P3/8/8/8/8 b - - 0 1");
}

TEST_CASE("a draughts ending is drawn after its moves, counted from when it arose") {
    Game game =
        played("draughts", "1k8/10/10/10/10/10/10/10/10/2K1K5 w - - 0 60", "47-41 1-6 41-47 6-11 47-36 11-2 36-41 2-7");
    game.reset(game.fen());
    CHECK_CONTAINS(game.fen(), "ending:8");
    play_moves(game, "41-36");
    CHECK_FALSE(game.outcome());
    play_moves(game, "7-1");
    CHECK(game.outcome().result == Result::Draw);
}

TEST_CASE("a turn with more forms than can be listed is still played") {
    Game game = played("progressive", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 15");
    CHECK(game.some_legal_moves(50).size() == 50);
    Random random(1);
    const Move move = game.random_move(random);
    CHECK(parse_move(game, to_uci(game.variant(), move)) == move);
    CHECK(parse_move(game, to_san(game, move)) == move);
}

TEST_CASE("a king among forty men finds its longest capture") {
    const std::string row = "1k1k1k1k1k1k1k2/16/";
    const Game game = played(
        R"({"extends": "draughts", "board": {"width": 16, "height": 16}, "setups": ["16/16/16/16/1k1k1k1k1k1k4/16/1k1k1k1k1k1k4/16/)" +
        row + row + row + R"(1k1k1k1k1k1k1k2/K15 w"]})");
    Random random(1);
    const std::size_t jumps = game.random_move(random).steps().size();
    CHECK(jumps > 30);
    CHECK(game.random_move(random).steps().size() == jumps);
}

TEST_CASE("en passant in a turn of several moves") {
    const char* pawns = "4k3/8/8/8/1p1p4/8/P3P3/4K3 w - - 0 5";
    Game both = played("marseillais", pawns, "a2a4,e2e4");
    both.reset(both.fen());
    CHECK_CONTAINS(both.fen(), " a3,e3 ");
    CHECK(allows(both, "b4a3,d4e3"));
    CHECK(allows(both, "b4a3,e8e7"));
    CHECK_FALSE(allows(both, "e8e7,b4a3"));
    CHECK_FALSE(allows(played("marseillais", pawns, "a2a4,a4a5"), "b4a3,e8e7"));
    CHECK_FALSE(allows(played(R"({"extends": "chess", "rules": {"multi_move": 2}})", pawns, "a2a4,e2e4"), "b4a3,d4e3"));
}

TEST_CASE("a check ends a turn, and a turn that cannot be finished is a stalemate") {
    CHECK(played("marseillais", "4k3/8/8/8/8/8/8/R3K3 w - - 0 5", "a1a8").turn() == Side::Black);
    CHECK_FALSE(allows(played(R"({"extends": "marseillais", "rules": {"multi_move": {"check": "last_move"}}})",
                              "4k3/8/8/8/8/8/8/R3K3 w - - 0 5"),
                       "a1a8"));
    Game stuck = played("marseillais", "k7/2Q5/8/7p/8/7P/8/K7 b - - 0 5", "h5h4");
    stuck.reset(stuck.fen());
    CHECK(std::string(stuck.outcome().reason) == "stalemate");
}

TEST_CASE("walls, mills and gates are written as their players write them") {
    CHECK(last_san(played("duck", "", "e4@d5")) == "e4,d5");
    CHECK(played("duck", "", "e4,d5 Nc6,@e5").fen() ==
          "r1bqkbnr/pppppppp/2n5/4*3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2");
    CHECK(last_san(played("morris", "", "a1 b2 d1 d2 g1,xb2")) == "g1,xb2");
    const char* ready = "4k3/8/8/8/8/8/8/4K2R[EH] w K - 0 1";
    CHECK(last_san(played("seirawan", ready, "h1e1h")) == "O-O/Hh1");
    CHECK(played("seirawan", ready, "O-O/Ee1").fen() == "4k3/8/8/8/8/8/8/4ERK1[H] b - - 1 1");
    CHECK_CONTAINS(refusal([] { played("duck", "4k3/8/8/**6/8/8/8/4K3 w"); }), "only one duck");
}

TEST_CASE("a swap takes over the first move") {
    const Game hex = played(R"({"extends": "hex", "rules": {"swap": true}})", "", "c2 swap");
    CHECK((hex.man_at({1, 2}) == Man(Side::Black, 0) && !hex.man_at({2, 1}) && hex.turn() == Side::White));
    CHECK_FALSE(allows(played(R"({"extends": "hex", "rules": {"swap": true}})", "", "c2 c3 c4"), "swap"));
    CHECK(played(R"({"extends": "chess", "rules": {"swap": true}})", "", "e4 swap").fen() ==
          "rnbqkbnr/pppp1ppp/8/4p3/8/8/PPPPPPPP/RNBQKBNR w KQkq - 1 2");
}

TEST_CASE("a line of an exact length") {
    const char* exact = R"({"extends": "gomoku", "board": {"width": 7, "height": 1}, "setups": ["7 w"],
                            "rules": {"line": {"length": 5, "exact": true}}})";
    CHECK_FALSE(played(exact, "PPP1PP1 w", "d1").outcome());
    CHECK(played(exact, "PPP1P2 w", "d1").outcome().result == Result::WhiteWins);
}

TEST_CASE("Glinski's cells have their own names") {
    const Game game = played("glinski", "", "f5f6 e7e5 f6e6 k7k5");
    CHECK(game.moves()[2].type == MoveType::EnPassant);
    CHECK(last_san(game) == "k5");
    CHECK_FALSE(allows(game, "j2"));
}

TEST_CASE("a pass is a whole turn, or none of it") {
    const Game game = played(R"({"extends": "chess", "rules": {"multi_move": 2, "passing": "always"}})");
    CHECK(allows(game, "0000"));
    CHECK_FALSE(allows(game, "e2e4,0000"));
}

TEST_CASE("a capture that another rule forbids is not compulsory") {
    CHECK(allows(played(R"({"extends": "chess",
                            "rules": {"compulsory_capture": true, "multi_move": {"check": "last_move"}}})",
                        "n3k3/8/8/8/8/8/8/R3K3 w"),
                 "e1d1,a1a8"));
    CHECK(allows(played(R"({"extends": "chess", "rules": {"compulsory_capture": true, "walls": {"zone": "a4"}}})",
                        "4k3/8/8/8/R7/8/4n3/4K3 w"),
                 "a4b4,a4"));
}

TEST_CASE("a jump names its victim where the piece could also move there") {
    const Game game = played(
        R"({"extends": "turkish-draughts", "board": {"cylinder": true}, "rules": {"compulsory_capture": false}})",
        "7p/8/8/8/Kp6/8/8/8 w");
    CHECK_FALSE(parse_move(game, "a4d4").captures);
    CHECK(to_uci(game.variant(), parse_move(game, "a4d4xb4")) == "a4d4xb4");
    CHECK(parse_move(game, "a4d4xb4").captures);
}

TEST_CASE("castling is told from a flight to the same square") {
    const Game game =
        played(R"({"extends": "chess", "rules": {"flying": 3, "en_passant": false}})", "4k3/8/8/8/8/8/8/4K2R w K");
    CHECK(parse_move(game, "e1g1").type == MoveType::Plain);
    CHECK(to_uci(game.variant(), parse_move(game, "O-O")) == "e1h1");
}

TEST_CASE("no gate is offered where nothing may enter") {
    Game game = played(R"({"extends": "seirawan", "pieces": {"hawk": {"zones": {"move": "not b1"}}}})",
                       "4k3/8/8/8/8/8/8/1N2K3[H] w B");
    CHECK(parse_move(game, "b1c3").further.empty());
}

TEST_CASE("gates and free castling share a FEN") {
    Game game = with_free_castling(played("seirawan"), "free");
    game.reset("4k3/8/8/8/8/8/8/1N2K2R[EH] w KB - 0 1");
    CHECK(game.fen() == "4k3/8/8/8/8/8/8/1N2K2R[EH] w KB - 0 1");
}

TEST_CASE("a drop on a numbered square and a jumper's promotion are read as they are written") {
    const char* house = R"({"extends": "checkers", "rules": {"drops": true}})";
    CHECK(last_san(played(house, "1p6/8/8/8/8/8/8/8[P] w", "P@17")) == "P@17");
    const char* jumping = R"({"extends": "chess", "rules": {"royalty": {"check": false}, "promotion": "rook",
                                                            "jumps": {"pieces": {"pawn": "fF"}}}})";
    CHECK(last_san(played(jumping, "4k3/P7/8/8/8/8/8/4K3 w", "a8=R")) == "a8=R");
}

TEST_CASE("a gate is told from a promotion and from the next move's drop") {
    const Game twice = played(R"({"extends": "shouse", "rules": {"multi_move": 2}})");
    CHECK(to_uci(twice.variant(), parse_move(twice, "b1c3,stop,H@b1")) == "b1c3,stop,H@b1");
    const Game shogi =
        played(R"({"extends": "minishogi", "rules": {"gating": true, "repetition": 4}})", "2k2/5/5/5/K3R[B] w E");
    CHECK(to_uci(shogi.variant(), parse_move(shogi, "Re5=+R/B")) == "e1e5+,B@e1");
}

TEST_CASE("a move is not legal if the duck could then only uncover the king") {
    const Game game = played(R"({"extends": "chess", "rules": {"walls": {"moves": true, "zone": "centre"}}})",
                             "4r2k/8/8/4p3/r3*2K/8/8/N7 w");
    CHECK(allows(game, "a1b3,d4"));
    Game blocked = game;
    blocked.reset("7k/8/8/8/3r*2K/8/8/N7 w");
    CHECK_FALSE(allows(blocked, "a1b3"));
    CHECK(allows(blocked, "h4h3,e5"));
}

TEST_CASE("a swap takes the reflection that exchanges every zone") {
    const Game game =
        played(R"({"extends": "gomoku", "rules": {"swap": true, "drops": {"zone": "own half"}}})", "", "c2 swap");
    CHECK(game.man_at({2, 13}) == Man(Side::Black, 0));
}

TEST_CASE("a piece's letter is not taken for a file or a capture by jumping") {
    const char* json =
        R"({"extends": "chess", "pieces": {"knight": {"letter": "x"}}, "setups": ["4k3/8/8/8/8/8/8/4K3 w"],
                           "rules": {"royalty": {"check": false}, "promotion": "rook", "jumps": {"pieces": {"pawn": "fF"}}}})";
    CHECK(parse_move(played(json, "4k3/8/8/2B5/8/1PB5/8/4K3 w"), "B3b4").from.name() == "c3");
    CHECK(parse_move(played(json, "4k3/8/8/8/8/2p5/1PX5/4K3 w"), "Xd4").from.name() == "c2");
}

TEST_CASE("a hopper keeps to its range round a cylinder") {
    const Game game = played(R"({"board": {"width": 5, "height": 2, "cylinder": true}, "setups": ["g4/1G1g1 w"],
                                 "pieces": {"hopper": {"letter": "g", "moves": "lpR3fW"}}})");
    CHECK(turns_of(game) == "b1b2");
}

TEST_CASE("a mix that cannot work is refused with the reason") {
    for (const auto& [json, reason] : std::vector<std::pair<const char*, const char*>>{
             {R"({"extends": "chess", "rules": {"jumps": {"pieces": {"king": "F"}}}})", "a jump gives no check"},
             {R"({"extends": "checkers", "rules": {"explosions": true}})", "cannot be foreseen"},
             {R"({"extends": "checkers", "rules": {"promotion": {"optional": true}}})", "must be to one piece"},
             {R"({"extends": "checkers", "rules": {"jumps": {"priority": "mots"}}})", R"(did you mean "most")"},
             {R"({"extends": "makruk", "rules": {"multi_move": 2}})", "single moves"},
             {R"({"extends": "xiangqi", "rules": {"walls": true}})", "chase"},
             {R"({"extends": "racingkings", "rules": {"multi_move": 2}})", "one move ahead"},
             {R"({"extends": "duck", "rules": {"royalty": {"check": true, "may_give_check": false}}})", "later step"},
             {R"({"extends": "crazyhouse", "rules": {"drops": {"compulsory": true}, "walls": true}})", "compulsory"},
             {R"({"extends": "loop", "rules": {"drops": {"compulsory": true}, "multi_move": {"check": "last_move"}}})",
              "compulsory"},
             {R"({"extends": "gustav3", "rules": {"gating": true}})", "also name gates"},
             {R"({"extends": "minishogi", "rules": {"enclosure": true}})", "without end"},
             {R"({"extends": "chess", "pieces": {"knight": {"moves": "lvnN"}}, "rules": {"swap": true}})",
              "both sides alike"},
             {R"({"extends": "tablut", "rules": {"flipping": true, "compulsory_capture": true}})", "flips come"},
             {R"({"extends": "tablut", "rules": {"swap": true}})", "both sides alike"},
             {R"({"extends": "hex", "board": {"cylinder": true}})", "can be a cylinder"},
             {R"({"extends": "glinski", "board": {"width": 10}})", "odd width"},
             {R"({"extends": "glinski", "pieces": {"knight": {"moves": "nN"}}})", "cannot bend"},
             {R"({"extends": "morris", "board": {"lines": ["a1-b3"]}})", "rank, file or diagonal"}}) {
        CHECK_CONTAINS(refusal([&, text = json] { played(text); }), reason);
    }
}

}  // namespace
}  // namespace boardwright::test
