#include <set>
#include <thread>

#include <nlohmann/json.hpp>

#include "core/notation/moves.hpp"
#include "core/support/json/config_loader.hpp"
#include "core/support/random.hpp"
#include "core/support/strings.hpp"
#include "lab/questions/bench.hpp"
#include "search/budget.hpp"
#include "search/player_config.hpp"
#include "support/allocations.hpp"
#include "support/support.hpp"
#include "variants/loader.hpp"

using namespace boardwright;

namespace {

Game variant_at(std::string_view variant, std::string_view fen) {
    Game game = load_variant(variant);
    game.reset(fen);
    return game;
}

Analysis searched(const Game& game, const Limits& limits, std::string_view player = "boardwright") {
    return make_player(load_player(player), game)->think(game, limits);
}

std::string line_text(const Game& game, const Analysis& analysis) {
    std::string text;
    for (const Move& move : analysis.best().moves) text += to_uci(game.variant(), move) + ' ';
    return text;
}

// The plies in which the side to move wins by force, negative if it loses, and 0 if neither within `depth`.
int solve_plainly(Game& game, int depth) {
    int best = -1000;
    for (const Move& move : std::vector(game.legal_moves())) {
        const Side mover = game.turn();
        game.play(move);
        const Outcome outcome = game.outcome();
        int value = 0;
        if (outcome && outcome.result != Result::Draw) value = outcome.result == win_for(mover) ? 999 : -999;
        if (!outcome && depth > 1) {
            const int reply = solve_plainly(game, depth - 1);
            value = reply == 0 ? 0 : reply > 0 ? reply + 1 - 1000 : 1000 + reply - 1;
        }
        game.undo();
        best = std::max(best, value);
    }
    return best == 0 ? 0 : best > 0 ? 1000 - best : -1000 - best;
}

}  // namespace

TEST_CASE("the bench signature is pinned") {
    // Any change to the search, to the classic evaluator or to the order of moves changes it, and must mean to.
    CHECK(run_fixed_work().nodes == 1427582);
}

TEST_CASE("a search sees what the game hangs on, also in quiescence") {
    // Taking the rook leaves the last queen to be taken.
    const Game extinction = variant_at("extinction", "rnb1k3/pq6/8/8/8/8/P4r2/RNB1KB1Q w - - 0 1");
    CHECK(searched(variant_at("extinction", "rnb1k3/pq6/8/8/8/8/P7/RNB1K2Q b - - 0 1"), {.depth = 1}).best().win_in);
    CHECK(line_text(extinction, searched(extinction, {.depth = 1})).starts_with("h1b7"));
    // Whatever White does, the next check ends the game.
    const Game checks = variant_at("3check", "3qk2r/8/8/8/8/8/8/4K3 w - - 3+1 0 1");
    CHECK(searched(checks, {.depth = 1}).best().win_in == -2);
}

TEST_CASE("a limited player varies its moves, takes a mate, and loses to a stronger one") {
    const auto limited = [](int elo, const Game& game, std::uint64_t seed) {
        auto player = make_player(load_player("boardwright:hash_mb=1,elo=" + std::to_string(elo)), game);
        player->new_game(seed);
        return player;
    };
    const Game start = load_variant("microchess");
    const Game mate = variant_at("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1");
    std::set<std::string> openings;
    int wins = 0;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        CHECK(to_uci(mate.variant(), limited(600, mate, seed)->think(mate, {}).best_move()) == "a1a8");
        const BySide<std::unique_ptr<Player>> players{{limited(600, start, seed), limited(1800, start, seed)}};
        Game game = start;
        while (!game.outcome()) game.play(players[game.turn()]->think(game, {}).best_move());
        openings.insert(to_uci(game.variant(), game.moves().front()));
        wins += game.outcome().result == Result::BlackWins ? 1 : 0;
    }
    CHECK(openings.size() > 2);
    CHECK(wins >= 9);
}

TEST_CASE("the search's numbers are data") {
    const Game game = load_variant("chess");
    const auto nodes = [&](std::string_view player) { return searched(game, {.depth = 7}, player).nodes; };
    CHECK(nodes("boardwright:parameters.late_moves=4") == nodes("boardwright"));
    CHECK(nodes("boardwright:parameters.late_moves=100") > nodes("boardwright"));
    CHECK_CONTAINS(test::refusal([] { load_player("boardwright:parameters.late_move=1"); }), "late_moves");
}

TEST_CASE("wins are found with their distance, whatever wins the game") {
    struct Puzzle {
        const char* variant;
        const char* fen;
    };
    for (const auto& [variant, fen] :
         std::vector<Puzzle>{{"chess", "r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 0 1"},
                             {"chess", "7k/8/5K2/8/8/8/8/R7 w - - 0 1"},
                             {"chess", "7k/8/6K1/8/8/8/8/R7 b - - 0 1"},
                             {"crazyhouse", "6rk/6pp/8/8/8/8/8/K7[N] w - - 0 1"},
                             {"kingofthehill", "7k/8/8/8/8/8/4K3/8 w - - 0 1"},
                             {"antichess", "8/8/8/1p6/8/8/8/R7 w - - 0 1"},
                             {"3check", "4k3/8/8/8/8/8/8/Q3K3 w - - 2+3 0 1"},
                             {"tictactoe", "p2/1P1/P1p[PPPpp] w - - 0 1"}}) {
        CAPTURE(std::string(fen));
        Game game = variant_at(variant, fen);
        const int plies = solve_plainly(game, 3);
        REQUIRE(plies != 0);
        CHECK(searched(game, {.depth = 9}).best().win_in == plies * sign_of(game.turn()));
    }
}

TEST_CASE("every mate in two is found, and known to be the shortest") {
    for (const auto& problem : nlohmann::json::parse(test::read_file(test::source_path("tests/data/mates.json")))) {
        const std::string fen = problem["fen"];
        CAPTURE(fen);
        const Game game = variant_at(problem["variant"].get<std::string>(), fen);
        for (const Limits& limits : {Limits{.nodes = 10'000}, Limits{.mate = 2}}) {
            const Analysis analysis = searched(game, limits, "boardwright:hash_mb=1");
            CHECK(std::ranges::count(problem["keys"].get<std::vector<std::string>>(),
                                     to_uci(game.variant(), analysis.best_move())) == 1);
            CHECK(analysis.best().win_in == 3);
            CHECK(analysis.best().moves.size() == 3);
            CHECK(analysis.best().win_is_shortest);
        }
    }
}

TEST_CASE("a length is called the shortest only if it is") {
    Random random(5);
    int exact = 0;
    for (const char* variant : {"microchess", "dobutsu", "antichess", "tictactoe"}) {
        for (int round = 0; round < 6; ++round) {
            Game game = load_variant(variant);
            while (!game.outcome()) game.play(random.pick(game.legal_moves()));
            for (int back = 0; back < 5 && !game.moves().empty(); ++back) {
                game.undo();
                CAPTURE(game.fen());
                const Line line = searched(game, {.nodes = 20'000}, "boardwright:hash_mb=1").best();
                const int plies = solve_plainly(game, 3) * sign_of(game.turn());
                if (plies != 0) CHECK((line.win_in == plies && line.win_is_shortest));
                if (plies == 0 && line.win_in) CHECK(std::abs(*line.win_in) > 3);
                exact += plies != 0 ? 1 : 0;
            }
        }
    }
    CHECK(exact > 10);

    const Line far = searched(variant_at("chess", "8/8/8/3k4/8/8/R7/1R5K w - - 0 1"), {.nodes = 400'000}).best();
    REQUIRE(far.win_in);
    CHECK_FALSE(far.win_is_shortest);
}

TEST_CASE("a search for a mate ends once there is shown to be none") {
    CHECK_FALSE(searched(load_variant("chess"), {.mate = 2}).best().win_in);
}

TEST_CASE("a zugzwang that is no short mate is seen through the null move") {
    // After Kh6, whatever Black moves loses the queen or is mated.
    const Game game = variant_at("chess", "1q1k4/2Rr4/8/2Q3K1/8/8/8/8 w - - 0 1");
    CHECK(to_uci(game.variant(), searched(game, {.depth = 18}).best_move()) == "g5h6");
}

TEST_CASE("a repetition is seen however far back it began") {
    // Each king walks a ring, and the rings line up again after 2 * 14 * 5 plies. Black is lost but for that.
    Game game = parse_variant(R"({"extends": "crazyhouse", "rules": {"repetition": 2, "move_limit": false},
                                  "setups": ["7k/8/8/8/8/8/PPPP4/QQQQ1K2[] w - - 0 1"]})",
                              "own.json");
    const auto white = split_words("f1 g1 h1 h2 h3 h4 g4 f4 e4 e3 f3 g3 g2 f2");
    const auto black = split_words("h8 h7 g7 f8 g8");
    for (std::size_t ply = 0; ply < 139; ++ply) {
        const auto& ring = ply % 2 == 0 ? white : black;
        play_moves(game, std::string(ring[ply / 2 % ring.size()]).append(ring[(ply / 2 + 1) % ring.size()]));
    }
    REQUIRE_FALSE(game.outcome());
    const std::array back_to_the_start{parse_move(game, "g8h8")};
    CHECK(searched(game, {.depth = 2, .root_moves = back_to_the_start}).best().pawns == 0);
}

TEST_CASE("slow nodes are counted against the limits one by one") {
    std::atomic<bool> stop = false;
    Budget budget({.stop = &stop}, Side::White);
    for (int node = 0; node < 3; ++node) {
        std::this_thread::sleep_for(Milliseconds(1));
        REQUIRE(budget.spend());
    }
    stop = true;
    CHECK_FALSE(budget.spend());
}

TEST_CASE("a lost side takes a perpetual check, and mate outranks the fifty moves") {
    const Analysis perpetual = searched(variant_at("chess", "6k1/6p1/8/7Q/8/1q6/r5PP/7K w - - 0 1"), {.depth = 12});
    CHECK(perpetual.best().pawns == 0);
    CHECK(searched(variant_at("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80"), {.depth = 4}).best().win_in == 1);
}

TEST_CASE("a repetition that would win is no forced win until it is complete") {
    const auto shuttle = [](int move_limit) {
        return parse_variant(R"({"board": {"width": 1, "height": 6}, "setups": ["k/1/*/*/1/K w"],
            "pieces": {"king": {"letter": "k", "moves": "K", "royal": true}},
            "rules": {"repetition": {"count": 4, "result": "win", "for": "white"}, "move_limit": )" +
                                 std::to_string(move_limit) + "}}",
                             "shuttle.json");
    };
    CHECK_FALSE(searched(shuttle(5), {.depth = 20}).best().win_in);
    Game game = shuttle(50);
    for (int ply = 0; ply < 11; ++ply) game.play(game.legal_moves().front());
    CHECK(searched(game, {.depth = 4}).best().win_in == 1);
}

TEST_CASE("a search is the same on every geometry, and after any earlier game") {
    for (const std::string& name : built_in_names(ConfigKind::Variant)) {
        CAPTURE(name);
        const Game game = load_variant(name);
        const auto player = make_player(load_player("boardwright:hash_mb=1"), game);
        const Analysis first = player->think(game, {.nodes = 3000});
        CHECK(first.nodes <= 3000);
        player->new_game(7);
        std::vector<std::pair<Game, Analysis>> others{{game, player->think(game, {.nodes = 3000})}};
        for (int host = 1; host < std::ssize(Game::hosts(game.variant())); ++host) {
            const Game hosted(game.shared_variant(), game.fen(), host);
            others.emplace_back(hosted, searched(hosted, {.nodes = 3000}, "boardwright:hash_mb=1"));
        }
        for (const auto& [other_game, other] : others) {
            CHECK(line_text(other_game, other) == line_text(game, first));
            CHECK(other.best().score == first.best().score);
            CHECK(other.depth == first.depth);
        }
    }
}

TEST_CASE("several lines start differently, come best first and can be played") {
    const Game game = load_variant("microchess");
    const Analysis analysis = searched(game, {.depth = 6}, "boardwright:multipv=200");
    REQUIRE(analysis.lines.size() == game.legal_moves().size());
    std::set<std::string> first_moves;
    double previous = analysis.best().score;
    for (const Line& line : analysis.lines) {
        first_moves.insert(to_san(game, line.moves).front());
        CHECK(line.score <= previous);
        previous = line.score;
    }
    CHECK(first_moves.size() == analysis.lines.size());
}

TEST_CASE("every limit ends a search with a legal move") {
    const Game game = load_variant("crazyhouse");
    const std::atomic<bool> stopped = true;
    for (const char* player : {"boardwright", "boardwright:threads=3,multipv=2"}) {
        for (const Limits& limits : {Limits{.depth = 1}, Limits{.nodes = 1}, Limits{.movetime = Milliseconds(1)},
                                     Limits{.clock = Clock{}}, Limits{.stop = &stopped}}) {
            Game copy = game;
            CHECK_NOTHROW(copy.play(searched(game, limits, player).best_move()));
        }
    }
    std::atomic<bool> stop = false;
    const auto player = make_player(load_player("boardwright:threads=2"), game);
    CHECK(player->think(game, {.stop = &stop}, [&](const Analysis& so_far) { stop = so_far.depth == 5; }).depth == 5);
}

TEST_CASE("a search does not allocate") {
    for (const char* variant : {"chess", "shogi", "atomic", "xiangqi"}) {
        const Game game = load_variant(variant);
        const auto player = make_player(load_player("boardwright"), game);
        const std::size_t before = test::allocations();
        player->think(game, {.nodes = 50'000});
        // Only the list of legal moves and the answer itself.
        CHECK(test::allocations() - before < 25);
    }
}
