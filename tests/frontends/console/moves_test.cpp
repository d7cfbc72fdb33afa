#include "core/notation/moves.hpp"

#include "core/support/json/config_loader.hpp"
#include "core/support/random.hpp"
#include "core/support/strings.hpp"
#include "frontends/console/demo.hpp"
#include "frontends/console/move_input.hpp"
#include "frontends/console/phrase_book.hpp"
#include "script.hpp"
#include "variants/loader.hpp"
#include "variants/piece_words.hpp"

namespace boardwright::test {
namespace {

// What is typed, and a part of the answer.
using Exchanges = std::vector<std::pair<std::string, std::string>>;

// Types each move in the same position. `position` is a FEN, or moves from the start.
void check_answers(const std::string& language, const std::string& variant, const std::string& position,
                   const Exchanges& exchanges) {
    const bool danish = language == "da";
    const std::string plays = danish ? "Du spiller " : "You play ";
    std::string script = danish ? "fa au\n" : "sw re\n";
    for (const auto& [typed, answer] : exchanges) {
        script += typed + '\n';
        if (is_digit(answer[0])) script += danish ? "fortryd\n" : "undo\n";
    }
    const std::string output =
        ConsoleScript(language)(script, {"-v", variant, contains(position, "/") ? "--fen" : "--moves", position});
    std::size_t at = 0;
    for (const auto& [typed, answer] : exchanges) {
        at = output.find("> " + typed + '\n', at);
        REQUIRE(at != std::string::npos);
        at = output.find('\n', at) + 1;
        const std::string line = output.substr(at, output.find('\n', at) - at);
        INFO(variant, ": ", typed);
        if (is_digit(answer[0])) {
            CHECK(line == plays + answer);
        } else {
            CHECK_CONTAINS(line, answer);
        }
    }
}

constexpr const char* both_castlings = "r3k2r/1P4P1/8/8/8/8/8/R3K2R w KQkq - 0 1";

}  // namespace

TEST_CASE("the console reads RcSkak's move forms") {
    check_answers("da", "chess", "",
                  {{"E2E4", "1. e4"},
                   {"E2-E4", "1. e4"},
                   {"E4", "1. e4"},
                   {"e2 e4", "1. e4"},
                   {"G1-F3", "1. Sf3"},
                   {"SF3", "1. Sf3"},
                   {"sf3", "1. Sf3"},
                   {"B1C3", "1. Sc3"},
                   {"B4", "1. b4"},
                   {"BE4", "1. e4"},
                   {"1. d4!", "1. d4"}});
    check_answers(
        "da", "chess", "e4 d5",
        {{"E4*D5", "2. exd5"}, {"E4D5", "2. exd5"}, {"D5", "2. exd5"}, {"BxB", "2. exd5"}, {"EXD5", "2. exd5"}});
    check_answers(
        "da", "chess", "Nf3 e5",
        {{"F3xE5", "2. Sxe5"}, {"SE5", "2. Sxe5"}, {"SxB", "2. Sxe5"}, {"S*B", "2. Sxe5"}, {"sxb", "2. Sxe5"}});
    check_answers("da", "chess", both_castlings,
                  {{"o-o", "1. O-O"},
                   {"0-0-0", "1. O-O-O"},
                   {"O-O-O", "1. O-O-O"},
                   {"E1G1", "1. O-O"},
                   {"E1A1", "1. O-O-O"},
                   {"BxT=S", "er tvetydigt: bxa8=S eller gxh8=S?"}});
    check_answers("da", "chess", "8/4P3/8/k7/8/8/8/4K3 w",
                  {{"E8=D", "1. e8=D"},
                   {"e7e8t", "1. e8=T"},
                   {"E8L", "1. e8=L"},
                   {"e7e8q", "1. e8=D"},
                   {"E8", "e8=D, e8=L, e8=S eller e8=T?"},
                   {"E8=K", "Den forvandling er ikke mulig"}});
}

TEST_CASE("the console reads SAN and descriptive notation") {
    check_answers("en", "chess", "",
                  {{"e4", "1. e4"},
                   {"E2E4", "1. e4"},
                   {"E2-E4", "1. e4"},
                   {"Nf3", "1. Nf3"},
                   {"NF3", "1. Nf3"},
                   {"Ng1-f3", "1. Nf3"},
                   {"P-K4", "1. e4"},
                   {"p-k4", "1. e4"},
                   {"P - QB4", "1. c4"},
                   {"N-KB3", "1. Nf3"},
                   {"Kt-QB3", "1. Nc3"},
                   {"KN-B3", "1. Nf3"},
                   {"N-B3", "is ambiguous: Nc3 or Nf3?"},
                   {"P-R4", "a4 or h4?"}});
    check_answers("en", "chess", "e4 e5 Nf3",
                  {{"N-QB3", "2... Nc6"}, {"P-Q3", "2... d6"}, {"B-N5", "2... Bb4"}, {"B-B4", "2... Bc5"}});
    check_answers("en", "chess", "e4 e5 Nf3 d5",
                  {{"NxP", "3. Nxe5"},
                   {"PxP", "3. exd5"},
                   {"KPxQP", "3. exd5"},
                   {"NxP/K5", "3. Nxe5"},
                   {"d5", "3. exd5"},
                   {"E4*D5", "3. exd5"},
                   {"B-N5 ch", "3. Bb5+"},
                   {"NxQ", "No knight can capture any queen."}});
    check_answers("en", "chess", "e4 a6 e5 d5",
                  {{"PxP e.p.", "3. exd6"}, {"exd6 e.p.", "3. exd6"}, {"PxQP", "3. exd6"}});
    check_answers("en", "chess", both_castlings,
                  {{"P-KN8=Q", "1. g8=Q+"},
                   {"P-QN8(N)", "1. b8=N"},
                   {"PxQR=B", "1. bxa8=B"},
                   {"gxh8=Q+", "1. gxh8=Q+"},
                   {"O-O", "1. O-O"},
                   {"0-0-0", "1. O-O-O"},
                   {"QR-Q1", "1. Rd1"},
                   {"RxR", "Rxa8+ or Rxh8+?"},
                   {"R(KR1)xR", "1. Rxh8+"}});
    // The king's knight keeps its name on the other wing.
    check_answers("en", "chess", "Nf3 a6 Nd4 a5 Nb5 a4", {{"KN-QB3", "4. N5c3"}, {"QN-B3", "4. N1c3"}});
    check_answers("en", "microchess", "", {{"P-K3", "1. b3"}, {"P-R3", "1. e3"}});
    check_answers("en", "capablanca", "", {{"P-K4", "1. f4"}, {"N-KR3", "1. Nj3"}});
}

TEST_CASE("letter case settles what is otherwise ambiguous") {
    const std::string position = "4k3/8/8/8/2p5/1P6/8/4KB2 w";
    check_answers("en", "chess", position, {{"bxc4", "1. bxc4"}, {"Bxc4", "1. Bxc4"}, {"BXC4", "Bxc4 or bxc4?"}});
    check_answers("en", "chess", "4k3/8/8/8/2p5/1P6/8/2B1K3 w", {{"Bxc4", "cannot move to c4"}, {"BXC4", "1. bxc4"}});
    check_answers("da", "chess", "7k/8/8/4p3/3P4/8/4Q3/4K3 w",
                  {{"dxe5", "1. dxe5"}, {"Dxe5", "1. Dxe5+"}, {"DE5", "Dxe5+ eller dxe5?"}});
}

TEST_CASE("the console reads drops, passes, optional promotions and far squares") {
    check_answers("en", "crazyhouse", "4k3/8/8/8/8/8/8/4K3[NP] w",
                  {{"N@f3", "1. N@f3"},
                   {"n@F3", "1. N@f3"},
                   {"P@e4", "1. P@e4"},
                   {"N*f3", "1. N@f3"},
                   {"Q@e4", "White has no queen in hand."},
                   {"N@e8", "There is already a piece on e8."},
                   {"P@a8", "rules forbid that"}});
    check_answers("da", "crazyhouse", "4k3/8/8/8/8/8/8/4K3[NP] w", {{"S@F3", "1. S@f3"}, {"B@E4", "1. B@e4"}});
    check_answers("en", "shogi", "c4 g6",
                  {{"Bxh8", "2. Bxh8"},
                   {"b2h8+", "2. Bxh8=+B"},
                   {"Bxh8=+B", "2. Bxh8=+B"},
                   {"Bxh8+", "2. Bxh8=+B"},
                   {"P-=+B", "P-=+B"}});
    check_answers("da", "shogi", "c4 g6", {{"LxH8=+L", "2. Lxh8=+L"}, {"B2H8+", "2. Lxh8=+L"}, {"VD2", "2. Vd2"}});
    check_answers("en", "othello", "",
                  {{"f4", "1. f4"},
                   {"P@f4", "1. f4"},
                   {"a1", "You can play c5, d6, e3 or f4."},
                   {"pass", "You may not pass here."}});
    check_answers("en", "othello", "8/8/8/8/8/8/8/pP6[PPpp] w", {{"PASS", "1. pass"}});
    check_answers("da", "othello", "8/8/8/8/8/8/8/pP6[PPpp] w", {{"pas", "1. pas"}});
    check_answers("en", "connect4", "", {{"d", "1. d1"}});
    check_answers("da", "xiangqi", "", {{"B3B10", "1. Cxb10"}, {"CxS", "Cxb10 eller Cxh10?"}});
    const Scratch scratch;
    const std::string huge = scratch.write("huge.json", R"({"extends": "nocastle", "board": {"width": 16, "height": 16},
        "setups": ["k15/15P/16/16/16/16/16/16/16/16/16/16/16/16/16/K14R w"]})");
    check_answers("en", huge, "",
                  {{"P15P16=N", "1. p16=N"}, {"p16=Q", "1. p16=Q+"}, {"RP14", "1. Rp14"}, {"p1-p10", "1. Rp10"}});
}

TEST_CASE("an illegal move is told why") {
    check_answers("en", "chess", "",
                  {{"e3e4", "There is no piece on e3."},
                   {"e7e5", "The pawn on e7 is not yours: White is to move."},
                   {"g1g3", "The knight on g1 cannot move to g3"},
                   {"a1a3", "The way from a1 to a3 is blocked."},
                   {"Nd2", "Your own piece stands on d2."},
                   {"e2d3", "goes to d3 only to capture"},
                   {"e5", "No pawn can move to e5."},
                   {"Nxf3", "There is nothing to capture there; did you mean Nf3?"},
                   {"e2e9", "The board has no square e9."},
                   {"N@f3", "This variant has no drops."},
                   {"O-O", "A piece is in the way of castling."},
                   {"banana", "is neither a move nor a command"}});
    check_answers("da", "chess", "e4 e5",
                  {{"E3E4", "Der står ingen brik på e3."},
                   {"E7E5", "Der står ingen brik på e7."},
                   {"D7D5", "er ikke din"},
                   {"TxD", "Intet tårn kan slå en dronning."},
                   {"SE5", "Ingen springer kan gå til e5."},
                   {"E4E5", "kan ikke slå på e5"},
                   {"TA3", "Vejen fra a1 til a3 er spærret."}});
    check_answers(
        "en", "chess", "4r2k/8/8/8/8/8/4N3/4K3 w",
        {{"Nc3", "That would put your king in check."}, {"Qd4", "White has no queen."}, {"O-O", "no right to castle"}});
    check_answers("en", "chess", "4r1k1/8/8/8/8/8/P7/4K2R w K",
                  {{"a3", "That leaves your king in check"}, {"O-O", "out of check"}});
    check_answers("da", "chess", "4r1k1/8/8/8/8/8/P7/4K2R w K",
                  {{"A3", "Det lader din konge stå i skak. Du kan spille Kd1, Kd2, Kf1 eller Kf2."}});
    check_answers("en", "chess", "k4r2/8/8/8/8/8/8/4K2R w K",
                  {{"O-O", "would cross or land on"}, {"e1g1", "would cross or land on"}});
    check_answers("en", "antichess", "e4 d5", {{"Nf3", "A capture is compulsory. You can play exd5."}});
    check_answers("da", "antichess", "e4 d5", {{"SF3", "Der er slagtvang."}});
    check_answers("en", "racingkings", "", {{"Nc3", "may not give check"}});
    check_answers("en", "xiangqi", "", {{"b3b8", "needs just one piece to hop over"}, {"b1d2", "blocked"}});
    check_answers("en", "chess", "f3 e5 g4 Qh4", {{"e4", "The game is over. Black wins: checkmate (0-1)."}});
}

TEST_CASE("an en passant capture that bares the king is refused for that") {
    Game game = load_variant("chess");
    game.reset("7k/3p4/8/K3P2r/8/8/8/8 b");
    play_moves(game, "d5");
    CHECK_CONTAINS(refusal([&] { console::read_steps(game, {}, "exd6"); }), "would put your king in check");
}

TEST_CASE("in every variant the console reads what it writes, and refuses the rest with a reason") {
    for (const std::string& name : built_in_names(ConfigKind::Variant)) {
        Game game = load_variant(name);
        const Variant& variant = game.variant();
        Random random(hash_text(name));
        for (int ply = 0; ply < 80 && !game.outcome(); ++ply) {
            const Move move = game.random_move(random);
            const console::Language language{.danish = ply % 4 < 2};
            const std::string text = console::Notation(variant, language).spell(game, move);
            INFO(name, " ", game.fen(), " ", text);
            CHECK((console::read_steps(game, language, text) == move.steps()));
            CHECK((console::read_steps(game, {}, to_uci(variant, move)) == move.steps()));

            const Square to{static_cast<int>(random.below(variant.shape.width)),
                            static_cast<int>(random.below(variant.shape.height))};
            const std::string wild =
                (ply % 2 == 0 ? variant.shape.name(move.from) : variant.pieces[move.kind].letter + '@') +
                variant.shape.name(variant.shape.has(to) ? to : move.to);
            std::vector<Step> read;
            const std::string reason = refusal([&] { read = console::read_steps(game, {}, wild); });
            CHECK_MESSAGE(read.empty() != reason.empty(), wild);
            game.play(move);
        }
    }
}

TEST_CASE("the phrase book covers the rules of every built-in variant") {
    for (const std::string& name : built_in_names(ConfigKind::Variant)) {
        const Game game = load_variant(name);
        const Variant& variant = game.variant();
        std::vector<std::string> sentences = variant.explanations;
        for (const Piece& piece : variant.pieces) sentences.push_back(describe_piece(variant, piece));
        for (const std::string& sentence : sentences)
            CHECK_MESSAGE(console::to_danish(sentence, variant).has_value(), sentence);
    }
    const Game chess = load_variant("chess");
    CHECK(console::to_danish("A side that is checkmated loses.", chess.variant()).value_or("") ==
          "Den, der er mat, taber.");
    CHECK(!console::to_danish("A side that sneezes loses.", chess.variant()));
}

TEST_CASE("the demo's games are legal to their known ends") {
    const std::vector<std::pair<std::size_t, std::string>> ends{
        {45, "Be7#"}, {47, "Bxe7#"}, {33, "Rd8#"}, {50, "Rh3"}, {21, "Bd8#"}, {35, "Kd2#"}, {50, "h6"}, {82, "Rc2#"}};
    REQUIRE(console::famous_games().size() == ends.size());
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const console::FamousGame& famous = console::famous_games()[i];
        const Game start = load_variant("chess");
        Game game = start;
        play_moves(game, famous.moves);
        const std::vector<std::string> spelt = to_san(start, game.moves());
        CHECK(join(spelt, " ") == famous.moves);
        CHECK(spelt.size() == ends[i].first);
        CHECK(spelt.back() == ends[i].second);
        CHECK((famous.result == win_for(~game.turn())));
    }
}

}  // namespace boardwright::test
