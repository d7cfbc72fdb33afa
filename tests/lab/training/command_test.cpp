// The train command, as a real process that is really killed. How much it learns in a second is the machine's affair.
#include <csignal>
#include <future>
#include <map>
#include <thread>

#include <nlohmann/json.hpp>

#include "core/support/strings.hpp"
#include "evaluators/learned/weights_file.hpp"
#include "support/background.hpp"
#include "support/support.hpp"

namespace boardwright::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view small_game = R"({"extends": "breakthrough", "board": {"width": 5, "height": 6},
    "setups": ["ppppp/ppppp/5/5/PPPPP/PPPPP w - - 0 1"]})";

struct Studio {
    Scratch scratch;

    Studio() { scratch.write("game.json", small_game); }

    Finished run(std::string_view arguments) const {
        const std::vector<std::string_view> words = split_words(arguments);
        return run_boardwright({words.begin(), words.end()}, scratch.path());
    }
    nlohmann::json answer(const std::string& arguments) const {
        const Finished finished = run(arguments + " --json");
        REQUIRE_MESSAGE(finished.status == 0, arguments, ": ", finished.err);
        return nlohmann::json::parse(finished.out);
    }
    std::string refusal(std::string_view arguments) const {
        const Finished finished = run(arguments);
        CHECK_MESSAGE(finished.status == 2, std::string(arguments), ": ", finished.err);
        return finished.err;
    }
    nlohmann::json train(const std::string& more = "") const {
        return answer("train -v game.json --out mine.json --minutes 0.03 " + more);
    }
    std::string read(std::string_view name) const { return read_file(scratch.path() / name); }

    // By their names within the folder.
    std::map<std::string, std::string> positions_in(const std::string& folder = "mine.training") const {
        std::map<std::string, std::string> files;
        for (const fs::path& file : fs::directory_iterator(scratch.path() / folder)) {
            if (file.extension() == ".positions") files[file.filename().string()] = read_file(file);
        }
        REQUIRE(!files.empty());
        return files;
    }

    void copy_stored(const std::string& name) const {
        fs::copy(source_path("tests/data/stored/" + name), scratch.path(),
                 fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    }
    // Runs the shortest training, which must leave the player's weights as they were or show that it beat them.
    void check_keeps_or_beats(const nlohmann::json& before, const std::string& more) const {
        const nlohmann::json result = answer("train -v game.json --out mine.json --minutes 0.01 " + more);
        CHECK(result["start_evaluator"] == "learned");
        CHECK(result["evaluator"] == "learned");
        if (result["improved"] == false) CHECK(judgement() == before);
    }
    nlohmann::json judgement() const { return answer("eval -v game.json --player mine.json"); }

    void await_rounds(std::size_t count) const {
        const auto rounds = [&] {
            return nlohmann::json::parse(read("mine.training/checkpoint.json"))["rounds"].size();
        };
        while (!fs::exists(scratch.path() / "mine.training/checkpoint.json") || rounds() < count)
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
};

}  // namespace

TEST_CASE("train writes a player that every command can use, and goes on from it") {
    const Studio studio;
    const nlohmann::json first = studio.train();
    CHECK(first["positions"] > 0);
    const bool improved = first["improved"];
    CHECK(first["piece_values"] == (improved ? nlohmann::json{{"pawn", 1.0}} : nlohmann::json::object()));
    CHECK(improved == (first["test"]["elo"] > first["test"]["elo_error"]));
    CHECK(improved == (first["elo_gain"] > 0));
    CHECK(improved == learned::load_weights(studio.scratch.path() / "mine.weights")->is_trained());
    CHECK(first["evaluator"] == (improved ? "learned" : "classic"));
    CHECK(studio.answer("analyse -v game.json --player mine.json --depth 1")["evaluator"] == first["evaluator"]);

    CHECK(studio.run("check mine.json").status == 0);
    CHECK(studio.answer("analyse -v game.json --player mine.json --depth 3")["depth"] == 3);
    CHECK(studio.answer("eval -v game.json --player mine.json")["pawn"] == 100);
    studio.scratch.write("deep/heir.json", R"({"extends": "../mine.json", "depth": 2})");
    studio.scratch.write("t.json",
                         R"({"variants": ["game.json"], "players": ["deep/heir.json", "random"], "games": 2})");
    CHECK(studio.answer("tournament t.json --out results")["games"] == 2);
    CHECK_CONTAINS(studio.refusal("analyse -v chess --player mine.json"), "made for other rules");

    const nlohmann::json second = studio.train();
    CHECK(second["positions"] > first["positions"]);
    CHECK(second["rounds"][0] == first["rounds"][0]);
}

TEST_CASE("train carries on after Ctrl-C and after a kill, with every game that it had saved") {
    for (const int signal : {SIGINT, SIGKILL}) {
        const Studio studio;
        Background training("train -v game.json --out mine.json --minutes 0.2", studio.scratch.path());
        studio.await_rounds(1);
        CHECK(training.end_with(signal) == 128 + signal);
        CHECK(!fs::exists(studio.scratch.path() / "mine.json"));
        const auto games = studio.positions_in();

        const Finished finished = studio.run("train -v game.json --out mine.json --minutes 0.05");
        CHECK_MESSAGE(finished.status == 0, finished.err);
        CHECK_CONTAINS(finished.err, "Carrying on from");
        CHECK(std::ranges::includes(studio.positions_in(), games));
        CHECK(studio.run("check mine.json").status == 0);
    }
}

TEST_CASE("train hands back what it started from unless it has something better") {
    const Studio studio;
    const nlohmann::json result =
        studio.answer("train -v breakthrough --from boardwright --out mine.json --minutes 0.01");
    const bool is_unchanged =
        studio.read("mine.weights") == read_file(source_path("configs/weights/breakthrough.weights"));
    CHECK(is_unchanged == (result["test"]["elo"] <= result["test"]["elo_error"]));
    CHECK(is_unchanged == (result["elo_gain"] == 0));
}

TEST_CASE("train says when classic is a lower bar than the default player") {
    const Studio studio;
    const std::string train = "train --minutes 0.01 --concurrency 1 ";
    CHECK_CONTAINS(studio.run(train + "-v gardner --out borrowed.json").err, "give --from boardwright");
    CHECK(studio.run(train + "-v gardner --out beaten.json --from boardwright").err == "");
    CHECK(studio.run(train + "-v morris --out first.json").err == "");
}

TEST_CASE("train overwrites nothing but its own results, and names what is wrong") {
    const Studio studio;
    CHECK_CONTAINS(studio.refusal("train --minutes 0.01 -v game.json --out game.json"), "choose another --out");
    CHECK(studio.read("game.json") == small_game);
    studio.scratch.write("notes.html", "mine");
    CHECK_CONTAINS(studio.refusal("train --minutes 0.01 -v game.json --out notes.json"), "notes.html");
    CHECK_CONTAINS(studio.refusal("train -v game.json --out a.json --minutes 0"), "--minutes");
    CHECK_CONTAINS(studio.refusal("train --minutes 0.01 -v game.json --out a.json --from turing"), "--from");
    CHECK_CONTAINS(studio.refusal("train --minutes 0.01 -v game.json --out game.json/a.json"),
                   "cannot make this folder");

    studio.train();
    CHECK_CONTAINS(studio.refusal("train --minutes 0.01 -v chess --out mine.json"), "made for other rules");
    const auto [name, games] = *studio.positions_in().begin();
    studio.scratch.write("mine.training/" + name, games.substr(0, games.size() - 9));
    CHECK_CONTAINS(studio.refusal("train --minutes 0.01 -v game.json --out mine.json"), name + ": is cut short");
    studio.scratch.write("mine.training/games.jsonl", "{}\n");
    CHECK_CONTAINS(studio.refusal("train --minutes 0.01 -v game.json --out mine.json"), "games.jsonl:1");
    studio.scratch.write("mine.weights", studio.read("mine.weights") + ' ');
    CHECK_CONTAINS(studio.refusal("check mine.json"), "checksum");
}

TEST_CASE("after a change of the rules, train says how to start afresh") {
    const Studio studio;
    studio.train("--from boardwright");
    studio.train("--from boardwright");
    studio.scratch.write("game.json", R"({"extends": "connect4"})");
    CHECK_CONTAINS(studio.refusal("train --minutes 0.01 -v game.json --out mine.json"), "has changed since; --anew");
    const auto old_games = studio.positions_in();
    const std::string old_weights = studio.read("mine.weights");
    studio.train("--anew");
    CHECK(studio.positions_in("mine.training/earlier-1") == old_games);
    CHECK(studio.read("mine.training/earlier-1/mine.weights") == old_weights);
    CHECK(!studio.positions_in().contains(old_games.begin()->first));
    CHECK(studio.run("analyse -v game.json --player mine.json --depth 2").status == 0);
}

TEST_CASE("--from is not ignored when it contradicts an interrupted run") {
    const Studio studio;
    Background training("train -v breakthrough --out mine.json --minutes 0.2", studio.scratch.path());
    studio.await_rounds(1);
    training.end_with(SIGKILL);
    CHECK_CONTAINS(studio.refusal("train -v breakthrough --out mine.json --minutes 0.01 --from boardwright"), "--from");
}

TEST_CASE("damage to one of training's files loses neither the weights nor the games") {
    for (const std::string file :
         {"mine.training/checkpoint.json", "mine.weights", "mine.training/fee5c3ceb7bc80be.weights",
          "mine.training/e817370991391057.weights"}) {
        for (const bool is_deleted : {false, true}) {
            CAPTURE(file);
            const Studio studio;
            studio.copy_stored("training-1");
            const nlohmann::json before = studio.judgement();
            const std::string games = studio.read("mine.training/games.jsonl");
            studio.scratch.write(file, studio.read(file).substr(0, 30));
            if (is_deleted) fs::remove(studio.scratch.path() / file);
            studio.check_keeps_or_beats(before, "");
            CHECK(studio.read("mine.training/games.jsonl").starts_with(games));
        }
    }
}

TEST_CASE("damage is named by its file, with what can be done") {
    const Studio studio;
    studio.copy_stored("training-3");
    const std::string command = "train -v game.json --out mine.json --minutes 0.01 --concurrency 1";
    const auto [name, bytes] = *studio.positions_in().rbegin();
    studio.scratch.write("mine.training/" + name, bytes.substr(0, bytes.size() - 9));
    studio.scratch.write("mine.training/1-7.positions", bytes.substr(0, bytes.size() - 9));
    const std::string refusal = studio.refusal(command);
    CHECK_CONTAINS(refusal, name + ": is cut short; remove it to go on without its games");
    CHECK_CONTAINS(refusal, "1-7.positions: is cut short");
    fs::remove(studio.scratch.path() / "mine.training/1-7.positions");

    fs::rename(studio.scratch.path() / "mine.training" / name, studio.scratch.path() / "mine.training" / ("._" + name));
    studio.scratch.write("mine.training/checkpoint.json", "[1,]");
    const Finished finished = studio.run(command);
    CHECK(finished.status == 0);
    CHECK_CONTAINS(finished.err, "mine.training/checkpoint.json is damaged at byte 4");
}

TEST_CASE("--anew replaces weights only by better ones, even with a damaged checkpoint") {
    const Studio studio;
    studio.copy_stored("training-1");
    const std::string weights = studio.read("mine.weights");
    studio.scratch.write("mine.training/checkpoint.json", "[");
    studio.check_keeps_or_beats(studio.judgement(), "--anew");
    CHECK(studio.read("mine.training/earlier-1/mine.weights") == weights);
}

TEST_CASE("--anew is heeded after an interruption, and that run is kept") {
    const Studio studio;
    Background training("train -v game.json --out mine.json --minutes 0.2", studio.scratch.path());
    studio.await_rounds(1);
    training.end_with(SIGINT);
    const auto games = studio.positions_in();
    const Finished finished = studio.run("train -v game.json --out mine.json --minutes 0.01 --anew");
    CHECK_MESSAGE(finished.status == 0, finished.err);
    CHECK(!contains(finished.err, "Carrying on"));
    CHECK(studio.positions_in("mine.training/earlier-1") == games);
}

TEST_CASE("a checkpoint outlasts a respelling of the game, but tells other setups apart") {
    const Studio studio;
    const nlohmann::json first = studio.train();
    studio.scratch.write("old.json", small_game);
    studio.scratch.write("game.json", R"({"extends": "old.json", "pieces": {"pawn": {"moves": "fFmfW"}}})");
    CHECK(studio.train()["rounds"][0] == first["rounds"][0]);
    studio.scratch.write("game.json", R"({"extends": "old.json", "setups": ["ppppp/5/5/5/5/PPPPP w"]})");
    CHECK(studio.run("analyse -v game.json --player mine.json --depth 1").status == 0);
    CHECK_CONTAINS(studio.refusal("train -v game.json --out mine.json --minutes 0.01"), "other start positions");
}

TEST_CASE("analyse and eval name the evaluator that did the work") {
    const Studio studio;
    CHECK(studio.answer("analyse -v microchess --depth 1")["evaluator"] == "learned");
    CHECK(studio.answer("eval -v morris --evaluator strongest")["evaluator"] == "classic");
    CHECK_CONTAINS(studio.run("analyse -v morris --depth 1").out, "Evaluator: classic");
    CHECK(studio.answer("analyse --player random")["evaluator"].is_null());
}

TEST_CASE("weights of format versions 2 and 3 still open, with their checkpoints and games, and judge as they did") {
    for (const char* sample : {"training-2", "training-3"}) {
        const Studio studio;
        studio.copy_stored(sample);
        const nlohmann::json before = nlohmann::json::parse(studio.read("eval.json"));
        CHECK(studio.judgement()["terms"] == before["terms"]);
        studio.check_keeps_or_beats(studio.judgement(), "");
        CHECK(!fs::exists(studio.scratch.path() / "mine.training/earlier-1"));
    }
}

TEST_CASE("shards play side by side into one folder, and the next run learns from all their games") {
    const Studio studio;
    const std::string shard = "train -v game.json --out mine.json --minutes 0.01 --concurrency 1 --shard ";
    auto first = std::async(std::launch::async, [&] { return studio.run(shard + "0/2 --json"); });
    const std::int64_t positions = studio.answer(shard + "1/2")["positions"].get<std::int64_t>() +
                                   nlohmann::json::parse(first.get().out)["positions"].get<std::int64_t>();
    const auto files = studio.positions_in();
    REQUIRE(files.size() == 2);
    CHECK(files.begin()->second != files.rbegin()->second);
    CHECK(!fs::exists(studio.scratch.path() / "mine.json"));
    CHECK(studio.train()["rounds"][0]["positions"] >= positions);
    CHECK_CONTAINS(studio.refusal(shard + "0/2 --anew"), "--anew");

    fs::create_directory(studio.scratch.path() / "other.training");
    studio.scratch.write("other.training/1-0.positions", files.begin()->second);
    CHECK_CONTAINS(studio.refusal("train -v connect4 --out other.json --minutes 0.01"),
                   "1-0.positions: these games are of other rules");
}

TEST_CASE("a variant can start from the network of the game that it extends") {
    const Studio studio;
    studio.copy_stored("training-3");
    studio.scratch.write("child.json", R"({"extends": "game.json", "rules": {"stalemate": "loss"}})");
    const nlohmann::json result = studio.answer("train -v child.json --from mine.json --out heir.json --minutes 0.01");
    CHECK(result["start_evaluator"] == "learned");
    if (result["improved"] == false)
        CHECK(studio.answer("eval -v child.json --player heir.json")["terms"] == studio.judgement()["terms"]);
}

TEST_CASE("weights that are no network do not carry over to another game") {
    const Studio studio;
    studio.copy_stored("training-1");
    CHECK_CONTAINS(studio.refusal("train -v chess --from mine.json --out heir.json"), "only a network carries over");
}

TEST_CASE("what format version 1 stored still opens, and judges as it did") {
    const Studio studio;
    studio.copy_stored("training-1");
    const Finished finished = run_boardwright({"eval", "-v", "game.json", "--player", "mine.json", "--fen",
                                               "r1bn/1kp1/pP2/2P1/PB1P/RK2[Npp] b - - 0 9", "--json"},
                                              studio.scratch.path());
    REQUIRE_MESSAGE(finished.status == 0, finished.err);
    CHECK(nlohmann::json::parse(finished.out)["terms"] ==
          nlohmann::json::parse(
              R"({"classic": 147, "counts": -45, "placement": 35, "king_bearings": 50, "network": -154})"));
    const nlohmann::json rounds = nlohmann::json::parse(studio.read("mine.training/checkpoint.json"))["rounds"];
    const std::string games = studio.read("mine.training/games.jsonl");
    CHECK(studio.train()["rounds"][0]["positions"] == rounds[0]["positions"]);
    CHECK(studio.positions_in().contains("00000000000000-0.positions"));
    CHECK(studio.read("mine.training/games.jsonl") == games);
}

}  // namespace boardwright::test
