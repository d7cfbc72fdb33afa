// `solve`, `tablebase` and `puzzles`, and the commands that use tables.
#include <csignal>

#include <fmt/format.h>

#include "core/notation/moves.hpp"
#include "support/background.hpp"
#include "support/workshop.hpp"
#include "variants/loader.hpp"

namespace boardwright::test {
namespace {

namespace fs = std::filesystem;

struct Study : Workshop {
    // With a position, whose FEN has spaces.
    nlohmann::json json_at(const std::string& command, const std::string& fen) const {
        const std::vector<std::string_view> words = split_words(command);
        std::vector<std::string> arguments(words.begin(), words.end());
        arguments.insert(arguments.end(), {"--fen", fen, "--json"});
        const Finished done = run_boardwright(arguments, scratch.path());
        REQUIRE_MESSAGE(done.status == 0, done.err);
        return nlohmann::json::parse(done.out);
    }

    std::map<std::string, std::string> tables_in(const std::string& folder) const {
        std::map<std::string, std::string> tables;
        std::error_code not_there_yet;
        for (const auto& entry : fs::directory_iterator(scratch.path() / folder, not_there_yet)) {
            if (entry.path().extension() == ".table") tables[entry.path().filename()] = read_file(entry.path());
        }
        return tables;
    }
};

constexpr const char* small_connect4 =
    "connect4:board.width=5,board.height=5,setups=5/5/5/5/5[PPPPPPPPPPPPPpppppppppppp]";

}  // namespace

TEST_CASE_FIXTURE(Study, "solve prints the value, the moves and the variations") {
    const nlohmann::json solved = json("solve -v tictactoe --moves a1");
    CHECK(solved["value"] == "draw");
    CHECK(solved["moves"] == nlohmann::json{"P@b2"});
    CHECK(solved["plies"].is_null());
    CHECK_CONTAINS(run("solve -v hexapawn --shortest").out, "Black wins in 3 moves (6 plies).");
    const nlohmann::json problem = json_at("solve --mate 2", "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1");
    CHECK(problem["variations"][0]["replies"].size() == 7);
    CHECK(problem["variations"][0]["replies"][0]["replies"].size() == 1);
    CHECK(json("solve --nodes 1000")["value"] == "unknown");
    CHECK_CONTAINS(refusal("solve --mate 2 --helpmate 2"), "only one of");
    CHECK(files() == "");
}

TEST_CASE_FIXTURE(Study, "a proof carries on from its checkpoint, and only from its own") {
    const std::string command = std::string("solve --concurrency 1 -v ") + small_connect4;
    const nlohmann::json whole = json(command);
    const std::uint64_t nodes = whole["nodes"];
    CHECK(json(command + " --checkpoint work --nodes " + std::to_string(nodes * 2 / 3))["complete"] == false);
    CHECK_CONTAINS(refusal("solve -v tictactoe --checkpoint work"), "another position");
    const nlohmann::json resumed = json(command + " --checkpoint work");
    CHECK(resumed["value"] == whole["value"]);
    CHECK(resumed["moves"] == whole["moves"]);
    CHECK(resumed["nodes"] < nodes * 3 / 4);
    CHECK(files() == "");
    scratch.write("notes", "my own");
    CHECK_CONTAINS(refusal("solve -v tictactoe --checkpoint notes"), "notes");
    CHECK(read("notes") == "my own");
}

TEST_CASE_FIXTURE(Study, "tablebase counts the positions, for either colour") {
    const nlohmann::json tables = json("tablebase KQvK KvKQ --out t")["tables"];
    CHECK(tables[0]["white_to_move"]["won"] == 144'508);
    CHECK(tables[0]["white_to_move"]["longest_plies"] == 19);
    CHECK(tables[0]["black_to_move"]["longest_fen"].is_null());
    CHECK(tables[1]["men"] == "KvKQ");
    CHECK(tables[1]["black_to_move"]["won"] == 144'508);
    CHECK(tables[2]["men"] == "KvK");
    CHECK(tables_in("t").size() == 2);
    CHECK(json_at("solve --shortest --tables t", tables[1]["black_to_move"]["longest_fen"])["plies"] == 19);

    CHECK_CONTAINS(refusal("tablebase KQRBNvKQR --out huge"), "TB to build");
    CHECK_CONTAINS(refusal("tablebase KQvKR --memory 5 --out huge"), "5.0 MB of memory");
    CHECK_FALSE(fs::exists(scratch.path() / "huge"));
}

TEST_CASE_FIXTURE(Study, "tables are the same after a kill, and from shards") {
    const std::string command = "tablebase -v microchess KQvKR KRvKN KPvK --out ";
    json(command + "whole --concurrency 2");
    {
        Background building(command + "killed --concurrency 1", scratch.path());
        while (tables_in("killed").size() < 2) std::this_thread::sleep_for(std::chrono::milliseconds(2));
        building.end_with(SIGKILL);
    }
    json(command + "killed");
    CHECK(tables_in("killed") == tables_in("whole"));
    fs::remove(scratch.path() / "killed" / tables_in("killed").rbegin()->first);
    json(command + "killed");
    CHECK(tables_in("killed") == tables_in("whole"));
    json(command + "shards --shard 0/2");
    CHECK(tables_in("shards").size() < tables_in("whole").size());
    json(command + "shards --shard 1/2");
    CHECK(tables_in("shards") == tables_in("whole"));
}

TEST_CASE_FIXTURE(Study, "a table is tied to what the rules mean, and refused if it is damaged") {
    json("tablebase -v microchess KRvK --out t");
    const std::string fen = "4k/5/5/5/5/KR3 w";
    scratch.write("same.json", R"({"extends": "microchess", "pieces": {"rook": {"moves": "WW"}}})");
    CHECK(json_at("solve -v same.json --tables t", fen)["method"] == "tables");
    CHECK_CONTAINS(refusal("solve -v microchess:pieces.rook.moves=R3 --tables t"), "no tables for the rules");
    CHECK_CONTAINS(refusal("analyse -p boardwright:tables=nowhere"), "no folder of tables");

    const auto [name, bytes] = *tables_in("t").begin();
    std::string flipped = bytes;
    flipped[bytes.size() / 2] ^= 1;
    for (const std::string& damaged :
         {flipped, bytes.substr(0, bytes.size() - 1), std::string(), std::string("text")}) {
        scratch.write("t/" + name, damaged);
        CHECK_CONTAINS(refusal("solve -v microchess --tables t"), name);
    }
}

TEST_CASE_FIXTURE(Study, "tables that cover none of the variants are refused by every command") {
    json("tablebase -v microchess KRvK --out t");
    scratch.write("counts.epd", "4k3/8/8/8/8/8/8/4K3 w - - ;D1 5\n");
    scratch.write("chess.pgn", "1. e4 *\n");
    for (const std::string command :
         {"solve", "analyse", "play", "suite counts.epd", "annotate chess.pgn", "serve --port 0"}) {
        CHECK(refusal(command + " --tables t") == "t: has no tables for the rules of chess\n");
    }
    CHECK_CONTAINS(refusal("analyse -p boardwright:tables=t"), "no tables for the rules of chess");
    const Finished piped = test::run(
        {"sh", "-c", "cat chess.pgn | \"$0\" annotate /dev/stdin --tables t", program_path().string()}, scratch.path());
    CHECK(piped.status == 2);
    CHECK_CONTAINS(piped.err, "no tables for the rules of chess");

    // One variant of several is enough.
    scratch.write("small.pgn", "[Variant \"microchess\"]\n\n1. c3 *\n");
    CHECK(json("annotate chess.pgn small.pgn --tables t --nodes 10")["games"].size() == 2);
    scratch.write("cup.json", R"({"adjudication": {"tables": "t"}})");
    for (const std::string cup : {"cup.json -p random", "-p boardwright:tables=t"}) {
        const std::string command = "tournament " + cup + " -p random --games 2 --nodes 10 -v hexapawn -v ";
        CHECK_CONTAINS(refusal(command + "gardner --out cup"), "no tables for the rules of hexapawn or gardner");
        CHECK(json(command + "microchess --out cup")["games"] == 4);
        fs::remove_all(scratch.path() / "cup");
    }
}

TEST_CASE_FIXTURE(Study, "a player with tables mates as quickly as can be, and minds the move limit") {
    const nlohmann::json built = json("tablebase -v microchess KBNvK KPvK --out t")["tables"][0]["white_to_move"];
    Game game = load_variant("microchess");
    game.reset(built["longest_fen"].get<std::string>());
    while (!game.outcome())
        play_moves(game,
                   json_at("analyse -v microchess --tables t --nodes 1", game.fen())["best_move"].get<std::string>());
    CHECK(game.moves().size() == built["longest_plies"]);

    const auto analysed = [&](const std::string& fen) {
        return json_at("analyse -v microchess --tables t --depth 4", fen);
    };
    const std::string longest = built["longest_fen"];
    CHECK(analysed(longest.substr(0, longest.find(' ')) + " w - - 90 60")["proven_draw"] == true);
    CHECK(analysed("4k/5/5/5/P4/K4 w - - 99 60")["best_move"] == "a2a3");
    // The search probes them too.
    CHECK(analysed("4k/5/5/2r2/5/KN2B w")["win_in_plies"] > 8);
}

TEST_CASE_FIXTURE(Study, "tournaments end games by tables, and annotate shows proven draws") {
    json("tablebase -v microchess KRvK KPvK --out t");
    scratch.write("book.epd", "4k/5/5/5/5/KR3 w - -\n");
    scratch.write("cup.json", R"({"variants": ["microchess"], "players": ["random", "boardwright"], "games": 2,
        "limit": {"nodes": 50}, "openings": {"book": "book.epd"}, "adjudication": {"tables": "t"}})");
    json("tournament cup.json --out cup");
    CHECK(times_in(read("cup/games.pgn"), "[Result \"1-0\"]") == 2);
    CHECK_CONTAINS(read("cup/games.pgn"), "endgame tables");

    scratch.write("game.pgn", "[Variant \"microchess\"]\n[FEN \"k4/5/5/5/P4/K4 w\"]\n\n1. Kb1 Kb6 *");
    CHECK(json("annotate game.pgn --tables t --nodes 100")["games"][0]["moves"][0]["proven_draw"] == true);
    run("annotate game.pgn --tables t --nodes 100 --out once.pgn");
    CHECK_CONTAINS(read("once.pgn"), "[%proven");
    CHECK(run("annotate once.pgn --tables t --nodes 100").out == read("once.pgn"));
}

TEST_CASE_FIXTURE(Study, "balance proves what it can, and says which men can win") {
    CHECK(json("balance -v tictactoe --games 2 --depth 1")["variants"][0]["setups"][0]["proven_draw"] == true);
    const nlohmann::json endings =
        json("balance -v microchess --setup petty --games 2 --depth 1")["variants"][0]["small_endings"];
    std::map<std::string, double> shares;
    for (const auto& ending : endings) shares[ending["men"]] = ending["share_won"];
    CHECK(shares.at("KRvK") == 1);
    CHECK(shares.at("KNvK") == 0);
    CHECK_FALSE(shares.contains("KRNvK"));
}

TEST_CASE_FIXTURE(Study, "each puzzle has one solution, and its file can be read") {
    for (const std::string variant : {"microchess", "minishogi", "checkers", "connect4"}) {
        CAPTURE(variant);
        const std::string command = fmt::format("puzzles -v {0} --count 3 --out {0}", variant);
        const nlohmann::json puzzles = json(command + ".epd --concurrency 1")["puzzles"];
        REQUIRE(puzzles.size() == 3);
        CHECK(json(command + ".pgn --concurrency 2")["puzzles"] == puzzles);
        for (const auto& puzzle : puzzles) {
            CHECK(json_at("solve --mate 2 -v " + variant, puzzle["fen"])["moves"] ==
                  nlohmann::json{puzzle["solution"][0]});
            CHECK(json_at("solve --mate 1 -v " + variant, puzzle["fen"])["moves"].empty());
        }
        CHECK(json(fmt::format("suite --nodes 20000 -v {0} {0}.epd", variant))["solved"] == 3);
        CHECK(run("replay " + variant + ".pgn").status == 0);
    }
}

TEST_CASE_FIXTURE(Study, "stored tables and checkpoints open") {
    fs::copy(source_path("tests/data/stored/proofs-1"), scratch.path());
    CHECK(json_at("solve -v microchess --shortest --tables .", "4k/5/5/5/5/KR3 w")["method"] == "tables");
    const Finished resumed = run("solve -v hexapawn --checkpoint hexapawn.checkpoint");
    CHECK_CONTAINS(resumed.err, "Carried on");
    CHECK_CONTAINS(resumed.out, "Black wins");
}

}  // namespace boardwright::test
