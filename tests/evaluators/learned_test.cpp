#include "core/game_state.hpp"
#include "evaluators/evaluator.hpp"
#include "evaluators/learned/compatibility.hpp"
#include "evaluators/learned/network/lineage.hpp"
#include "evaluators/learned/packed_position.hpp"
#include "evaluators/learned/shipped.hpp"
#include "evaluators/learned/weights_file.hpp"
#include "search/player_config.hpp"
#include "support/support.hpp"
#include "support/weights.hpp"
#include "variants/loader.hpp"

namespace boardwright::test {
namespace {

using MakeWeights = learned::Weights (*)(const Game&, Random&);
constexpr std::array<MakeWeights, 2> both_models{random_network, random_corrections};

SharedWeights shared_weights(MakeWeights make, const Game& game) {
    Random random(1);
    return std::make_shared<const learned::Weights>(make(game, random));
}

std::string some_weights_file(std::string_view variant, MakeWeights make = random_network) {
    return learned::encode_weights(*shared_weights(make, load_variant(variant)));
}

std::string refusal_of_weights(std::string_view bytes) {
    return refusal([&] { learned::decode_weights(bytes, "mine.weights"); });
}

}  // namespace

TEST_CASE("a learned score depends neither on the positions judged before it nor on the geometry, in any variant") {
    for (int count = 0; const std::string& name : built_in_names(ConfigKind::Variant)) {
        Game game = load_variant(name);
        Game large(game.shared_variant(), game.start_fen(), static_cast<int>(Game::hosts(game.variant()).size()) - 1);
        Random random(hash_text(name));
        const bool is_network = ++count % 8 != 0;
        const SharedWeights weights = shared_weights(both_models[is_network ? 0 : 1], game);
        visit_geometry<int>(Game(game), [&]<class G>(const GameOn<G>& start) {
            const auto running = make_evaluator("learned", start.rules(), weights);
            for (int ply = 0; ply < 120; ++ply) {
                if (game.outcome()) game.reset(game.start_fen());
                game.play(game.random_move(random));
                if (random.below(3) == 0 || game.outcome()) continue;
                const int score = running->score(on_geometry<G>(game).position());
                if (ply % 20 != 19) continue;
                if (is_network) large.reset(game.fen());
                REQUIRE_MESSAGE(score == evaluate(is_network ? large : game, "learned", weights).score, name,
                                game.fen());
            }
            return 0;
        });
    }
}

TEST_CASE("a network's counts are those of the position") {
    using namespace learned;
    const auto counts_of = [](const std::string& variant, const std::string& fen) {
        Game game = load_variant(variant);
        game.reset(fen);
        const Architecture architecture = architecture_for(game);
        std::string bytes;
        PositionPacker(game.variant()).pack(game, bytes);
        Inputs inputs(architecture);
        make_packed_reader(game, architecture)(bytes.data(), inputs);
        return std::pair(architecture, inputs);
    };
    const auto [chess, seen] = counts_of("chess", "4k3/8/2P5/3n4/4P3/4P3/8/R3K3 b - - 0 1");
    const auto group = [&](const char* piece) {
        return ArmyCounts + GroupCounts * chess.pieces[*load_variant("chess").variant().find_piece(piece)].group;
    };
    const std::span black(seen.counts);
    const std::span white = black.subspan(chess.counts_a_side());
    CHECK(white[group("pawn") + Men] == 3);
    CHECK(white[DoubledPawns] == 1);
    CHECK(white[IsolatedPawns] == 3);
    CHECK(white[FreePassers] == 1);
    CHECK(white[group("rook") + SafeChecks] == 1);
    CHECK(white[group("rook") + Mobility] == 10);
    CHECK(black[group("knight") + Harried] == 1);
    CHECK(black[group("knight") + Hanging] == 1);
    CHECK(black[StepsToEnemyPasser] == 2);
    // Seven men and two passed pawns.
    CHECK(seen.added.all().size() == 9);

    const auto [noughts, rows] = counts_of("tictactoe", "P1P/1p1/3[PPPpppp] b - - 0 2");
    CHECK(rows.counts[noughts.first_aim_count() + RowsLackingTwo] == 2);
    CHECK(rows.counts[noughts.counts_a_side() + noughts.first_aim_count() + RowsLackingOne] == 1);
}

TEST_CASE("the symmetries of a variant are found from its rules") {
    const auto symmetry = [](std::string_view name) { return learned::find_symmetry(load_variant(name).variant()); };
    CHECK(symmetry("chess") == learned::Symmetry{.mirror = true, .colours = true});
    CHECK(symmetry("microchess") == learned::Symmetry{.mirror = true, .colours = true});
    CHECK(symmetry("shogi") == learned::Symmetry{.mirror = true, .colours = true});
    CHECK(symmetry("horde") == learned::Symmetry{.mirror = true, .colours = false});
    CHECK(!symmetry("racingkings").colours);
    CHECK(!symmetry("connect4").colours);
    const Scratch scratch;
    CHECK(!symmetry(scratch.write("v.json", R"({"extends": "chess", "pieces": {"knight": {"moves": "lN"}}})")).mirror);
}

TEST_CASE("both colours are judged alike, and by a network both wings") {
    Game game = load_variant("crazyhouse");
    for (const MakeWeights make : both_models) {
        const SharedWeights weights = shared_weights(make, game);
        const auto score_of = [&](const char* fen) {
            game.reset(fen);
            return evaluate(game, "learned", weights).score;
        };
        const double score = score_of("r3k2r/pp3ppp/2n5/3P4/8/5N2/PP3PPP/R4RK1[Qbp] w - - 0 1");
        CHECK(score != evaluate(game, "classic").score);
        CHECK(score_of("r4rk1/pp3ppp/5n2/8/3p4/2N5/PP3PPP/R3K2R[BPq] b - - 0 1") == -score);
        if (weights->network() != nullptr)
            CHECK(score_of("r2k3r/ppp3pp/5n2/4P3/8/2N5/PPP3PP/1KR4R[Qbp] w - - 0 1") == score);
    }
}

TEST_CASE("weights come back from their file as they were") {
    for (const MakeWeights make : both_models) {
        const std::string bytes = some_weights_file("horde", make);
        CHECK(learned::encode_weights(learned::decode_weights(bytes, "")) == bytes);
    }
}

TEST_CASE("damaged weights are refused with the file and the reason") {
    const std::string bytes = some_weights_file("tictactoe");
    for (std::size_t place = 0; place < bytes.size(); place += place < 60 ? 1 : 101) {
        std::string changed = bytes;
        changed[place] = static_cast<char>(changed[place] ^ 4);
        CHECK_CONTAINS(refusal_of_weights(changed), "mine.weights");
        CHECK_CONTAINS(refusal_of_weights(bytes.substr(0, place)), "mine.weights");
    }
    CHECK_CONTAINS(refusal_of_weights(bytes + '\n'), "checksum");
    CHECK_CONTAINS(refusal_of_weights(std::string(bytes).insert(bytes.find('\n'), "\r")), "saved as text");
    CHECK_CONTAINS(refusal_of_weights("\xEF\xBB\xBF" + bytes), "saved as text");
    CHECK_CONTAINS(refusal_of_weights(std::string(bytes).replace(bytes.find('\n') + 1, 1, "\4")), "format version 4");
    CHECK_CONTAINS(refusal_of_weights(R"({"evaluator": "learned"})"), "not a file of weights");
}

TEST_CASE("weights for other rules are refused, whatever the rules are called") {
    const Scratch scratch;
    const auto weights =
        std::make_shared<const learned::Weights>(learned::decode_weights(some_weights_file("chess"), "w"));
    const auto refusal_on = [&](const std::string& variant) {
        return refusal([&] { evaluate(load_variant(variant), "learned", weights); });
    };
    CHECK_CONTAINS(refusal_on("kingofthehill"), "made for other rules");
    CHECK_CONTAINS(refusal_on(scratch.write("a.json", R"({"name": "chess", "extends": "3check"})")), "has changed");
    CHECK(refusal_on(scratch.write("b.json", R"({"extends": "chess", "description": "The same."})")).empty());
}

TEST_CASE("weights judge alike whatever the setups and the order of the pieces") {
    const Scratch scratch;
    // Removing a piece and adding it again puts it last.
    scratch.write("fewer.json", R"({"extends": "crazyhouse",
        "pieces": {"knight": null, "rook": null}})");
    const std::string reordered = scratch.write("reordered.json", R"({"extends": "fewer.json",
        "pieces": {"rook": {"letter": "r", "moves": "WW"}, "Knight": {"letter": "n", "moves": "N"}}})");
    for (const auto& [parent, file] : std::initializer_list<std::pair<std::string, std::string>>{
             {"crazyhouse", reordered},
             {"microchess", scratch.write("a.json", R"({"extends": "microchess",
                 "setups": ["qkbnr/ppppp/5/5/PPPPP/QKBNR w - - 0 1"]})")},
             {"chess", scratch.write("b.json", R"({"extends": "chess", "setups": ["4k3/8/8/8/8/8/4P3/4K3 w"]})")},
             {"breakthrough", scratch.write("c.json", R"({"extends": "breakthrough",
                 "setups": ["7p/8/8/8/8/8/8/PP6 w"]})")}}) {
        Game game = load_variant(parent);
        Game other = load_variant(file);
        CHECK(resolve_evaluator("strongest", other.variant()) == "learned");
        Random random(1);
        for (int ply = 0; ply < 80 && !game.outcome(); game.play(random.pick(game.legal_moves()))) {
            if (ply++ % 8 != 0) continue;
            other.reset(game.fen());
            CHECK_MESSAGE(evaluate(other, "strongest").score == evaluate(game, "learned").score, game.fen());
            const SharedWeights weights = shared_weights(both_models[ply / 8 % 2], game);
            CHECK_MESSAGE(evaluate(other, "learned", weights).score == evaluate(game, "learned", weights).score,
                          game.fen());
        }
    }
}

TEST_CASE("weights of format version 1 keep their checksum, and open after a piece is given a description") {
    const std::filesystem::path stored = source_path("tests/data/stored/training-1");
    const SharedWeights weights = learned::load_weights(stored / "mine.weights");
    CHECK(learned::checksum_of(*weights) == 0xfee5c3ceb7bc80be);

    const Scratch scratch;
    scratch.write("game.json", read_file(stored / "game.json"));
    const auto variant_with = [&](const std::string& keys) {
        return load_variant(scratch.write("edited.json", R"({"extends": "game.json", )" + keys + "}"));
    };
    const Game described = variant_with(R"("pieces": {"rook": {"description": "Slides."}})");
    const SharedWeights migrated = std::make_shared<const learned::Weights>(
        learned::decode_weights(learned::encode_weights(*learned::adapt_weights(weights, described.variant())), ""));
    const double score = evaluate(load_variant((stored / "game.json").string()), "learned", weights).score;
    CHECK(evaluate(described, "learned", weights).score == score);
    CHECK(evaluate(variant_with(R"("pieces": {"rook": {"moves": "WW"}})"), "learned", migrated).score == score);
}

TEST_CASE("each built-in file of weights is its variant's, and a close relative borrows it") {
    const auto scores = [](std::string_view variant, std::string_view evaluator) {
        Game game = load_variant(variant);
        std::vector<double> found;
        for (Random random(1); found.size() < 4; found.push_back(evaluate(game, evaluator).score))
            game.play(game.random_move(random));
        return found;
    };
    std::uintmax_t bytes = 0;
    for (const auto& file : std::filesystem::directory_iterator(source_path("configs/weights"))) {
        const std::string name = file.path().stem().string();
        CAPTURE(name);
        const SharedWeights weights = learned::shipped_weights(load_variant(name).variant());
        REQUIRE(weights);
        CHECK(learned::encode_weights(*weights) == read_file(file.path()));
        CHECK(scores(name, "strongest") == scores(name, "learned"));
        CHECK(scores(name, "strongest") != scores(name, "classic"));
        bytes += file.file_size();
    }
    CHECK(bytes <= 10'000'000);
    CHECK(scores("chess:rules.move_limit=30", "strongest") == scores("chess", "strongest"));
    CHECK(scores("morris", "strongest") == scores("morris", "classic"));
    CHECK_CONTAINS(refusal([&] { scores("morris", "learned"); }), "`train`");
}

TEST_CASE("training finds the nearest relative, and none for another kind of game") {
    const auto relative = [](std::string_view name) {
        const SharedWeights weights = learned::shipped_relative(load_variant(name).variant());
        return weights ? weights->variant : "none";
    };
    CHECK(relative("nightrider") == "chess");
    CHECK(relative("5check") == "3check");
    CHECK(relative("gothic") == "capablanca");
    CHECK(relative("morris") == "none");
}

TEST_CASE("a network is borrowed for other pieces, but not for other pawns, ranks or effects") {
    const auto lender = [](std::string_view name) {
        const SharedWeights weights = learned::shipped_weights_to_play(load_variant(name).variant());
        return weights ? weights->variant : "none";
    };
    for (const char* name : {"amazon", "cwda-fide-nutters", "janus", "seirawan", "orda"})
        CHECK(lender(name) == "chess");
    CHECK(lender("gardner") == "microchess");
    CHECK(lender("5check") == "3check");
    for (const char* name : {"legan", "grand", "rifle", "kinglet", "minixiangqi"}) CHECK(lender(name) == "none");
}

TEST_CASE("a borrowed network runs for a goal that its own game lacks") {
    const auto gain = [](std::string_view variant) {
        Game game = load_variant(variant);
        CHECK(resolve_evaluator("strongest", game.variant()) == "learned");
        game.reset("r3k3/p7/8/8/8/3K4/P7/R7 w - - 0 1");
        const double near = evaluate(game, "strongest").score;
        game.reset("r3k3/p7/8/8/8/8/P7/R2K4 w - - 0 1");
        return near - evaluate(game, "strongest").score;
    };
    CHECK(gain("kingofthehill:rules.move_limit=30") > gain("chess") + 150);
}

TEST_CASE("a borrowed network heeds a piece's stated value") {
    const auto lead = [](std::string_view variant) {
        Game game = load_variant(variant);
        game.reset("r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1");
        CHECK(resolve_evaluator("strongest", game.variant()) == "learned");
        return evaluate(game, "strongest").score;
    };
    CHECK(lead("chess:pieces.knight.value=4.2") - lead("chess:pieces.knight.value=3.2") ==
          doctest::Approx(100).epsilon(0.05));
}

TEST_CASE("a wider network starts out nearly as it was") {
    Game game = load_variant("minishogi");
    const SharedWeights weights = shared_weights(random_network, game);
    const auto wider = std::make_shared<const learned::Weights>(
        learned::Weights::of(game.variant(), learned::widened(*weights->network(), 64, 200), 200));
    Random random(1);
    for (int ply = 0; ply < 20 && !game.outcome(); ++ply, game.play(game.random_move(random)))
        CHECK(std::abs(evaluate(game, "learned", wider).score - evaluate(game, "learned", weights).score) < 50);
}

TEST_CASE("any network mates a bare king") {
    Game game = load_variant("chess");
    PlayerConfig config = load_player("boardwright:evaluator=learned");
    config.weights = shared_weights(random_network, game);
    const auto player = make_player(config, game);
    game.reset("8/8/8/3k4/8/8/8/R3K3 w - - 0 1");
    while (!game.outcome()) game.play(player->think(game, {.nodes = 10'000}).best_move());
    CHECK(game.outcome().result == Result::WhiteWins);
}

}  // namespace boardwright::test
