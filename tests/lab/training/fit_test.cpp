#include "lab/training/fit.hpp"

#include <cmath>

#include "lab/training/duel.hpp"
#include "lab/training/model.hpp"
#include "lab/training/workshop.hpp"
#include "support/support.hpp"
#include "support/weights.hpp"
#include "variants/loader.hpp"

namespace boardwright::training {
namespace {

// Games by node counts, which are the same on every machine.
std::vector<GameRecord> games_between(const Game& game, const SharedWeights& challenger, int count, std::uint64_t seed,
                                      DuelResult* result = nullptr) {
    const auto classic = std::make_shared<const learned::Weights>(learned::Weights::untrained(game.variant()));
    std::vector<GameRecord> games;
    const auto on_game = [&](const GameRecord& record) {
        games.push_back(record);
        return std::ssize(games) < count;
    };
    const DuelResult found =
        spar({game, challenger ? challenger : classic, classic, seed, 1, nullptr, on_game}, 60, {});
    if (result != nullptr) *result = found;
    return games;
}

ExamplePool pool_of(const Game& game, int games) {
    ExamplePool pool(game, learned::Layout::of(game.variant()), 200);
    for (const GameRecord& record : games_between(game, nullptr, games, 1)) pool.add(record);
    return pool;
}

}  // namespace

TEST_CASE("the trainer's model and the evaluator agree, but for rounding") {
    for (const char* name : {"chess", "horde", "crazyhouse", "minishogi", "xiangqi", "antichess", "othello"}) {
        Game game = load_variant(name);
        Random random(1);
        const auto weights = std::make_shared<const learned::Weights>(test::random_weights(game.variant(), random));
        const Model model(*weights, true, 1);
        const ExamplePool pool = pool_of(game, 4);
        // So few positions are all kept, in order.
        REQUIRE(pool.fens().size() == pool.examples().size());
        REQUIRE(pool.fens().size() > 10);
        for (std::size_t index = 0; index < pool.fens().size(); index += 7) {
            game.reset(pool.fens()[index]);
            const double score = evaluate(game, "learned", weights).score;
            CHECK_MESSAGE(std::abs(model.score(pool, pool.examples()[index]) - score) < 5, game.fen());
        }
    }
}

TEST_CASE("a workshop keeps the latest games, in order, and no more than two files of them") {
    const test::Scratch scratch;
    const Game game = load_variant("tictactoe");
    Workshop workshop(scratch.path(), game, 5000);
    for (const GameRecord& record : games_between(game, nullptr, 200, 1)) workshop.keep(record);
    std::vector<std::int64_t> numbers;
    workshop.recall_games([&](const GameRecord& record) {
        numbers.push_back(record.fixture.number);
        return true;
    });
    CHECK((numbers.size() > 10 && numbers.size() < 60));
    CHECK(numbers.back() == 199);
    CHECK(numbers.front() == 200 - std::ssize(numbers));
}

TEST_CASE("a fit beats the evaluator whose games it learned from, with a network or without") {
    const Game game = load_variant("breakthrough");
    const ExamplePool pool = pool_of(game, 1500);
    learned::Weights start = learned::Weights::untrained(game.variant());
    start.odds_scale = pool.odds_scale();
    for (const bool with_network : {false, true}) {
        const auto weights = std::make_shared<const learned::Weights>(
            fit(start, pool, {.with_network = with_network, .seconds = 1e9, .threads = 2}));
        CHECK(weights->has_network() == with_network);
        DuelResult result;
        games_between(game, weights, 400, 2, &result);
        CHECK(result.elo > result.elo_error);
    }
}

}  // namespace boardwright::training
