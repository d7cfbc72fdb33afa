// The parts of the modern search, each by itself.
#include <set>

#include "core/game_state.hpp"
#include "core/notation/moves.hpp"
#include "search/modern/move_picker.hpp"
#include "search/modern/transposition_table.hpp"
#include "support/support.hpp"
#include "variants/loader.hpp"

namespace boardwright::modern {
namespace {

// Runs `check(rules, position, tactics)` with the first kinds worth 1, 3, 3, 5 and 9 pawns.
void with_tactics(const Game& game, auto&& check) {
    visit_geometry<bool>(game, [&]<class G>(const GameOn<G>& state) {
        struct Values final : Evaluator<G> {
            int score(const Position<G>& /*position*/) override { return 0; }
            Evaluation explain(const Position<G>& /*position*/) override { return {}; }
            int pawn() const override { return 1; }
            int value(Kind kind) const override { return std::array{1, 3, 3, 5, 9, 0}[kind % 6]; }
        };
        check(state.rules(), state.position(), Tactics<G>(state.rules(), Values()));
        return true;
    });
}

Game position_of(std::string_view variant, std::string_view fen) {
    Game game = load_variant(variant);
    game.reset(fen);
    return game;
}

struct Hints {
    PackedMove tt_move{};
    PackedMove killer{};
    PackedMove rewarded{};
    bool skips_quiets = false;
    bool skips_bad_noisy = false;
    bool skips_all_but_checks = false;
};

std::vector<std::string> picked(const Game& game, const Hints& hints = {}) {
    std::vector<std::string> texts;
    with_tactics(game, [&]<class G>(const Rules<G>& rules, const Position<G>& position, const Tactics<G>& tactics) {
        MoveSets<G> moves;
        rules.generate(position, moves);
        MoveHistory<G> history(rules.variant());
        Threats<G> threats;
        ThreatFinder<G>(rules, tactics).find(position, threats);
        const auto context = history.context(position.turn(), history.row_after_nothing(), history.row_after_nothing(),
                                             threats.attacked);
        const Parameters parameters;
        if (hints.rewarded) history.update_quiet(context, hints.rewarded, 1000);
        std::vector<ScoredMove> buffer(moves.count_moves());
        MovePicker<G> picker({rules, tactics, history, parameters}, {position, moves, buffer.data(), context, threats},
                             hints.tt_move, hints.killer);
        if (hints.skips_quiets) picker.skip_quiets();
        if (hints.skips_bad_noisy) picker.skip_bad_noisy();
        if (hints.skips_all_but_checks) picker.skip_all_but_checks();
        while (const PackedMove move = picker.next())
            texts.push_back(to_uci(rules.variant(), rules.spell(position, move)));
    });
    return texts;
}

TEST_CASE("exchange evaluation gives what a move nets, to the hundredth") {
    struct Exchange {
        const char* variant;
        const char* fen;
        const char* move;
        int value;
    };
    for (const Exchange& exchange : std::vector<Exchange>{{"chess", "4k3/8/8/3p4/8/8/8/3RK3 w", "Rxd5", 100},
                                                          {"chess", "4k3/8/4p3/3p4/8/8/8/3RK3 w", "Rxd5", -400},
                                                          {"chess", "3rk3/8/8/3p4/8/8/3R4/3RK3 w", "Rxd5", 100},
                                                          {"chess", "3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "Rxd5", -400},
                                                          {"chess", "4k3/8/2n5/2p5/3p4/5N2/8/3RK3 w", "Nxd4", -200},
                                                          {"chess", "4k3/3p4/8/8/8/8/3Q4/3RK3 w", "Qxd7", 100},
                                                          {"chess", "4k3/8/4p3/8/8/8/8/3QK3 w", "Qd5", -900},
                                                          {"chess", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", 100},
                                                          {"chess", "4k3/2p5/8/3pP3/8/8/8/4K3 w - d6", "exd6", 0},
                                                          {"chess", "7r/P6k/8/8/8/8/8/4K3 w", "a8=Q", -100},
                                                          {"crazyhouse", "4k3/8/4p3/8/8/8/8/4K3[N] w", "N@d5", -300},
                                                          {"xiangqi", "c3k4/9/9/p8/9/9/9/9/9/1N1K5 w", "b1a3", -500},
                                                          {"xiangqi", "c3k4/9/9/9/9/9/9/9/9/1N1K5 w", "b1a3", 0}}) {
        CAPTURE(std::string(exchange.fen));
        const Game game = position_of(exchange.variant, exchange.fen);
        const PackedMove move = parse_move(game, exchange.move).packed;
        with_tactics(game, [&](const auto& /*rules*/, const auto& position, const auto& tactics) {
            CHECK(tactics.see(position, move, exchange.value));
            CHECK_FALSE(tactics.see(position, move, exchange.value + 1));
        });
    }
}

TEST_CASE("the move picker gives the table's move, good captures, the killer, quiet moves and bad captures") {
    const Game game = position_of("chess", "7k/8/2p5/1p3r2/4P3/8/8/K1nQ1B2 w");
    const auto packed = [&](std::string_view text) { return parse_move(game, text).packed; };
    const std::vector<std::string> order = picked(game, {.tt_move = packed("Kb2"), .killer = packed("Kb1")});
    REQUIRE(order.size() == game.legal_moves().size());
    CHECK(std::vector(order.begin(), order.begin() + 4) == std::vector<std::string>{"a1b2", "e4f5", "d1c1", "a1b1"});
    CHECK(order.back() == "f1b5");
}

TEST_CASE("the move picker leaves out what it is told to, and hints that are not legal") {
    const Game game = position_of("chess", "7k/8/2p5/1p3r2/4P3/8/8/K2Q1B2 w");
    const PackedMove foreign = load_variant("chess").legal_moves().front().packed;
    CHECK(picked(game, {.tt_move = foreign, .killer = foreign}) == picked(game));
    CHECK(picked(game, {.skips_quiets = true}) == std::vector<std::string>{"e4f5", "f1b5"});
    CHECK(picked(game, {.skips_quiets = true, .skips_bad_noisy = true}) == std::vector<std::string>{"e4f5"});
}

TEST_CASE("the move picker saves a man from a lesser one first, and walks into one last") {
    const std::vector<std::string> order = picked(position_of("chess", "7k/8/8/8/8/2p5/1N6/6K1 w"));
    CHECK(std::set(order.begin(), order.begin() + 4) == std::set<std::string>{"b2a4", "b2c4", "b2d1", "b2d3"});
    CHECK(picked(position_of("chess", "7k/8/8/1p6/8/N7/8/6K1 w"), {.skips_bad_noisy = true}).back() == "a3c4");
}

TEST_CASE("the move picker can unpack the checks alone") {
    const Game game = position_of("chess", "7k/8/8/8/8/p7/8/R3K3 w");
    CHECK(picked(game, {.skips_all_but_checks = true}) == std::vector<std::string>{"a1a3"});
    const std::vector<std::string> order =
        picked(position_of("chess", "7k/8/8/8/8/8/R7/4K3 w"), {.skips_all_but_checks = true});
    CHECK(std::set(order.begin(), order.end()) == std::set<std::string>{"a2a8", "a2h2"});
}

TEST_CASE("the move picker gives each of hundreds of moves once, best first") {
    const Game game = position_of("shogi", "4k4/9/9/9/9/9/9/9/4K4[RBGSNLP] w");
    const std::vector<std::string> order = picked(game, {.rewarded = parse_move(game, "G@a1").packed});
    CHECK(order.size() > 500);
    CHECK(std::set(order.begin(), order.end()).size() == game.legal_moves().size());
    CHECK(order.size() == game.legal_moves().size());
    // Only checks come before it.
    Game after = game;
    for (auto move = order.begin(); *move != "G@a1"; ++move) {
        play_moves(after, *move);
        CHECK(after.in_check());
        after.undo();
    }
}

constexpr PackedMove some_move(MoveType::Plain, 12, 28, 0);

TEST_CASE("the transposition table gives back what was stored, until a new game") {
    TranspositionTable tt(1);
    tt.start_search();
    tt.store(scramble(1), {some_move, -70, 6, Bound::Upper, 33});
    const TTEntry entry = tt.probe(scramble(1));
    CHECK((entry.move == some_move && entry.score == -70 && entry.depth == 6 && entry.static_eval == 33));
    CHECK((entry.cuts_off(0) && !entry.cuts_off(-100)));
    CHECK(tt.probe(scramble(1) + 1).bound == Bound::None);
    tt.start_search();
    CHECK(tt.probe(scramble(1)).bound == Bound::Upper);
    tt.start_game();
    tt.start_search();
    CHECK(tt.probe(scramble(1)).bound == Bound::None);
}

TEST_CASE("the transposition table keeps what cost most to find") {
    TranspositionTable tt(1);
    tt.start_search();
    // The high bits choose the bucket, so these keys share one.
    for (int key = 1; key <= 5; ++key)
        tt.store(key, {some_move, 0, static_cast<std::int8_t>(key == 2 ? 1 : 10), Bound::Lower});
    for (int key = 1; key <= 5; ++key) CHECK((tt.probe(key).bound == Bound::None) == (key == 2));

    tt.store(1, {{}, 5, 2, Bound::Upper});
    CHECK(tt.probe(1).depth == 10);
    tt.store(1, {{}, 5, 2, Bound::Exact});
    CHECK((tt.probe(1).depth == 2 && tt.probe(1).move == some_move));
}

TEST_CASE("a mate in the table is counted from its own position") {
    CHECK(score_from_tt(2, score_to_tt(6, mate - 9)) == mate - 5);
    CHECK(score_from_tt(2, score_to_tt(6, 9 - mate)) == 5 - mate);
    CHECK(score_from_tt(2, score_to_tt(6, 120)) == 120);
}

}  // namespace
}  // namespace boardwright::modern
