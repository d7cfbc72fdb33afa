#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/notation/moves.hpp"
#include "core/support/random.hpp"
#include "evaluators/evaluation.hpp"
#include "lab/questions/compare/comparison.hpp"
#include "support/support.hpp"
#include "variants/loader.hpp"

namespace boardwright::test {
namespace {

Finished compare_in_microchess(std::vector<std::string> words, const std::filesystem::path& folder = {}) {
    words.insert(words.begin(), {"compare", "-v", "microchess"});
    return run_boardwright(std::move(words), folder);
}

nlohmann::json comparison_of(std::vector<std::string> words) {
    words.emplace_back("--json");
    const Finished finished = compare_in_microchess(std::move(words));
    REQUIRE_MESSAGE(finished.status == 0, finished.err);
    return nlohmann::json::parse(finished.out);
}

// A match whose pairs are drawn from `outcomes`, looked at after each.
Finding simulated_finding(const std::vector<int>& outcomes, double within_elo, Random& random) {
    Pentanomial pairs{};
    Finding finding = Finding::Unclear;
    for (int pair = 0; pair < 500 && finding == Finding::Unclear; ++pair) {
        ++pairs[random.pick(outcomes)];
        finding = finding_of(pairs, within_elo);
    }
    return finding;
}

}  // namespace

TEST_CASE("looking after every pair rarely tells equal players apart, and does find a real lead") {
    Random random(5);
    int false_alarms = 0;
    int found = 0;
    for (int match = 0; match < 300; ++match) {
        false_alarms += simulated_finding({0, 1, 2, 2, 3, 4}, 1, random) != Finding::Unclear;
        found += simulated_finding({0, 0, 1, 1, 2, 2, 3, 4}, 30, random) == Finding::SecondStronger;
    }
    CHECK(false_alarms <= 15);
    CHECK(found >= 285);
}

TEST_CASE("the running interval agrees with the finding") {
    CHECK(confidence_sequence(Pentanomial{}).low == 0);
    CHECK(confidence_sequence(Pentanomial{}).high == 1);
    CHECK(finding_of({0, 0, 0, 0, 3}, 30) == Finding::Unclear);
    CHECK(finding_of({0, 0, 0, 0, 10}, 30) == Finding::FirstStronger);
    CHECK(confidence_sequence(Pentanomial{0, 0, 0, 0, 10}).low > 0.5);
    CHECK(confidence_sequence(Pentanomial{0, 0, 0, 0, 10}).high == 1);
    CHECK(finding_of({0, 0, 100, 0, 0}, 30) == Finding::Level);
    CHECK(confidence_sequence(Pentanomial{0, 0, 100, 0, 0}).high < score_of_elo(30));
    CHECK(finding_of({0, 0, 100, 0, 0}, 5) == Finding::Unclear);
}

TEST_CASE("names that are both evaluators and players") {
    const auto searches = [](const Contenders& both) { return both.players[0].search + ' ' + both.players[1].search; };
    const Contenders evaluators = read_contenders({"Turing", "rcskak"}, {}, {});
    CHECK(searches(evaluators) == "modern modern");
    CHECK(evaluators.players[0].evaluator == "turing");
    CHECK(evaluators.players[1].evaluator == "rcskak");
    CHECK_CONTAINS(evaluators.explanation.back(), "--as players");

    CHECK(searches(read_contenders({"turing", "rcskak"}, Reading::Player, {})) == "turing rcskak");
    CHECK(searches(read_contenders({"turing", "random"}, {}, {})) == "turing random");
    CHECK(searches(read_contenders({"turing", "rcskak:level=2"}, {}, {})) == "turing rcskak");
    CHECK(searches(read_contenders({"material", "lubochess"}, {}, {})) == "modern lubochess");
    CHECK(searches(read_contenders({"material", "turing"}, {}, "rcskak:level=2")) == "rcskak rcskak");

    CHECK_CONTAINS(refusal([] { read_contenders({"turing", "random"}, Reading::Evaluator, {}); }), "not an evaluator");
    CHECK_CONTAINS(refusal([] { read_contenders({"materal", "random"}, {}, {}); }), "did you mean \"material\"");
    CHECK_CONTAINS(refusal([] { read_contenders({"turing", "random"}, {}, "rcskak"); }), "--search is for evaluators");
}

TEST_CASE("compare stops once the result is clear, whichever player is named first") {
    const nlohmann::json result = comparison_of({"random", "turing"});
    CHECK(result["finding"] == "second");
    CHECK(result["games"] < 60);
    CHECK(result["players"].dump() == R"(["random","turing"])");
    CHECK(result["elo_interval"][1] < 0);
    CHECK(result["disagreements"].empty());
    CHECK_CONTAINS(result["verdict"].get<std::string>(), "turing is stronger than random in microchess");
    CHECK(comparison_of({"turing", "random"})["finding"] == "first");
}

TEST_CASE("compare calls an evaluator level with itself, and admits it when the budget is too small") {
    const nlohmann::json same = comparison_of({"material", "material", "--depth", "1", "--within", "100"});
    CHECK(same["finding"] == "level");
    CHECK_CONTAINS(same["warnings"].dump(), "identical");
    const nlohmann::json brief = comparison_of({"turing", "random", "--games", "4"});
    CHECK(brief["finding"] == "unclear");
    CHECK(brief["games"] == 4);
    CHECK(comparison_of({"material", "material", "--within", "1", "--minutes", "0.001"})["games"] < 1000);
}

TEST_CASE("the same few games over and over prove nothing") {
    const nlohmann::json result = comparison_of({"boardwright:depth=8", "boardwright:depth=1", "--random-plies", "0"});
    CHECK(result["points"] > 36);
    CHECK(result["games"] == 2 * (4 + 20));
    CHECK(result["finding"] == "unclear");
    CHECK_CONTAINS(result["verdict"].get<std::string>(), "more openings are needed");
}

TEST_CASE("disagreements hold each evaluator's own terms, at any concurrency") {
    const auto played = [](const char* threads) {
        return comparison_of({"rcskak", "turing", "--nodes", "200", "--games", "12", "--concurrency", threads});
    };
    const nlohmann::json result = played("1");
    CHECK(result == played("3"));
    CHECK(result["read_as"].dump() == R"(["evaluator","evaluator"])");
    REQUIRE(result["disagreements"].size() == 3);
    Game game = load_variant("microchess");
    double previous_gap = 1;
    for (const nlohmann::json& found : result["disagreements"]) {
        game.reset(found["fen"].get<std::string>());
        for (const int player : {0, 1}) {
            const Evaluation own = evaluate(game, result["players"][player].get<std::string>());
            CHECK(found["scores"][player].get<double>() == doctest::Approx(own.score / own.pawn));
            for (const Term& term : own.terms) {
                CHECK(found["terms"][term.name][player].get<double>() == doctest::Approx(term.value / own.pawn));
            }
            CHECK_NOTHROW(parse_move(game, found["moves"][player].get<std::string>()));
        }
        const std::array<double, 2> pawns = found["scores"];
        const double gap = std::abs(score_of_elo(100 * pawns[0]) - score_of_elo(100 * pawns[1]));
        CHECK((gap > 0 && gap <= previous_gap));
        previous_gap = gap;
    }
}

TEST_CASE("compare names the evaluators that played") {
    CHECK(comparison_of({"strongest", "random", "--depth", "1", "--games", "2"})["evaluators"].dump() ==
          R"(["learned",null])");
}

TEST_CASE("players with one evaluator disagree by their searches") {
    const nlohmann::json result = comparison_of({"boardwright:depth=1", "boardwright:depth=4", "--games", "6"});
    REQUIRE(!result["disagreements"].empty());
    CHECK(result["disagreements"][0]["terms"].empty());
    CHECK(result["disagreements"][0]["scores"][0] != result["disagreements"][0]["scores"][1]);
}

TEST_CASE("a perfect score has its bound in the table") {
    const Finished text = run_boardwright({"compare", "-v", "hex", "boardwright:depth=2", "random"});
    CHECK_CONTAINS(text.out, "it won all");
    CHECK_CONTAINS(text.out, "≥ +");
    CHECK(!contains(text.out, "n/a"));
}

TEST_CASE("compare ranks several evaluators in several variants") {
    const Scratch scratch;
    const std::string perverse =
        scratch.write("perverse.json", R"({"extends": "material", "weights": {"material": -1}})");
    const nlohmann::json result =
        comparison_of({"-v", "gardner", perverse, "classic", "shannon", "--games", "30", "--nodes", "100"});
    CHECK(result["read_as"].dump() == R"(["evaluator","evaluator","evaluator"])");
    CHECK(result["games"] == 3 * 2 * 30);
    CHECK(result["standings"][2]["player"] == "perverse");
    CHECK(result["variants"][1]["standings"][2]["player"] == "perverse");
    REQUIRE(result["pairings"].size() == 9);
    const nlohmann::json& total = result["pairings"][6];
    CHECK(total["variant"].is_null());
    CHECK(total["games"] == 60);
    CHECK(total["finding"] == "second");
    CHECK_CONTAINS(result["verdict"].get<std::string>(), "clearly stronger than perverse");
    // Time ends it only when each pairing has had as many games.
    CHECK(comparison_of({"classic", "material", "turing", "--depth", "1", "--minutes", "0.001"})["games"].get<int>() %
              6 ==
          0);
}

TEST_CASE("compare shows what each term is worth") {
    const Scratch scratch;
    const std::string own = scratch.write("own.json", R"({"extends": "material", "weights": {"tempo": 0}, "terms":
        {"hands": 1, "tempo": 1, "spite": {"counts": "men", "pieces": "queen", "worth": -20}}})");
    const std::vector<std::string> words{own, "--terms", "--games", "40", "--nodes", "100"};
    const nlohmann::json terms = comparison_of(words)["terms"];
    REQUIRE(terms.size() == 3);
    CHECK(terms[0]["term"] == "material");
    CHECK(terms[1]["term"] == "hands");
    CHECK(terms[1]["elo"] == 0);
    CHECK(terms[2]["finding"] == "second");
    CHECK_CONTAINS(compare_in_microchess(words).out, "is clearly better without spite");
    CHECK_CONTAINS(compare_in_microchess({"turing"}).err, "--terms");
    CHECK_CONTAINS(compare_in_microchess({"turing", "rcskak", "--terms"}).err, "one evaluator");
    CHECK_CONTAINS(compare_in_microchess({"strongest", "-v", "minixiangqi", "--terms"}).err, "other terms");
}

TEST_CASE("compare says how it read the names, writes its files, and refuses bad flags") {
    const Scratch scratch;
    const Finished text =
        compare_in_microchess({"turing", "rcskak", "--depth", "1", "--games", "2", "-o", "out"}, scratch.path());
    CHECK(text.status == 0);
    CHECK_CONTAINS(text.out, "are read as evaluators");
    CHECK_CONTAINS(text.out, "position_play_white");
    CHECK_CONTAINS(read_file(scratch.path() / "out/compare.html"), "turing against rcskak in microchess");
    CHECK(nlohmann::json::parse(read_file(scratch.path() / "out/compare.json"))["games"] == 2);

    for (const auto& [flag, value] : std::vector<std::pair<std::string, std::string>>{{"--as", "both"},
                                                                                      {"--games", "7"},
                                                                                      {"--within", "0"},
                                                                                      {"--max-moves", "1"},
                                                                                      {"--out", "out/compare.html"}}) {
        const Finished refused = compare_in_microchess({"turing", "random", flag, value}, scratch.path());
        CHECK(refused.status == 2);
        CHECK_CONTAINS(refused.err, flag);
    }
}

}  // namespace boardwright::test
