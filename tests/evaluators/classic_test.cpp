#include "evaluators/evaluation.hpp"
#include "support/support.hpp"
#include "variants/loader.hpp"

using namespace boardwright;

namespace {

double classic_score(std::string_view variant, std::string_view fen) {
    Game game = load_variant(variant);
    game.reset(fen);
    const Evaluation evaluation = evaluate(game, "classic");
    double sum = 0;
    for (const Term& term : evaluation.terms) sum += term.value;
    CHECK(sum == evaluation.score);
    return evaluation.score;
}

}  // namespace

TEST_CASE("classic derives the usual order of the chess pieces") {
    double previous = 0;
    for (const char* black : {"rnbqkbnr/ppp1pppp", "r1bqkbnr/pppppppp", "1nbqkbnr/pppppppp", "rnb1kbnr/pppppppp"}) {
        const double score = classic_score("chess", std::string(black) + "/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1");
        CHECK(score > previous);
        previous = score;
    }
}

TEST_CASE("classic guards the last man of a kind that must survive") {
    const std::string variant = "chess:pieces.king.royal=false,rules.castling=false,rules.extinction=knight";
    const auto with_black = [&](const std::string& pieces) {
        return classic_score(variant, pieces + "/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1");
    };
    CHECK(with_black("r1bqkbnr") > with_black("rn1qkbnr") + 200);
}

TEST_CASE("classic steers for whatever wins the variant") {
    struct Preference {
        const char* variant;
        const char* better;
        const char* worse;
    };
    for (const auto& [variant, better, worse] : std::vector<Preference>{
             {"chess", "4k3/8/P7/8/8/8/8/4K3 w", "4k3/8/8/8/8/P7/8/4K3 w"},
             {"chess", "k7/8/2K5/8/8/8/8/7R w", "8/8/8/3k4/8/8/8/K6R w"},
             {"chess", "4k3/8/8/8/8/8/4P3/4K3 w", "4k3/8/8/8/8/8/4N3/4K3 w"},
             {"kingofthehill", "7k/8/8/8/8/4K3/8/8 w", "7k/8/8/8/8/8/8/4K3 w"},
             {"racingkings", "8/8/7K/8/8/8/k7/8 w", "8/8/8/8/7K/8/k7/8 w"},
             {"3check", "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1", "4k3/8/8/8/8/8/8/R3K3 w - - 3+3 0 1"},
             {"antichess", "rnbqk3/8/8/8/8/8/8/7K w", "7k/8/8/8/8/8/8/RNBQK3 w"},
             {"crazyhouse", "4k3/8/8/8/8/8/8/4K3[Np] w", "4k3/8/8/8/8/8/8/4K3[Pn] w"},
             {"checkers", "1p6/8/8/8/8/8/8/K7 w", "1p6/8/8/8/8/8/8/P7 w"},
             {"amazons", "q*8/**8/10/10/10/10/10/10/10/9Q w", "q9/10/10/10/10/10/10/10/8**/8*Q w"},
             {"brandubh", "7/7/7/2P4/1PkP3/2P4/7 b", "7/7/3P3/k1P1P2/3P3/7/7 b"},
             {"hex", "11/11/11/4P6/11/5P5/11/6P4/11/11/11 b", "11/11/11/11/11/3P1P1P3/11/11/11/11/11 b"},
             {"lines-of-action", "p6p/8/8/3PP3/8/3P4/8/8 w", "p6p/8/P7/7P/8/8/8/3P4 w"},
             {"morris", "p**1**1/*1*1*1*/**3**/3*3/**3**/*1*1*1*/P**P**1[PPpp] w",
              "p**1**1/*1*1*1*/**3**/3*3/**3**/*1*1*P*/P**1**1[PPpp] w"},
             {"connect4", "7/7/7/7/7/p2P3[Pp] w", "7/7/7/7/7/P2p3[Pp] w"},
             {"othello", "8/8/8/3pP3/3Pp3/8/8/P7[Pp] w", "8/8/8/3pP3/3Pp3/8/1P6/8[Pp] w"}}) {
        CAPTURE(std::string(better));
        CHECK(classic_score(variant, better) > classic_score(variant, worse));
    }
}
