#include <csignal>
#include <set>

#include "support/background.hpp"
#include "support/workshop.hpp"

namespace boardwright::test {
namespace {

// As "san=judgement" for those that are mistakes or worse.
std::string faults_in(const nlohmann::json& game) {
    std::vector<std::string> faults;
    for (const auto& move : game["moves"]) {
        if (move["judgement"].is_null()) continue;
        CHECK(move["best"] != move["move"]);
        if (move["judgement"] != "inaccuracy")
            faults.push_back(move["san"].get<std::string>() + '=' + move["judgement"].get<std::string>());
    }
    return join(faults, " ");
}

// Its trial games are short, so tests that are not about a game's rules use it.
constexpr std::string_view noughts_and_crosses = "[Variant \"tictactoe\"]\n\n1. P@b2 P@b1 2. P@a1 P@c3 *\n\n";

}  // namespace

TEST_CASE_FIXTURE(Workshop, "annotate finds planted blunders in unlike games") {
    scratch.write("games.pgn", R"(1. e4 e5 2. Nf3 Nc6 3. Bc4 Qg5 4. Nxg5 *

[Variant "connect4"]

1. P@d1 P@d2 2. P@c1 P@e1 3. P@c2 P@e2 4. P@c3 P@d3 5. P@c4 1-0

[GameType "20"]

1. 32-28 18-23 2. 37-32 23-29 3. 34x23 17-22 4. 28x17 19x26 *
)");
    const nlohmann::json games = json("annotate games.pgn --nodes 5000")["games"];
    REQUIRE(games.size() == 3);
    CHECK(faults_in(games[0]) == "Qg5=blunder");
    CHECK(games[0]["moves"][5]["move"] == "d8g5");
    CHECK(games[0]["moves"][5]["pawns"] > 5);

    CHECK(games[1]["moves"][7]["judgement"] == "blunder");
    CHECK(games[1]["moves"][7]["best"] == "P@c4");
    CHECK(games[1]["moves"][7]["win_in_plies"] == 1);
    CHECK(games[1]["moves"][8]["pawns"] == 100);
    CHECK(games[1]["moves"][8]["judgement"].is_null());

    // White's forced captures lose two men, and are no fault.
    CHECK(std::set<std::string>{"37-32=mistake", "37-32=blunder"}.contains(faults_in(games[2])));
}

TEST_CASE_FIXTURE(Workshop, "annotate judges a turn of several steps as a whole") {
    scratch.write("game.pgn", "[Variant \"marseillais\"]\n\n1. e3 e6,Nc6 2. Nf3,a3 Qh4,a6 *\n");
    const nlohmann::json turn = json("annotate game.pgn --nodes 40000")["games"][0]["moves"][3];
    CHECK(turn["move"] == "d8h4,a7a6");
    CHECK(turn["loss"] >= 0.2);
}

TEST_CASE_FIXTURE(Workshop, "annotate minds a missed mate in a won game, but not a slower one or a null move") {
    const std::string start = "[Variant \"losalamos\"]\n[FEN \"k5/6/1K4/6/6/2Q2R w - - 0 1\"]\n\n";
    scratch.write("games.pgn",
                  start + "1. Rf5 *\n\n" + start + "1. Qc5 1/2-1/2\n\n" + start + "1. -- Kb6 2. Rf6# 1-0\n");
    const nlohmann::json games = json("annotate games.pgn --nodes 2000")["games"];
    CHECK(games[0]["moves"][0]["win_in_plies"] == 2);
    CHECK(faults_in(games[0]).empty());
    CHECK(faults_in(games[1]) == "Qc5=blunder");
    CHECK(games[1]["moves"][0]["pawns"] == 0);
    CHECK(faults_in(games[2]).empty());
}

TEST_CASE_FIXTURE(Workshop, "annotate keeps the user's notes, and does not pile up its own") {
    scratch.write("game.pgn", R"([White "Ann"]
[Annotator "Bob"]
[Variant "tictactoe"]

{Before} 1. P@b2! {Centre} (1. P@a1 {Corner} P@b2) P@b1 {Edge (odd)} 2. P@a1 P@c3 3. P@c1?! P@a3 *
)");
    REQUIRE(run("annotate game.pgn --depth 9 --out once.pgn").status == 0);
    std::string once = read("once.pgn");
    std::ranges::replace(once, '\n', ' ');
    CHECK_CONTAINS(once, "[Annotator \"Bob\"]");
    CHECK_CONTAINS(once, "{Before} 1. P@b2 $1 {[%eval 0.00]} {Centre} (1. P@a1 {Corner} 1... P@b2) 1... P@b1 $4 ");
    CHECK_CONTAINS(once, " was better.} {Edge (odd)} (1... P@");
    CHECK_CONTAINS(once, "3. P@c1 $6 {[%eval 0.00] Blunder: ");
    CHECK(json("replay once.pgn")["games"][0]["plies"] == 6);
    CHECK(run("annotate once.pgn --depth 9 --concurrency 3").out == read("once.pgn"));
}

TEST_CASE_FIXTURE(Workshop, "annotate goes on after a bad game, and destroys no file") {
    const std::string games = "1. e5 *\n\n" + std::string(noughts_and_crosses);
    scratch.write("games.pgn", games);
    scratch.write("mine.pgn", "1. d4 *\n");
    std::filesystem::create_symlink("games.pgn", scratch.path() / "link.html");
    CHECK_CONTAINS(refusal("annotate games.pgn --out ./games.pgn"), "would be overwritten");
    CHECK_CONTAINS(refusal("annotate games.pgn --out link.html"), "would be overwritten");
    CHECK_CONTAINS(refusal("annotate games.pgn --out a.txt"), ".pgn, .pdn or .html");
    CHECK_CONTAINS(refusal("annotate games.pgn --player random"), "gives no scores");
    for (int time = 0; time < 2; ++time)
        CHECK_CONTAINS(refusal("annotate games.pgn --depth 2 --out mine.pgn"), "games.pgn:1:");
    CHECK(files() == "games.pgn link.html mine-earlier-1.pgn mine.pgn");
    CHECK(read("games.pgn") == games);
    CHECK(read("mine-earlier-1.pgn") == "1. d4 *\n");
    CHECK_CONTAINS(read("mine.pgn"), "[%eval");
}

TEST_CASE_FIXTURE(Workshop, "annotate finishes its files though nobody reads what it prints") {
    scratch.write("games.pgn", repeated(noughts_and_crosses, 100));
    test::run({"sh", "-c", R"("$0" annotate games.pgn --nodes 50 --out done.pgn | true)", program_path()},
              scratch.path());
    CHECK(files() == "done.pgn games.pgn");
    CHECK(times_in(read("done.pgn"), "[Analysis ") == 100);
}

TEST_CASE_FIXTURE(Workshop, "Ctrl-C leaves the games that were annotated") {
    scratch.write("games.pgn", repeated(noughts_and_crosses, 100'000));
    Background running("annotate games.pgn --nodes 50 --out done.pgn --out done.html", scratch.path());
    wait_for_draft();
    CHECK(running.end_with(SIGINT) == 130);
    CHECK(files() == "done.html done.pgn games.pgn");
    const std::size_t games = json("replay done.pgn")["games"].size();
    CHECK((games > 100 && games < 100'000));
}

}  // namespace boardwright::test
