#include "script.hpp"

namespace boardwright::test {
namespace {

// Without the computer's replies.
std::string typed_in(const std::string& variant, const std::string& lines, const std::string& fen = "") {
    std::vector<std::string> flags{"-v", variant};
    if (!fen.empty()) flags.insert(flags.end(), {"--fen", fen});
    return ConsoleScript("en")("sw re\n" + lines, flags);
}

TEST_CASE("the console takes a turn whole, or a step at a time") {
    check_in_order(typed_in("duck", "e4\ne4\nundo\nd4\ne5\ne6@e4\n"),
                   {"Place the duck: any empty square.\ne4 > e4\n\"e4\" is not possible.", "Taken back: e4",
                    "d4 > e5\nYou play 1. d4,e5", "You play 1... e6,e4", " *<"});
    check_in_order(typed_in("draughts", "32x23\n23-18\n14\n", "W:W32:B28,19,1"),
                   {" x ", "Jump on: 23x14.\n32x23 > 23-18\n\"23-18\" is not possible.", "You play 1. 32x23x14"});
    check_in_order(typed_in("morris", "a1\nb2\nd1\nd2\ng1\nd2\n"), {"Take a piece: xb2 or xd2.", "You play 3. g1,xd2"});
    check_in_order(typed_in("progressive", "e4\ne5\ne5e3\nNf6\n"),
                   {"Make the turn's next move.", "cannot move to e3", "You play 1... e5,Nf6"});
    check_in_order(typed_in("snailtrail", "b2\n"), {"You play 1. a1-b2,a1"});
    check_in_order(ConsoleScript("da")("fa au\nSF3/H\n", {"-v", "seirawan"}), {"Du spiller 1. Sf3/H"});
    check_in_order(
        ConsoleScript("da")("fa au\n0-0\nSC3\n", {"-v", "marseillais", "--fen", "4k3/8/8/8/8/8/8/1N2K2R w K - 0 5"}),
        {"Gør turens næste træk.\nO-O > ", "Du spiller 5. O-O,Sc3"});
}

TEST_CASE("the computer takes over an unfinished turn from its start") {
    check_in_order(ConsoleScript("en")("e4\ngo\n", {"-v", "duck", "--player", "random"}),
                   {"Taken back: e4", "random plays 1. "});
}

TEST_CASE("refusals are true in games of several steps and on other boards") {
    check_in_order(typed_in("draughts", "32-23\n22-17\n32-28\n19-23\n31-26\n28x19x10\n"),
                   {"The man on 32 cannot go to 23. You can play 32-27 or 32-28.", "There is no piece on 22.",
                    "A capture is compulsory. You can play 28x19.", "That capture is not possible."});
    check_in_order(typed_in("draughts", "35x24\n", "W:W32,35:B28,18,30"),
                   {"The man on 35 cannot go to 24. You can play"});
    check_in_order(
        typed_in("duck", "e4,e6\ne7e6\nNf6,e4\nd5,d4,d3\n"),
        {"The square e6 is blocked (duck).", "After Nf6: \"e4\" is not possible.", "The turn ends with d5,d4."});
    check_in_order(typed_in("lines-of-action", "b1b2\n"), {"The stone on b1 cannot go to b2. You can play"});
    check_in_order(typed_in("brandubh", "d1a1\n"), {"may never stop on a1."});
    check_in_order(typed_in("glinski", "l1l2\nk1k4\nk1k3\n"),
                   {"There is no piece on l1.", "The pawn on k1 cannot move to k4", "You play 1. k3"});
}

TEST_CASE("the console lists an enormous turn by its next step") {
    check_in_order(typed_in("progressive", "moves\n", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 15"),
                   {"The turn's next step:\n  Na3 Nc3"});
    check_in_order(typed_in("draughts", "moves\n", "W:W32:B28,19,1"), {"> moves\n  32x23x14\n"});
}

TEST_CASE("positions are built by each board's own names") {
    check_in_order(typed_in("draughts", "board\nK5 k28 31-33 -32 black 1\nok\nlist\n"),
                   {"PDN FEN: W:WK5,31,33:B1,K28"});
    check_in_order(typed_in("duck", "board\nKe1 ke8 *a1 *d4\nok\nlist\n"), {"FEN: 4k3/8/8/8/3*4/8/8/4K3 w"});
    check_in_order(typed_in("glinski", "board\nKa1 kl6 Ra2\nok\nKb1\n"), {"You play 1. Kb1"});
}

TEST_CASE("games of several steps are saved and loaded") {
    for (const char* variant :
         {"checkers", "draughts", "duck", "morris", "glinski", "hex", "marseillais", "seirawan"}) {
        const std::string text = ConsoleScript("en")("go 30\nlist\nsave\nvariant chess\nload\nlist\n",
                                                     {"-v", variant, "--player", "random", "--seed", "1"});
        const auto line_at = [&](std::size_t at) { return text.substr(at, text.find('\n', at) - at); };
        CHECK_CONTAINS(text, "Loaded");
        CHECK(line_at(text.find("\nFEN: ") + 1) == line_at(text.rfind("\nFEN: ") + 1));
    }
    const ConsoleScript script("en");
    script.folder.write("old.pdn", "[Black \"First\"]\n[White \"Second\"]\n1. 11-15 *\n");
    script("sw re\nload old.pdn\n23-19\nsave old.pdn\n");
    check_in_order(script.file("old.pdn"), {"[White \"Second\"]\n[Black \"First\"]", "1. 11-15 23-19 *"});
}

}  // namespace
}  // namespace boardwright::test
