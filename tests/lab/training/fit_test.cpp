#include "lab/training/fit.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

#include "evaluators/learned/network/kinship.hpp"
#include "evaluators/learned/network/lineage.hpp"
#include "evaluators/learned/shipped.hpp"
#include "lab/training/datagen.hpp"
#include "lab/training/model.hpp"
#include "lab/training/training_output.hpp"
#include "support/support.hpp"
#include "support/weights.hpp"
#include "variants/loader.hpp"

namespace boardwright::training {
namespace {

SharedWeights classic_of(const Game& game) {
    return std::make_shared<const learned::Weights>(learned::Weights::untrained(game.variant()));
}

// Games by node counts, which are the same on every machine.
PackedGames own_games(const Game& game, int count, int threads = 1) {
    PackedGames games;
    const auto on_games = [&](const PackedGames& more, int played) {
        games.append(more);
        return (count -= played) > 0;
    };
    generate_games({game, classic_of(game), nullptr, 40, 1, threads, nullptr, on_games});
    return games;
}

MatchResult against_classic(const Game& game, const SharedWeights& weights, int count) {
    const auto on_games = [&](const PackedGames& /*more*/, int played) { return (count -= played) > 0; };
    return generate_games({game, weights, classic_of(game), 40, 2, 1, nullptr, on_games});
}

// As the trainer sees the present position.
learned::Inputs inputs_of(const Game& game, const learned::Architecture& architecture) {
    std::string bytes;
    learned::PositionPacker(game.variant()).pack(game, bytes);
    learned::Inputs inputs(architecture);
    learned::make_packed_reader(game, architecture)(bytes.data(), inputs);
    return inputs;
}

}  // namespace

TEST_CASE("the trainer's model of a packed position and the evaluator agree, but for rounding") {
    for (const char* name : {"chess", "horde", "crazyhouse", "3check", "xiangqi", "antichess", "othello", "amazons",
                             "duck", "hex", "morris", "tablut", "checkers"}) {
        Game game = load_variant(name);
        Random random(1);
        const auto weights = std::make_shared<const learned::Weights>(test::random_network(game, random));
        const learned::Architecture& architecture = weights->network()->architecture;
        const Tables tables = Tables::of(*weights->network());
        Model model(architecture);
        for (int ply = 0; ply < 40 && !game.outcome(); ++ply, game.play(game.random_move(random))) {
            if (ply % 5 != 4) continue;
            const double score =
                200 * model.forward(tables, inputs_of(game, architecture), false) * sign_of(game.turn());
            CHECK_MESSAGE(std::abs(score - evaluate(game, "learned", weights).score) < 5, name, game.fen());
        }
    }
}

TEST_CASE("the model's gradient is the slope of its output") {
    Game game = load_variant("horde");
    Random random(1);
    const learned::Network network = *test::random_network(game, random).network();
    for (int ply = 0; ply < 31; ++ply) game.play(game.random_move(random));
    const learned::Inputs inputs = inputs_of(game, network.architecture);
    Model model(network.architecture);
    const Tables weights = Tables::of(network);
    Tables gradient = Tables::of(learned::Network::blank(network.architecture, 0));
    const float before = model.forward(weights, inputs, false);
    model.backward(1, gradient);
    for (Floats Tables::* table : {&Tables::features, &Tables::counts, &Tables::outputs}) {
        double norm = 0;
        for (const float slope : gradient.*table) norm += slope * slope;
        // A step up the gradient that should gain 0.02.
        Tables moved = weights;
        for (std::size_t index = 0; index < (moved.*table).size(); ++index)
            (moved.*table)[index] += static_cast<float>(0.02 * (gradient.*table)[index] / norm);
        CHECK(model.forward(moved, inputs, false) - before == doctest::Approx(0.02).epsilon(0.05).scale(0));
    }
}

TEST_CASE("games depend on the seed alone, and damaged ones are refused or harmless") {
    const Game game = load_variant("minishogi");
    const PackedGames games = own_games(game, 6);
    CHECK(own_games(game, 6, 3).bytes == games.bytes);
    const learned::Network network = learned::newborn(learned::architecture_for(game), 0, 200);
    const auto refusal_of = [&](const std::string& bytes) {
        return test::refusal([&] {
            Dataset dataset(game.variant(), 200, 0.5);
            dataset.add(bytes);
            CHECK(loss_of(network, game, dataset.points()) < 1);
        });
    };
    CHECK(refusal_of(games.bytes).empty());
    CHECK_CONTAINS(refusal_of(games.bytes.substr(0, games.bytes.size() - 1)), "other than games");
    int refused = 0;
    for (std::size_t place = 0; place < 100; ++place)
        refused += refusal_of(std::string(games.bytes).replace(place, 1, "\xF7")).empty() ? 0 : 1;
    CHECK(refused > 20);
}

TEST_CASE("a dataset forgets its oldest games first") {
    const Game game = load_variant("tictactoe");
    Dataset dataset(game.variant(), 200, 0.5);
    dataset.add(own_games(game, 20).bytes);
    const PackedGames later = own_games(game, 3);
    dataset.add(later.bytes);
    const char* last = dataset.points().back().bytes;
    dataset.forget_oldest();
    CHECK(std::ssize(dataset.points()) == later.positions);
    CHECK((dataset.points().back().bytes == last));
    CHECK(dataset.bytes() == later.bytes.size() + later.positions * sizeof(DataPoint));
}

TEST_CASE("games that repeat do not narrow a match's error") {
    const Game game = parse_variant(R"({"extends": "breakthrough", "board": {"width": 2, "height": 5},
        "setups": ["p1/2/2/2/1P w"]})",
                                    "tiny.json");
    const MatchResult many = against_classic(game, classic_of(game), 3200);
    CHECK(many.counted_games < 200);
    CHECK(many.elo_error > against_classic(game, classic_of(game), 200).elo_error / 2);
    CHECK(!many.shows_gain());
}

TEST_CASE("a piece's map has the squares where it stood, and no other") {
    const Game game = load_variant("microchess");
    Random random(1);
    const auto weights = std::make_shared<const learned::Weights>(test::random_network(game, random));
    Dataset dataset(game.variant(), 200, 0.5);
    dataset.add(own_games(game, 30).bytes);
    const auto reports = learned::probe_pieces(game, weights, dataset.some_positions(1000), dataset.visited());
    CHECK(std::ssize(reports) == game.variant().kind_count());
    for (const learned::PieceReport& piece : reports) {
        if (game.variant().pieces[piece.kind].pawn) {
            CHECK(piece.visited.has(Square{2, 1}.index()));
            CHECK(!piece.visited.has(Square{2, 0}.index()));
        }
        for (int index = 0; index < 30; ++index)
            CHECK(piece.squares[index].has_value() == piece.visited.has(Square{index % 5, index / 5}.index()));
    }
}

TEST_CASE("the verdict claims a gain only where the interval does, and starting values are no findings") {
    const Game game = load_variant("chess");
    const SharedWeights start = learned::shipped_weights(game.variant());
    TrainingResult result{.weights = start, .start = start, .pieces = {{.kind = 0, .worth = 100}}};
    result.test = MatchResult{{55, 0, 45}, 35, 68, 100};
    CHECK(!result.test->shows_gain());
    CHECK_CONTAINS(verdict_of(result), "shows no gain");
    CHECK(training_json(game.variant(), result, PlayerFiles("a.json"))["piece_values"].empty());
    result.test = MatchResult{{30, 0, 70}, -147, 76, 100};
    CHECK_CONTAINS(verdict_of(result), "is weaker");
}

TEST_CASE("a fit beats the evaluator whose games it learned from, and a prior keeps it near") {
    const Game game = load_variant("breakthrough");
    Dataset dataset(game.variant(), 0, 0.75);
    dataset.add(own_games(game, 1500).bytes);
    const learned::Network start = learned::newborn(learned::architecture_for(game), 0, dataset.eval_scale());
    const learned::Network fitted = fit(start, game, dataset.points(), {.epochs = 8, .seconds = 1e9, .threads = 2});
    const auto weights =
        std::make_shared<const learned::Weights>(learned::Weights::of(game.variant(), fitted, dataset.eval_scale()));
    CHECK(against_classic(game, weights, 400).shows_gain());

    const auto loss_after_a_few_games = [&](const learned::Network* prior) {
        const learned::Network network =
            fit(fitted, game, dataset.points().first(1000), {.prior = prior, .epochs = 20, .seconds = 1e9});
        return loss_of(network, game, dataset.points().last(20'000));
    };
    CHECK(loss_after_a_few_games(&fitted) < loss_after_a_few_games(nullptr));
}

}  // namespace boardwright::training
