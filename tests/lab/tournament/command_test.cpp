// The tournament and merge commands, as real processes that are really killed.
#include <algorithm>
#include <csignal>
#include <set>
#include <thread>
#include <unistd.h>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/support/random.hpp"
#include "core/support/strings.hpp"
#include "support/background.hpp"
#include "support/support.hpp"

namespace boardwright {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Words words_of(std::string_view text) {
    const std::vector<std::string_view> views = split_words(text);
    return {views.begin(), views.end()};
}

using test::Background;

struct Workplace {
    test::Scratch scratch;

    Workplace() {
        scratch.write("t.json", R"({"variants": ["microchess", "chess"], "games": 20, "limit": {"nodes": 80},
            "players": ["boardwright", "random", "boardwright:evaluator=turing"], "adjudication": {"max_moves": 50}})");
    }

    // `before` starts the program, as `env` or `mpirun` does.
    test::Finished run(std::string_view arguments, Words before = {}) const {
        before.push_back(test::program_path().string());
        for (const std::string& word : words_of(arguments)) before.push_back(word);
        return test::run(before, scratch.path());
    }

    test::Finished succeed(std::string_view arguments, const Words& before = {}) const {
        test::Finished finished = run(arguments, before);
        REQUIRE_MESSAGE(finished.status == 0, std::string(arguments), ": ", finished.err);
        return finished;
    }

    std::string refusal(std::string_view arguments) const {
        const test::Finished finished = run(arguments);
        CHECK_MESSAGE(finished.status == 2, std::string(arguments), ": ", finished.err);
        return finished.err;
    }

    bool has(std::string_view name) const { return fs::exists(scratch.path() / name); }
    std::string read(std::string_view name) const { return test::read_file(scratch.path() / name); }
    std::string outputs(const std::string& folder) const {
        return read(folder + "/games.pgn") + read(folder + "/results.json");
    }
    nlohmann::json results(const std::string& folder) const {
        return nlohmann::json::parse(read(folder + "/results.json"));
    }
    std::int64_t lines_in(std::string_view name) const { return has(name) ? std::ranges::count(read(name), '\n') : 0; }

    // The outputs of t.json when nothing disturbs it.
    const std::string& undisturbed() const {
        static const std::string text = (succeed("tournament t.json --out whole --concurrency 1"), outputs("whole"));
        return text;
    }

    void wait_for_lines(std::string_view name, std::int64_t count) const {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
        while (lines_in(name) < count) {
            if (std::chrono::steady_clock::now() > deadline) FAIL("the journal does not grow");
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }

    // A tournament against a UCI engine that does `on_go` when asked to move, and notes each start in a file.
    void enter_engine(std::string_view on_go, std::string_view on_uci = "echo uciok") const {
        scratch.write("engine.sh", fmt::format("echo >> starts; while read -r word _; do case $word in uci) {};; "
                                               "isready) echo readyok;; go) {};; quit) exit;; esac; done\n",
                                               on_uci, on_go));
        scratch.write("e.json", R"({"variants": "chess", "games": 4, "limit": {"depth": 1}, "concurrency": 1,
            "players": ["random", {"name": "shaky", "command": ["sh", "engine.sh"]}]})");
    }
};

std::size_t occurrences(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; ++at) ++count;
    return count;
}

TEST_CASE_FIXTURE(Workplace, "a tournament from flags writes games that pgn-extract reads, and results that add up") {
    const std::string command = "tournament -v chess --player turing --player rcskak --player random --games 4 --out a";
    const test::Finished finished = succeed(command);
    CHECK_CONTAINS(finished.out, "12 games");
    CHECK(!test::contains(finished.err, "\x1b"));

    const test::Finished extracted =
        test::run({"sh", "-c", "PATH=$PATH:/usr/games pgn-extract -s a/games.pgn"}, scratch.path());
    CHECK((extracted.status == 0 && occurrences(extracted.out, "[Round ") == 12));
    CHECK(extracted.err == "");
    const std::string pgn = read("a/games.pgn");
    std::set<std::string_view> rounds;
    for (const std::string_view line : split(pgn, '\n')) {
        if (line.starts_with("[Round ")) rounds.insert(line);
    }
    CHECK(rounds.size() == 12);

    const nlohmann::json json = results("a");
    CHECK((json["format_version"] == 1 && json["games"] == 12 && json["pairings"].size() == 3));
    CHECK((json["pairings"][0]["players"] == nlohmann::json{"turing", "rcskak"}));
    CHECK((json["standings"][2]["player"] == "random"));
    double points = 0;
    for (const auto& row : json["standings"]) points += row["points"].get<double>();
    CHECK(points == 12);
    // A second run has nothing left to play.
    const std::string printed = succeed(command + " --json").out;
    CHECK(printed == read("a/results.json"));
    CHECK(lines_in("a/journal.jsonl") == 13);
}

TEST_CASE_FIXTURE(Workplace, "kills at random moments end in the games of an undisturbed run") {
    Random random(1);
    for (int kills = 0; kills < 8; ++kills) {
        Background running("tournament t.json --out a --concurrency 3", scratch.path());
        if (kills % 2 == 1)
            wait_for_lines("a/journal.jsonl", std::min<std::int64_t>(lines_in("a/journal.jsonl") + 5, 121));
        std::this_thread::sleep_for(std::chrono::microseconds(random.below(20'000)));
    }
    CHECK(lines_in("a/journal.jsonl") >= 20);
    succeed("tournament t.json --out a");
    CHECK((outputs("a") == undisturbed()));
    CHECK(lines_in("a/journal.jsonl") == 121);
}

TEST_CASE_FIXTURE(Workplace, "Ctrl-C leaves the outputs of the games so far, and a second writer is refused") {
    const std::string command = "tournament t.json --games 100000 --out a";
    for (const int signal : {SIGINT, SIGTERM}) {
        Background running(command, scratch.path());
        wait_for_lines("a/journal.jsonl", lines_in("a/journal.jsonl") + 3);
        for (const std::string& rival : {command, command + " --shard 0/2", std::string("merge a")}) {
            CHECK_CONTAINS(refusal(rival), "another process");
        }
        CHECK(running.end_with(signal) == 130);
        const nlohmann::json json = results("a");
        CHECK((json["complete"] == false && json["games"] == lines_in("a/journal.jsonl") - 1));
        CHECK((json["games"] == occurrences(read("a/games.pgn"), "[Round ")));
    }
}

TEST_CASE_FIXTURE(Workplace, "a full disk stops the run with a message, and the same command carries on") {
    // In blocks of 512 bytes: one tears the header, and sixty tear a game or games.pgn.
    const auto run_with_room = [&](std::size_t blocks, std::string_view file) {
        const test::Finished finished =
            run("tournament t.json --out a", {"sh", "-c", fmt::format(R"(ulimit -f {}; exec "$0" "$@")", blocks)});
        CHECK(finished.status == 1);
        CHECK_CONTAINS(finished.err, fmt::format("cannot write a/{}", file));
        return finished.err;
    };
    run_with_room(1, "journal.jsonl");
    const std::string message = run_with_room(60, "journal.jsonl");
    CHECK_CONTAINS(message, "the same command carries on");
    succeed("tournament t.json --out a");
    run_with_room(60, "games.pgn");
    CHECK((outputs("a") == undisturbed()));
    CHECK(!has("a/games.pgn.tmp"));
}

TEST_CASE_FIXTURE(Workplace, "exactly the games that a torn, damaged or shuffled journal lacks are played") {
    succeed("tournament t.json --out a");
    const std::string whole = read("a/journal.jsonl");
    const std::vector<std::string_view> lines = split(whole, '\n');
    std::string text = std::string(lines[0]) + '\n';
    for (std::size_t index = 120; index > 1; --index) {
        std::string line(lines[index]);
        if (index == 50) line[line.size() / 2] ^= 1;
        if (index % 7 != 0) text += line + '\n';
    }
    scratch.write("b/journal.jsonl", text + std::string(lines[1].substr(0, 100)));
    // The stop may also have fallen between saving games and saving standings.
    scratch.write("b/games.pgn", read("a/games.pgn").substr(0, 999));

    const test::Finished finished = succeed("tournament t.json --out b");
    CHECK_CONTAINS(finished.err, "has 1 damaged line");
    CHECK_CONTAINS(finished.err, "already holds 101 of the 120 games");
    CHECK(read("b/journal.jsonl").starts_with(text));
    CHECK(lines_in("b/journal.jsonl") == 122);
    CHECK((outputs("b") == undisturbed()));
}

TEST_CASE_FIXTURE(Workplace, "raising games extends a run, as raising rounds does a Swiss") {
    succeed("tournament t.json --games 6 --out a");
    const std::string before = read("a/games.pgn");
    succeed("tournament t.json --out a");
    CHECK(read("a/games.pgn").starts_with(before));
    CHECK((outputs("a") == undisturbed()));

    const std::string swiss = "tournament t.json --format swiss --games 2 ";
    for (const char* rest : {"--rounds 2 --out b", "--rounds 4 --out b", "--rounds 4 --out c"}) succeed(swiss + rest);
    CHECK((outputs("b") == outputs("c")));
    CHECK_CONTAINS(refusal("tournament t.json --format swiss --games 4 --rounds 4 --out b"),
                   "games was 2 and is now 4");
}

TEST_CASE_FIXTURE(Workplace, "different settings are refused, and nothing is overwritten") {
    const auto define = [&](std::string_view stalemate, int depth, std::string_view book) {
        scratch.write("v.json",
                      fmt::format(R"({{"extends": "microchess", "rules": {{"stalemate": "{}"}}}})", stalemate));
        scratch.write("p.json", fmt::format(R"({{"extends": "boardwright", "depth": {}}})", depth));
        scratch.write("b.pgn", book);
    };
    define("loss", 1, "1. a3 *");
    const std::string command = "tournament -v v.json --player p.json --player random --book b.pgn --out a --games ";
    succeed(command + "4");
    const std::string before = outputs("a") + read("a/journal.jsonl");
    CHECK_CONTAINS(refusal(command + "4 --seed 2"), "seed was 1 and is now 2");
    CHECK_CONTAINS(refusal(command + "4 --nodes 9"), "limit.nodes was not set and is now 9");
    CHECK_CONTAINS(refusal(command + "4 --player turing"), R"(is now ["p","random","turing"])");
    CHECK_CONTAINS(refusal(command + "2"), "cannot be cut to 2");
    define("win", 2, "1. b3 *");
    const std::string message = refusal(command + "4");
    for (const char* part : {"rules of \"v\"", "settings of \"p\"", "book openings of \"v\""})
        CHECK_CONTAINS(message, part);
    CHECK((outputs("a") + read("a/journal.jsonl") == before));

    // The journal alone is enough to write the outputs again.
    for (const char* name : {"v.json", "p.json", "b.pgn", "a/games.pgn"}) fs::remove(scratch.path() / name);
    succeed("merge a");
    CHECK((outputs("a") + read("a/journal.jsonl") == before));

    const std::vector<std::array<std::string, 3>> strangers{{"games.pgn", "mine", "would be overwritten"},
                                                            {"journal.jsonl", "my diary", "not a Boardwright journal"},
                                                            {"journal.jsonl",
                                                             R"({"journal":"boardwright","format_version":2})"
                                                             "\n",
                                                             "install a newer one"}};
    for (const auto& [name, text, cause] : strangers) {
        scratch.write("b/" + name, text);
        CHECK_CONTAINS(refusal("tournament t.json --out b"), cause);
        CHECK(read("b/" + name) == text);
    }
}

TEST_CASE_FIXTURE(Workplace, "a resumed run takes its openings from its journal, whatever build made them") {
    fs::copy(test::source_path("tests/data/stored/tournament-1"), scratch.path(), fs::copy_options::recursive);
    const std::string whole = read("out/journal.jsonl");
    const std::vector<std::string_view> lines = split(whole, '\n');
    for (const char* shard : {"0/1", "1/2"}) {
        fs::remove_all(scratch.path() / "a");
        // The header, and one game of each pair.
        scratch.write("a/journal.jsonl", fmt::format("{}\n{}\n{}\n", lines[0], lines[1], lines[2]));
        succeed(fmt::format("tournament tournament.json --out a --shard {}", shard));
        succeed("tournament tournament.json --out a");
        CHECK(occurrences(read("a/games.pgn"), "1. e3 {book} 1... e4 {book}") == 4);
    }
}

TEST_CASE_FIXTURE(Workplace, "results, games and the page name the evaluators that played, also after a merge") {
    scratch.write("v.json", R"({"extends": "microchess", "pieces": {"king": {"moves": "W"}}})");
    succeed("tournament -v microchess -v v.json -p boardwright -p random --depth 1 --games 2 --out a");
    const std::string sentence = "boardwright evaluates with classic in v, and with learned in microchess.";
    CHECK_CONTAINS(succeed("merge a").out, sentence);
    CHECK(results("a")["variants"][1]["evaluators"].dump() == R"({"boardwright":"classic","random":null})");
    CHECK_CONTAINS(read("a/games.pgn"), R"([BlackEvaluator "learned"])");
    CHECK_CONTAINS(read("a/report.html"), sentence);
    CHECK_CONTAINS(read("a/report.html"), "too narrow to trust");

    scratch.write("s.epd", "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#;\n");
    CHECK_CONTAINS(succeed("suite s.epd --depth 1 --json").out, R"("evaluator": "learned")");
}

TEST_CASE_FIXTURE(Workplace, "a run whose folder is replaced saves its games elsewhere, and leaves the new one alone") {
    const std::string command = "tournament t.json --games 100000 --out ";
    Background running(command + "a", scratch.path());
    wait_for_lines("a/journal.jsonl", 5);
    fs::remove_all(scratch.path() / "a");
    succeed("tournament t.json --out a");
    CHECK(running.end_with(SIGINT) == 1);
    CHECK((outputs("a") == undisturbed()));
    succeed("merge a-rescued-1 --partial");
    CHECK((results("a-rescued-1")["games"] >= 4));
}

TEST_CASE_FIXTURE(Workplace, "games that a journal has lost are not overwritten") {
    succeed("tournament t.json --games 2 --out a");
    const std::string games = read("a/games.pgn");
    const std::string journal = read("a/journal.jsonl");
    for (const std::string& rest : {std::string(), journal.substr(0, 99)}) {
        scratch.write("a/journal.jsonl", rest);
        CHECK_CONTAINS(refusal("tournament t.json --seed 2 --out a"), "would be overwritten");
    }
    scratch.write("a/journal.jsonl", journal.substr(0, journal.size() - 9));
    succeed("merge a --partial");
    CHECK((read("a/games-earlier-1.pgn") == games));
}

TEST_CASE_FIXTURE(Workplace, "files are written though nobody reads what is printed") {
    // The pipe has lost its reader before the program starts.
    const Words unread{"sh", "-c", R"(mkfifo p; exec 3<>p 4>p 3<&-; rm p; exec "$0" "$@" >&4 2>&4)"};
    run("compare -v microchess turing rcskak --depth 1 --games 2 --out a", unread);
    run("balance -v microchess --depth 1 --games 2 --win-nodes 1 --out a", unread);
    run("tournament -v microchess -p random -p random --games 2 --out a", unread);
    for (const char* file : {"a/compare.html", "a/balance.html", "a/report.html"})
        CHECK_MESSAGE(has(file), std::string(file));
}

TEST_CASE_FIXTURE(Workplace, "ratings counts repeats as the tournament did, and tells of names that are nearly alike") {
    succeed("tournament -v microchess -p boardwright:depth=2 -p turing --random-plies 0 --games 40 --out a");
    const nlohmann::json rated = nlohmann::json::parse(succeed("ratings a/games.pgn --json").out);
    CHECK((rated["games"] == 40 && rated["distinct_games"] == 8));
    for (const char* key : {"elo", "elo_error", "elo_at_least"})
        CHECK(rated["standings"][0][key] == results("a")["standings"][0][key]);

    std::string text;
    for (const char* name : {"Åse Lee", "åse  lee", "ÅseLee", "Bo"}) {
        text += fmt::format("[White \"{}\"]\n[Black \"Cy\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n", name);
    }
    scratch.write("club.pgn", text);
    const nlohmann::json club = nlohmann::json::parse(succeed("ratings club.pgn --json").out);
    CHECK((club["distinct_games"] == 4 && club["standings"][0]["player"] == "Cy"));
    CHECK_CONTAINS(club["warnings"].at(0).get<std::string>(), R"("Åse Lee", "åse  lee" and "ÅseLee" differ only)");
}

TEST_CASE_FIXTURE(Workplace, "three merged shards give the games of a whole run, and missing ones are named") {
    succeed("tournament t.json --out a --shard 1/3");
    const std::string message = refusal("merge a");
    for (const char* part : {"shard 0/3 is missing", "shard 2/3 is missing"}) CHECK_CONTAINS(message, part);
    CHECK((!test::contains(message, "1/3") && !has("a/results.json")));
    CHECK_CONTAINS(succeed("merge a --partial").out, "40 of 120 games");
    CHECK_CONTAINS(refusal("tournament t.json --out a --shard 0/2"), "one of 3 shards, not 2");
    CHECK_CONTAINS(refusal("tournament t.json --out a --shard 0/3 --seed 5"), "seed was 1");

    {
        const Background killed("tournament t.json --out a --shard 0/3", scratch.path());
        wait_for_lines("a/journal-0-of-3.jsonl", 5);
    }
    for (const char* shard : {"2/3", "0/3"}) succeed(fmt::format("tournament t.json --out a --shard {}", shard));
    const std::string printed = succeed("merge a --json").out;
    CHECK(printed == read("a/results.json"));
    CHECK((outputs("a") == undisturbed()));
}

TEST_CASE_FIXTURE(Workplace, "shards find their places under Slurm's variables and GNU parallel") {
    for (const char* task : {"SLURM_ARRAY_TASK_ID=3", "SLURM_ARRAY_TASK_ID=5"}) {
        succeed("tournament t.json --out a --shard auto",
                {"env", task, "SLURM_ARRAY_TASK_MIN=3", "SLURM_ARRAY_TASK_MAX=5", "SLURM_ARRAY_TASK_STEP=2",
                 "SLURM_ARRAY_TASK_COUNT=2"});
    }
    succeed("tournament t.json --out b --shard {}/3 ::: 0 1 2", {"parallel", "--will-cite", "--quote", "--jobs", "3"});
    for (const std::string folder : {"a", "b"}) {
        succeed("merge " + folder);
        CHECK((outputs(folder) == undisturbed()));
    }
    const Words nested{"env", "SLURM_ARRAY_TASK_ID=1", "SLURM_ARRAY_TASK_COUNT=2", "OMPI_COMM_WORLD_RANK=2",
                       "OMPI_COMM_WORLD_SIZE=4"};
    CHECK_CONTAINS(succeed("tournament t.json --out c --shard auto", nested).out, "Shard 6/8 ");
    const Words gaps{"env", "SLURM_ARRAY_TASK_ID=1", "SLURM_ARRAY_TASK_COUNT=2", "SLURM_ARRAY_TASK_MAX=7"};
    CHECK_CONTAINS(run("tournament t.json --out d --shard auto", gaps).err, "have gaps");
    CHECK_CONTAINS(run("tournament t.json --out d --shard auto", {"env", "-i"}).err, "none started this process");
}

TEST_CASE_FIXTURE(Workplace, "merge ends an SPRT where a whole run does, and the summary names the model") {
    const std::string command =
        "tournament -v microchess --player boardwright:depth=2 --player random --games 120 --sprt 0,60 ";
    const std::string summary = succeed(command + "--out a").out;
    for (const char* part : {"in normalized Elo", "H1 is accepted"}) CHECK_CONTAINS(summary, part);
    CHECK((results("a")["games"] < 120));
    for (const char* shard : {"0/2", "1/2"})
        CHECK_CONTAINS(succeed(command + "--out b --shard " + shard).out, "60 of its 60 games");
    succeed("merge b");
    CHECK((outputs("b") == outputs("a")));
}

TEST_CASE_FIXTURE(Workplace, "an engine that fails loses that game, is restarted, and is counted") {
    const std::vector<std::array<std::string, 2>> faults{{"exit 3", "engine crash"},
                                                         {"exit 0", "engine crash"},
                                                         {"echo bestmove a1h8", "illegal move"},
                                                         {"exec cat /dev/zero", "output flood"}};
    for (const auto& [on_go, reason] : faults) {
        enter_engine(on_go);
        scratch.write("starts", "");
        fs::remove_all(scratch.path() / "a");
        CHECK_CONTAINS(succeed("tournament e.json --out a").out, "shaky forfeited 4 of 4 games: 4 by " + reason);
        CHECK((results("a")["standings"][1]["forfeits"][reason] == 4));
        CHECK(occurrences(read("a/games.pgn"), "rules infraction") == 4);
        CHECK(lines_in("starts") == 5);
    }
}

TEST_CASE_FIXTURE(Workplace, "an engine that stops answering is given up after a bounded wait") {
    scratch.write("search.json", R"({"extends": "e.json", "timeouts": {"search_ms": 50}})");
    scratch.write("start.json", R"({"extends": "e.json", "timeouts": {"start_ms": 50}})");
    enter_engine("exec sleep 600");
    CHECK_CONTAINS(succeed("tournament search.json --games 2 --out a").out,
                   "shaky forfeited 2 of 2 games: 2 by engine hang");
    enter_engine("", ":");
    CHECK_CONTAINS(refusal("tournament start.json --out b"), "\"shaky\" did not start");
    CHECK(!has("b"));
    // It starts for the check before the first game, and never again.
    scratch.write("starts", "");
    enter_engine("", "[ $(wc -l < starts) = 1 ] || exit; echo uciok");
    CHECK_CONTAINS(succeed("tournament e.json --out c").out, "4 by engine crash");
}

TEST_CASE_FIXTURE(Workplace,
                  "real engines play under a clock, and one that lacks a variant is refused before any game") {
    scratch.write("e.json",
                  R"({"variants": "chess", "games": 2, "format": "gauntlet", "adjudication": {"max_moves": 12},
        "limit": {"clock": "0.3+0.01", "margin_ms": 10000}, "players": ["boardwright",
            {"name": "Fairy-Stockfish", "command": ["fairy-stockfish"], "protocol": "uci", "options": {"Threads": 1}},
            {"name": "Fairy-Max", "command": ["fairymax"], "protocol": "xboard", "depth": 2}]})");
    succeed("tournament e.json --out a");
    const nlohmann::json json = results("a");
    CHECK((json["games"] == 4));
    for (const auto& row : json["standings"]) CHECK(row["forfeits"].empty());
    CHECK_CONTAINS(read("a/games.pgn"), "[TimeControl \"0.3+0.01\"]");

    const std::string message = refusal("tournament e.json -v chess -v microchess --out b");
    for (const char* name : {"Fairy-Stockfish", "Fairy-Max"})
        CHECK_CONTAINS(message, fmt::format(R"("{}" does not play "microchess")", name));
    CHECK(!has("b"));
}

TEST_CASE_FIXTURE(Workplace, "a bad book is refused before any game, with its file and line") {
    const std::vector<std::array<std::string, 3>> books{
        {"b.epd", "4k3/p7/8/8/8/8/P7/4K3 w - -\n4k3/8/8 w - -\n", "b.epd:2: "},
        {"b.epd", "\n7k/5Q2/6K1/8/8/8/8/8 b - -\n", "b.epd:2: this opening leaves nothing to play"},
        {"b.epd", std::string("PK\3\4\0\0\1\0\0\0\xff", 11), "b.epd"},
        {"b.epd", "\n", "b.epd: the book holds no openings"},
        {"b.pgn", "[Event \"?\"]\n\n1. e4 e5\n2. Ke3 *\n", "b.pgn:4: "}};
    for (const auto& [name, text, message] : books) {
        scratch.write(name, text);
        CHECK_CONTAINS(refusal("tournament t.json -v chess --out a --book " + name), message);
        CHECK(!has("a"));
    }
}

TEST_CASE_FIXTURE(Workplace, "flags override the file, and a wrong one is named") {
    succeed("tournament t.json -v microchess --games 2 --depth 1 --random-plies 2 --seed 9 --out a");
    const nlohmann::json settings = results("a")["settings"];
    CHECK((settings["limit"] == nlohmann::json{{"depth", 1}, {"margin_ms", 250}}));
    CHECK((settings["seed"] == 9 && settings["openings"]["random_plies"] == 2 &&
           settings["adjudication"]["max_moves"] == 50));
    for (const std::string flag :
         {"--games 3", "--games many", "--clock soon", "--shard 3", "--sprt 5", "--format cup", "--concurrency 0"}) {
        CHECK_CONTAINS(refusal("tournament t.json --out b " + flag), flag.substr(0, flag.find(' ')));
    }
    CHECK_CONTAINS(refusal("tournament t.json"), "--out is required");
    CHECK_CONTAINS(refusal("tournament t.json --out t.json"), "cannot make the output folder");
    CHECK_CONTAINS(refusal("merge ."), "no journal here");
}

}  // namespace
}  // namespace boardwright
