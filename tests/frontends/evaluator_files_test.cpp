// Every command that plays or judges knows evaluator files.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/support/strings.hpp"
#include "frontends/web/roster.hpp"
#include "support/support.hpp"
#include "variants/loader.hpp"

namespace boardwright::test {
namespace {

// By `knights.json`, White takes the knight here and not the rook.
constexpr const char* two_victims = "7k/7p/8/5n2/3N4/1r6/7P/7K w - - 0 1";

struct Desk {
    Scratch scratch;

    Desk() {
        scratch.write("knights.json", R"({"extends": "turing", "values": {"knight": 20}})");
        scratch.write("one.epd", std::string(two_victims) + " bm Nxf5;");
    }

    // "FEN" stands for two_victims.
    Finished run(std::string_view line) const {
        std::vector<std::string> words;
        for (const std::string_view word : split_words(line)) words.emplace_back(word == "FEN" ? two_victims : word);
        return run_boardwright(words, scratch.path());
    }
    nlohmann::json answer(const std::string& line) const {
        const Finished finished = run(line + " --json");
        REQUIRE_MESSAGE(finished.status == 0, line, ": ", finished.err);
        return nlohmann::json::parse(finished.out);
    }
    std::string refused(std::string_view line) const {
        const Finished finished = run(line);
        CHECK_MESSAGE(finished.status == 2, std::string(line));
        return finished.err;
    }
    std::string converse(const std::string& command, const std::string& input) const {
        scratch.write("input", input);
        return test::run({"sh", "-c", "\"$0\" " + command + " < input", program_path()}, scratch.path()).out;
    }
};

}  // namespace

TEST_CASE_FIXTURE(Desk, "an evaluator's file plays under any search, by flag, by path or as an object") {
    std::filesystem::create_directory(scratch.path() / "sub");
    scratch.write("sub/path.json", R"({"evaluator": "../knights.json"})");
    scratch.write("sub/object.json", R"({"search": "turochamp", "evaluator": {"extends": "../knights.json"}})");
    CHECK(answer("analyse --fen FEN --depth 2 -e turing")["best_move"] == "d4b3");
    for (const std::string flags :
         {"-e knights.json", "-p knights.json", "-p knights.json:hash_mb=1", "-p sub/path.json", "-p sub/object.json",
          "-p rcskak:evaluator=knights.json", "-p turing -e knights.json"})
        CHECK_MESSAGE(answer("analyse --fen FEN --depth 2 " + flags)["best_move"] == "d4f5", flags);
    CHECK(answer("eval --fen FEN --player sub/path.json")["evaluator"] == "knights");
    CHECK(answer("suite one.epd --depth 2 -e knights.json")["solved"] == 1);
    CHECK(answer("balance -v microchess --games 2 --depth 1 --win-nodes 1 -e knights.json")["evaluator"] == "knights");
    CHECK(answer("sweep -v microchess --vary rules.move_limit=9,10 --games 8 --depth 1 -e knights.json")["evaluator"] ==
          "knights");
    CHECK_CONTAINS(refused("analyse -p turing -e shannon"), "or a file that extends one");
    CHECK_CONTAINS(refused("play -v xiangqi -e knights.json"), "xiangqi has no piece");
}

TEST_CASE_FIXTURE(Desk, "export scores by an evaluator's file, and outputs keep the files of others") {
    scratch.write("game.pgn", "1. e4 Nf6 2. e5 a6 3. exf6 *");
    for (const std::string name : {"out.csv", "out.html", "out.svg"}) scratch.write(name, "mine");
    for (int time = 0; time < 2; ++time) {
        CHECK(answer("export game.pgn -e knights.json --out out.csv")["positions"] == 6);
        answer("annotate game.pgn --depth 1 -e knights.json --out out.html");
        answer("diagram --out out.svg");
    }
    CHECK_CONTAINS(read_file(scratch.path() / "out.csv"), ",20,");
    for (const std::string ending : {".csv", ".html", ".svg"}) {
        CHECK(read_file(scratch.path() / ("out-earlier-1" + ending)) == "mine");
        CHECK_FALSE(std::filesystem::exists(scratch.path() / ("out-earlier-2" + ending)));
    }
}

TEST_CASE_FIXTURE(Desk, "values in hundredths are refused, and so is tuning onto a parent") {
    scratch.write("cents.json", R"({"values": {"pawn": 100, "knight": 320}})");
    CHECK_CONTAINS(refused("check cents.json"), "look like hundredths");
    scratch.write("child.json", R"({"extends": "knights.json"})");
    CHECK_CONTAINS(refused("tune -v microchess -e child.json --out knights.json --games 2"), "a file of its own");
    CHECK_CONTAINS(refused("eval child.json"), "--evaluator");
}

TEST_CASE_FIXTURE(Desk, "the paper machine breaks its ties by a file's constants, weights and terms") {
    const auto opening = [&](const std::string& keys) {
        scratch.write("many.json", R"({"values": {"knigth": 4, "rook": "five"}, "weights": {"matrial": 2},
                                   "squares": {"pawn": 3}, "constants": {"x": 1}})");
        for (const char* command : {"check many.json", "check -v chess many.json"}) {
            const std::string all = refused(command);
            for (const char* part :
                 {R"(mean "knight")", "values.rook", R"(mean "material")", "squares.pawn", "constants"})
                CHECK_CONTAINS(all, part);
        }
        scratch.write("own.json", R"({"extends": "turing")" + keys + "}");
        return answer("analyse -p turing -e own.json")["best_move"];
    };
    CHECK(opening("") == "e2e4");
    CHECK(opening(R"(, "constants": {"pawn_advance": -1})") != "e2e4");
    CHECK(opening(R"(, "weights": {"position_play": 0})") == "a2a3");
    CHECK(opening(R"(, "terms": {"men": {"zone": "h4", "worth": 9}})") == "h2h4");
}

TEST_CASE_FIXTURE(Desk, "the protocols and the browser's server take an evaluator's file") {
    scratch.write("Odd,Name=1.json", R"({"extends": "knights.json"})");
    const std::string go = fmt::format("position fen {}\ngo depth 2\n", two_victims);
    CHECK_CONTAINS(converse("uci -e knights.json", go), "bestmove d4f5");
    CHECK_CONTAINS(converse("uci", "setoption name Evaluator value Odd,Name=1.json\n" + go), "bestmove d4f5");
    const std::string load = "setoption name EvalFile value knights.json\nsetoption name Evaluator value default\n";
    CHECK_CONTAINS(converse("uci", load + go), "bestmove d4f5");
    CHECK_CONTAINS(converse("uci", load + "setoption name EvalFile value <empty>\n" + go), "bestmove d4b3");
    CHECK_CONTAINS(
        converse("xboard", fmt::format("protover 2\nnew\noption EvalFile=knights.json\nforce\nsetboard {}\nsd 2\ngo\n",
                                       two_victims)),
        "move d4f5");

    Game game = load_variant("chess");
    game.reset(two_victims);
    const web::Roster roster({(scratch.path() / "knights.json").string()}, game);
    const std::atomic<bool> stop = false;
    CHECK(roster.think("knights", 1, game, stop, {}).best_move().to == Square{5, 4});
}

TEST_CASE_FIXTURE(Desk, "a tournament goes on only with the evaluator that it began with") {
    scratch.write("child.json", R"({"extends": "knights.json"})");
    scratch.write("cup.json", R"({"variants": ["microchess"], "games": 2, "limit": {"depth": 1},
        "players": [{"name": "a", "evaluator": "child.json"}, {"name": "b", "evaluator": {"values": {"pawn": 1}}}]})");
    CHECK(answer("tournament cup.json --out out")["variants"][0]["evaluators"]["a"] == "child");
    scratch.write("knights.json", R"({"description": "The same.", "values": {"knight": 2e1}, "extends": "turing"})");
    CHECK(answer("tournament cup.json --out out --games 4")["games"] == 4);
    scratch.write("knights.json", R"({"extends": "turing", "values": {"knight": 19}})");
    CHECK_CONTAINS(refused("tournament cup.json --out out --games 6"), R"(the settings of "a" have changed)");
}

TEST_CASE_FIXTURE(Desk, "check tells evaluators from players, and finds a variant to try them on") {
    scratch.write("weighted.json", R"({"extends": "turing", "weights": {"safety": 0}})");
    scratch.write("player.json", R"({"extends": "turing", "nodes": 5})");
    scratch.write("bare.json", R"({"extends": "material"})");
    const nlohmann::json files = answer("check weighted.json player.json bare.json shannon")["files"];
    for (const int index : {0, 1, 2, 3}) CHECK(files[index]["kind"] == (index == 1 ? "player" : "evaluator"));

    scratch.write("cannon.json", R"({"values": {"cannon": 4}})");
    CHECK(answer("check cannon.json")["warnings"].empty());
    CHECK_CONTAINS(refused("check -v chess cannon.json"), "cannon.json:1: values.cannon: chess has no piece");
    scratch.write("slip.json", R"({"values": {"knigth": 4}})");
    CHECK_CONTAINS(refused("check slip.json"), R"(did you mean "knight")");
    scratch.write("own.json", R"({"values": {"zzyzx": 4}})");
    CHECK_CONTAINS(answer("check own.json")["warnings"].dump(), "fits no built-in variant");
    scratch.write("cup.json", R"({"variants": ["xiangqi"], "players": ["knights.json", "random"]})");
    CHECK_CONTAINS(refused("check cup.json"), "xiangqi has no piece");
}

TEST_CASE_FIXTURE(Desk, "new writes an evaluator that scores as its parent until it is edited") {
    int made = 0;
    for (const std::string parent : {"turing", "rcskak", "classic", "positional", "knights.json"}) {
        const std::string file = fmt::format("new{}.json", ++made);
        answer(fmt::format("new {} --extends {}", file, parent));
        const std::string eval = "eval --fen FEN -e ";
        CHECK_MESSAGE(answer(eval + file)["score"] == answer(eval + parent)["score"], parent);
    }
    CHECK_CONTAINS(read_file(scratch.path() / "new2.json"), R"("king_corner": 150)");
    answer("new cannons -e material -v xiangqi");
    CHECK_CONTAINS(read_file(scratch.path() / "cannons.json"), R"("cannon": )");
}

TEST_CASE_FIXTURE(Desk, "eval scores each line of a file, and goes on past a bad one") {
    scratch.write("some.epd", fmt::format("# two\r\n{}\r\nnot a position\r\n4k3/8/8/8/8/8/8/R3K3 b - - id \"ro\\ok\";",
                                          two_victims));
    const Finished finished = run("eval some.epd -e material --json");
    CHECK(finished.status == 2);
    CHECK_CONTAINS(finished.err, "some.epd:3:");
    const nlohmann::json positions = nlohmann::json::parse(finished.out)["positions"];
    REQUIRE(positions.size() == 2);
    CHECK(positions[0]["score"] == -5);
    CHECK(positions[1]["terms"]["material"] == 5);
    CHECK(positions[1]["id"] == "ro\\ok");
    CHECK(run("eval one.epd -e material").out ==
          fmt::format("line\tscore\tmaterial\tfen\n1\t-5\t-5\t{}\n", two_victims));
    scratch.write("empty.epd", "");
    CHECK_CONTAINS(refused("eval empty.epd"), "holds no positions");
    refused("eval one.epd --moves e4");
}

}  // namespace boardwright::test
