#include <csignal>
#include <thread>

#include <nlohmann/json.hpp>

#include "core/support/random.hpp"
#include "core/support/strings.hpp"
#include "lab/questions/sweep/race.hpp"
#include "lab/questions/sweep/sweep_output.hpp"
#include "support/background.hpp"
#include "support/support.hpp"

namespace boardwright::test {
namespace {

struct SimulatedRace {
    Race race;
    std::vector<Trinomial> results;

    // A fifth of the games are drawn. `percents` are the first player's true scores.
    SimulatedRace(const std::vector<int>& percents, Random& random)
        : race(std::vector<Race::Lane>(percents.size(), {2, 200}), 0.05), results(percents.size()) {
        for (auto stage = race.next_stage(); !stage.empty(); stage = race.next_stage()) {
            for (std::size_t runner = 0; runner < percents.size(); ++runner) {
                if (games(runner) == 2 * stage[runner]) continue;
                while (games(runner) < 2 * stage[runner]) {
                    const auto roll = static_cast<int>(random.below(100));
                    ++results[runner][roll < percents[runner] - 10 ? 2 : roll < percents[runner] + 10 ? 1 : 0];
                }
                race.record(runner, results[runner], games(runner));
            }
        }
    }

    std::int64_t games(std::size_t runner) const { return static_cast<std::int64_t>(Sample(results[runner]).size()); }
};

Finished run_words(std::string_view command, const Scratch& scratch) {
    const std::vector<std::string_view> words = split_words(command);
    return run_boardwright({words.begin(), words.end()}, scratch.path());
}

// Three setups, of which the second is even. They are named, so that a command has no spaces in a word.
std::string write_odds(const Scratch& scratch) {
    scratch.write("odds.json", R"({"extends": "microchess", "setups": [
        {"name": "white-up", "fen": "1kbn1/ppppp/5/5/PPPPP/QKBNR w"},
        {"name": "even", "fen": "qkbnr/ppppp/5/5/PPPPP/QKBNR w"},
        {"name": "black-up", "fen": "qkbnr/ppppp/5/5/PPPPP/1KBN1 w"}]})");
    return "sweep -v odds.json --vary setups --depth 2 --max-moves 60 --json ";
}

}  // namespace

TEST_CASE("a race finds the fair one of eight in a fraction of the games") {
    Random random(1);
    std::int64_t games = 0;
    constexpr int races = 20;
    for (int run = 0; run < races; ++run) {
        const SimulatedRace simulated({10, 15, 88, 12, 53, 85, 90, 14}, random);
        CHECK(simulated.race.ranking().front() == 4);
        for (std::size_t runner = 0; runner < 8; ++runner) {
            CHECK(simulated.race.may_be_fairest(runner) == (runner == 4));
            games += simulated.games(runner);
        }
    }
    CHECK(games / races < 8 * 400 / 4);
}

TEST_CASE("a race's intervals hold together, though it stops on what it sees") {
    const std::vector percents{50, 50, 55, 30};
    Random random(2);
    int misses = 0;
    constexpr int races = 60;
    for (int run = 0; run < races; ++run) {
        const SimulatedRace simulated(percents, random);
        bool missed = false;
        for (std::size_t runner = 0; runner < percents.size(); ++runner) {
            const auto excludes = [](const Estimate& estimate, double truth) {
                return estimate.surely_above(truth) || estimate.surely_below(truth);
            };
            missed |= excludes(simulated.race.score(runner), percents[runner] / 100.0) ||
                      excludes(simulated.race.behind(runner), std::abs(percents[runner] - 50) / 100.0);
        }
        misses += missed ? 1 : 0;
        CHECK(simulated.games(0) >= simulated.games(3));
    }
    CHECK(misses <= races / 20);
}

TEST_CASE("a sweep spans all combinations, with one evaluator, and plays a game only once") {
    const Sweep sweep = plan_sweep(
        {"losalamos"},
        {Variation::parse("rules.promotion=true,[queen,rook],dragon"),
         Variation::parse("rules.repetition.result=draw,loss"), Variation::parse("rules.move_limit=50,50.0")},
        {.players = {load_player("boardwright")}}, std::nullopt);
    REQUIRE(sweep.versions.size() == 12);
    CHECK(sweep.match.variants.size() == 4);
    CHECK(sweep.versions[5].reference ==
          "losalamos:rules.promotion=[queen,rook],rules.repetition.result=draw,rules.move_limit=50.0");
    CHECK(sweep.versions[5].variant == sweep.versions[4].variant);
    CHECK_CONTAINS(sweep.versions[8].cause, "dragon");
    for (int variant = 0; variant < 4; ++variant) CHECK(sweep.match.evaluators_in(variant).front() == "classic");
    CHECK(sweep.match.games == 400);
}

TEST_CASE("a sweep ranks the even setup first, and gives the same in shards") {
    const Scratch scratch;
    const std::string sweep = write_odds(scratch);
    const Finished whole = run_words(sweep + "--out whole --concurrency 3", scratch);
    REQUIRE(whole.status == 0);
    const auto json = nlohmann::json::parse(whole.out);
    CHECK(json["versions"][0]["overrides"]["setups"] == "even");
    CHECK(json["decided"] == true);
    CHECK(json["games"] < 3 * 400 / 4);
    CHECK(json["versions"][2]["behind_interval"][0] > 0);
    CHECK(run_words("replay whole/games.pgn -v odds.json", scratch).status == 0);

    const std::string journal = read_file(scratch.path() / "whole/journal.jsonl");
    CHECK(run_words(sweep + "--out whole", scratch).out == whole.out);
    CHECK(read_file(scratch.path() / "whole/journal.jsonl") == journal);

    CHECK(run_words(sweep + "--out parts --shard 0/2", scratch).status == 0);
    CHECK_CONTAINS(run_words("merge parts", scratch).err, "shard 1/2");
    CHECK(nlohmann::json::parse(run_words("merge parts --partial --json", scratch).out)["complete"] == false);
    CHECK(run_words(sweep + "--out parts --shard 1/2", scratch).status == 0);
    CHECK(run_words("merge parts --json", scratch).out == whole.out);
    for (const char* file : {"games.pgn", "sweep.html"})
        CHECK(read_file(scratch.path() / "parts" / file) == read_file(scratch.path() / "whole" / file));
}

TEST_CASE("a sweep that is interrupted or killed carries on to the same end") {
    const Scratch scratch;
    const std::string sweep = write_odds(scratch) + "--concurrency 1 ";
    const std::filesystem::path journal = scratch.path() / "out/journal.jsonl";
    const auto lines = [&] {
        return std::filesystem::exists(journal) ? std::ranges::count(read_file(journal), '\n') : 0;
    };
    for (const int signal : {SIGINT, SIGKILL}) {
        const auto before = lines();
        Background running(sweep + "--out out", scratch.path());
        for (int wait = 0; wait < 20'000 && lines() < before + 4; ++wait) std::this_thread::sleep_for(Milliseconds(1));
        running.end_with(signal);
        CHECK(std::filesystem::exists(scratch.path() / "out/sweep.json"));
    }
    CHECK(run_words(sweep + "--out out", scratch).out == run_words(sweep, scratch).out);
}

TEST_CASE("a sweep refuses what it cannot do, and overwrites nothing") {
    const Scratch scratch;
    const auto refusal_of = [&](const std::string& words) {
        const Finished finished = run_words("sweep -v microchess -p random --games 8 " + words, scratch);
        CHECK(finished.status == 2);
        return finished.err;
    };
    CHECK_CONTAINS(refusal_of(""), "give --vary");
    CHECK_CONTAINS(refusal_of("--vary rules.stalmate=draw,loss"), R"(did you mean "stalemate")");
    CHECK_CONTAINS(refusal_of("--vary rules.stalemate=draw,,loss"), "empty value");
    CHECK_CONTAINS(refusal_of("--vary setups --shard 0/2"), "needs --out");
    scratch.write("mine/sweep.json", "{}");
    CHECK_CONTAINS(refusal_of("--vary setups --out mine"), "would be overwritten");

    const Finished first =
        run_words("sweep -v microchess -p random --games 8 --vary rules.move_limit=9,x -o out", scratch);
    CHECK_CONTAINS(first.out, "rules.move_limit=x does not load: microchess: rules.move_limit: must be a whole number");
    CHECK_CONTAINS(refusal_of("--vary rules.move_limit=9,10 -o out"), "different settings");
    CHECK(run_words("tournament -v microchess:rules.move_limit=9 -p random -p random -o out", scratch).status == 2);
}

}  // namespace boardwright::test
