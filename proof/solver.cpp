#include "proof/solver.hpp"

#include <fmt/format.h>

#include "core/support/error.hpp"
#include "proof/search/game_graph.hpp"
#include "proof/tables/table_builder.hpp"

namespace boardwright::proof {
namespace {

using Method = Prover::Method;

constexpr std::size_t most_listed_moves = 5000;

std::optional<Material> few_men_of(const Game& game) {
    constexpr std::size_t few = 5;
    const std::optional<Material> material = Material::on_board_of(game);
    return material && material->men().size() <= few && why_no_tables(game.variant()).empty() ? material : std::nullopt;
}

// For a position that the tables know.
bool needs_no_search(const Game& game, const Tablebase& tables) {
    const auto cursor = Cursor::at(game, Cursor::Clocks::Run);
    return tables.probe(game)->plies() <= cursor->plies_to_spare(0) && !cursor->may_repeat_the_past(0);
}

// What is known about whether one side can win, after some line.
struct Inquiry : Bounds {
    Question question;
    Steps line;

    explicit Inquiry(Question asked, Steps after = {}) : question(asked), line(std::move(after)) {}
};

class Solver {
public:
    Solver(const Game& game, const SolveSettings& settings)
        : game_(game),
          settings_(settings),
          mover_(game.turn()),
          is_foretold_(settings.tables && settings.tables->probe(game)),
          effort_(settings.resources),
          prover_(game, effort_, Survey::of(game, is_foretold_ && needs_no_search(game, *settings.tables))),
          inquiries_{{Inquiry{Question::can_win(Side::White)}, Inquiry{Question::can_win(Side::Black)}}} {
        if (settings.tables && !settings.tables->empty()) prover_.consult(oracle_of(settings.tables));
        solution_.method = is_foretold_ ? "tables" : "alpha-beta";
        settings.checkpoint.attach(prover_, 0);
    }

    Solution solve() && {
        find_value();
        if (settings_.wants_shortest && winner_) find_length();
        if (solution_.value) sort_moves();
        if (solution_.plies) find_line();
        if (solution_.value != Verdict::Win && solution_.value != Verdict::Loss) note_spoilt_win();
        for (const Side side : both_sides) {
            solution_.wins_within[side] = inquiries_[side].yes_within.value_or(-1);
            solution_.no_win_within[side] = inquiries_[side].no_within;
        }
        solution_.is_complete = !effort_.is_spent();
        solution_.nodes = effort_.nodes();
        solution_.seconds = effort_.seconds();
        return std::move(solution_);
    }

private:
    const Traits& traits() const { return game_.variant().traits; }
    // Under draw odds, a side wins by not losing.
    bool wins_by_holding(Side side) const { return traits().drawn == win_for(side); }

    void find_value() {
        for (std::uint64_t nodes = first_try; !effort_.is_spent(); nodes = next_try(nodes)) {
            for (const Side side : {mover_, ~mover_}) {
                effort_.describe(fmt::format("can {} win?", side_name(side)));
                // To refute the mover's win often proves the other's, so that waits.
                pursue(inquiries_[side], nodes, side == mover_ || !inquiries_[mover_].is_open());
                if (const int plies = inquiries_[side].lost_within; plies >= 0)
                    inquiries_[~side].add(Answer{true, plies});
                if (conclude()) return;
            }
            if (!is_foretold_ && !prover_.survey().always_progresses) seek_oracle(nodes);
            // No search can get further, but an oracle yet may.
            if (inquiries_[mover_].is_open() || inquiries_[~mover_].is_open()) continue;
            if (!is_foretold_ && !has_gone_all_out_ && !game_.variant().recall.recalls_moves) enumerate(UINT64_MAX);
            for (Inquiry& inquiry : inquiries_.values)
                inquiry.add(prover_.attempt(Method::AlphaBeta, inquiry.question, {}, max_plies, first_try));
            if (!conclude() && !effort_.is_spent()) {
                solution_.notes.emplace_back(
                    game_.variant().recall.limits_decide
                        ? "Neither side can force a win on the board, but a repetition or a count may decide this game."
                        : fmt::format("No win takes under {} plies, and longer ones are not looked for.", max_plies));
            }
            return;
        }
    }

    void note_spoilt_win() {
        const std::optional<Value> value = settings_.tables ? settings_.tables->probe(game_) : std::nullopt;
        if (!value || value->is_draw()) return;
        solution_.notes.push_back(fmt::format("But for the limits on moves and repetitions, {} would win in {} plies.",
                                              side_name(value->is_win() ? mover_ : ~mover_), value->plies()));
    }

    bool conclude() {
        for (const Side side : both_sides) {
            if (inquiries_[side].yes_within) winner_ = side;
            if (!winner_ && wins_by_holding(side) && inquiries_[~side].is_never()) winner_ = side;
        }
        if (winner_) solution_.value = winner_ == mover_ ? Verdict::Win : Verdict::Loss;
        if (!winner_ && inquiries_[mover_].is_never() && inquiries_[~mover_].is_never())
            solution_.value = Verdict::Draw;
        return solution_.value.has_value();
    }

    // Spends about so many nodes on it.
    void pursue(Inquiry& inquiry, std::uint64_t nodes, bool goes_to_the_end = true) {
        const auto attempt = [&](Method method, int plies, std::uint64_t share) {
            return inquiry.is_open() &&
                   inquiry.add(prover_.attempt(method, inquiry.question, inquiry.line, plies, share));
        };
        const bool is_finite = prover_.survey().always_progresses;
        // The oracle tells at once how long a win would take.
        if (is_foretold_) attempt(Method::AlphaBeta, 1, nodes);
        if (is_foretold_ || (is_finite && goes_to_the_end)) attempt(Method::AlphaBeta, max_plies, nodes);
        if (is_foretold_) return;

        const std::uint64_t last_node = effort_.nodes() + (is_finite ? nodes / 64 : nodes / 2);
        while (effort_.nodes() < last_node &&
               attempt(Method::AlphaBeta, inquiry.no_within + 1, last_node - effort_.nodes())) {
        }
        // Within this horizon the usual move limit cannot strike, so positions with different clocks are one.
        constexpr int horizon = 79;
        if (attempt(Method::ProofNumbers, std::max(horizon, inquiry.no_within + 1),
                    is_finite ? nodes / 64 : nodes / 2) &&
            inquiry.yes_within && inquiry.line.empty())
            solution_.method = "proof numbers";
    }

    // Only knowing every position can prove a draw here. That is tried once searching has cost a fair part of it.
    void seek_oracle(std::uint64_t nodes) {
        constexpr double small = 2e10;
        constexpr double positions_to_a_node = 2000;
        constexpr std::uint64_t longest_try = 2'000'000;
        if (build_tables()) return;
        if (has_gone_all_out_ || game_.variant().recall.recalls_moves) return;
        const double positions = estimate_positions(game_);
        if (positions < small && positions < positions_to_a_node * static_cast<double>(effort_.nodes()))
            return enumerate(UINT64_MAX);
        // The estimate is far too high where the men are locked in.
        if (nodes <= longest_try) enumerate(nodes);
    }

    void enumerate(std::uint64_t most_positions) {
        const std::uint64_t memory = effort_.resources().memory - std::min(effort_.resources().memory, prover_.bytes());
        const auto graph = GameGraph::enumerate(game_, prover_.survey(), most_positions, memory, effort_);
        has_gone_all_out_ = most_positions == UINT64_MAX;
        if (graph) {
            adopt([graph](const Cursor& cursor, int ply) { return graph->value_at(cursor, ply); },
                  fmt::format("enumerating {} positions", graph->size()));
        } else if (has_gone_all_out_ && !effort_.is_spent()) {
            solution_.notes.push_back(
                fmt::format("The positions do not fit into {} of memory.", bytes_text(static_cast<double>(memory))));
        }
    }

    // Gives whether tables are the way, be it now or later.
    bool build_tables() {
        constexpr double entries_to_a_node = 20;
        const std::optional<Material> material = few_men_of(game_);
        if (!material || has_tried_tables_) return false;
        if (effort_.nodes() < 4 * first_try) return true;
        TablesInMemory store(settings_.tables ? *settings_.tables : Tablebase(game_.shared_variant()));
        try {
            TableBuilder builder(game_, store, effort_);
            if (!table_entries_) {
                builder.require_room(*material);
                table_entries_ = builder.entries_to_build(*material);
            }
            const Resources& resources = effort_.resources();
            has_tried_tables_ = bytes_to_fill_an_entry * *table_entries_ > static_cast<double>(resources.memory) ||
                                (resources.nodes && *table_entries_ > static_cast<double>(*resources.nodes));
            if (has_tried_tables_ || entries_to_a_node * static_cast<double>(effort_.nodes()) < *table_entries_)
                return !has_tried_tables_;
            has_tried_tables_ = true;
            if (!builder.build(*material)) return false;
        } catch (const InputError&) {
            has_tried_tables_ = true;
            return false;
        }
        const auto tables = std::make_shared<const Tablebase>(std::move(store.tables));
        // With a right to castle, say, the tables help the search but do not cover the position itself.
        tables->probe(game_) ? adopt(oracle_of(tables), "tables") : prover_.consult(oracle_of(tables));
        return true;
    }

    void adopt(Oracle oracle, std::string method) {
        prover_.consult(std::move(oracle));
        is_foretold_ = true;
        solution_.method = std::move(method);
    }

    void find_length() {
        Inquiry& inquiry = inquiries_[*winner_];
        if (wins_by_holding(*winner_)) {
            solution_.notes.emplace_back("A side that wins a drawn game has no shortest win.");
            return;
        }
        for (std::uint64_t nodes = first_try; inquiry.no_within + 1 < *inquiry.yes_within;) {
            effort_.describe(fmt::format("{} wins in {} to {} plies", side_name(*winner_), inquiry.no_within + 1,
                                         *inquiry.yes_within));
            if (effort_.is_spent()) return;
            if (inquiry.add(prover_.attempt(inquiry.question, {}, inquiry.no_within + 1, nodes))) continue;
            if (!is_foretold_ && !prover_.survey().always_progresses) seek_oracle(nodes);
            nodes = next_try(nodes);
        }
        solution_.plies = inquiry.yes_within;
    }

    // Whether a move keeps the value; none if that takes more than `nodes`.
    std::optional<bool> keeps_value(Inquiry& after, std::uint64_t nodes) {
        if (solution_.plies) {
            // The winner must go on as quickly, and the loser must not let him be quicker.
            const int plies = *solution_.plies - (winner_ == mover_ ? 1 : 2);
            const auto answer = plies < 0 ? Answer{} : prover_.attempt(after.question, after.line, plies, nodes);
            return answer ? std::optional(answer->is_yes == (winner_ == mover_)) : std::nullopt;
        }
        pursue(after, nodes);
        if (!after.yes_within && !after.is_never()) return std::nullopt;
        return after.yes_within.has_value() == (after.question.winner == mover_);
    }

    void sort_moves() {
        effort_.describe("which moves keep the value?");
        const std::vector<Move> moves = game_.some_legal_moves(most_listed_moves + 1);
        solution_.has_all_moves = moves.size() <= most_listed_moves;
        const bool asks_own_win = winner_ == mover_ && !wins_by_holding(mover_);
        std::vector<Inquiry> inquiries;
        inquiries.reserve(moves.size());
        for (const Move& move : moves)
            inquiries.emplace_back(Question::can_win(asks_own_win ? mover_ : ~mover_), extended({}, move));

        // Where play can go on for ever, it may be far harder to judge a move than it was to find the value.
        const bool is_bounded = solution_.plies || is_foretold_;
        const std::uint64_t last_node = is_bounded ? UINT64_MAX : 4 * effort_.nodes() + 500'000;
        const bool all_keep = solution_.value == Verdict::Loss && !solution_.plies;
        std::vector<std::optional<bool>> keeps(moves.size(), all_keep ? std::optional(true) : std::nullopt);
        const auto is_done = [&] {
            const bool has_one = std::ranges::count(keeps, true) > 0;
            const bool has_had_enough = effort_.nodes() >= last_node && (has_one || !solution_.has_all_moves);
            return effort_.is_spent() || (has_one && settings_.wants_one_move) || has_had_enough;
        };
        for (std::uint64_t nodes = first_try / 8; !is_done(); nodes = next_try(nodes)) {
            bool has_tried = false;
            for (std::size_t index = 0; index < moves.size() && !is_done(); ++index) {
                if (keeps[index] || !inquiries[index].is_open()) continue;
                keeps[index] = keeps_value(inquiries[index], nodes);
                has_tried = true;
            }
            if (!has_tried) break;
        }
        for (std::size_t index = 0; index < moves.size(); ++index) {
            if (keeps[index] != false) (keeps[index] ? solution_.moves : solution_.undecided).push_back(moves[index]);
        }
    }

    void find_line() {
        if (solution_.moves.empty()) return;
        effort_.describe("the line");
        Game game = game_.branch();
        game.play(solution_.moves.front());
        Steps line = extended({}, solution_.moves.front());
        while (std::ssize(game.moves()) < *solution_.plies) {
            const bool wins = game.turn() == winner_;
            const int plies_left = *solution_.plies - static_cast<int>(game.moves().size()) - (wins ? 0 : 1);
            const auto is_best = [&](const Step& step) {
                Game trial = game.branch();
                trial.play_step(step);
                const int plies = plies_left - static_cast<int>(trial.moves().size());
                Steps longer = line;
                longer.push_back(step.packed);
                const auto answer =
                    plies < 0 || plies_left == 0 ? Answer{} : prover_.ask(inquiries_[*winner_].question, longer, plies);
                return answer && answer->is_yes == wins;
            };
            const std::vector<Step> steps = game.legal_steps();
            const auto best = std::ranges::find_if(steps, is_best);
            if (best == steps.end()) break;
            game.play_step(*best);
            line.push_back(best->packed);
        }
        solution_.line = game.moves();
    }

    const Game& game_;
    const SolveSettings& settings_;
    Side mover_;
    // An oracle knows the position.
    bool is_foretold_;
    Effort effort_;
    Prover prover_;
    BySide<Inquiry> inquiries_;
    std::optional<Side> winner_;
    Solution solution_;

    std::optional<double> table_entries_;
    bool has_tried_tables_ = false;
    bool has_gone_all_out_ = false;
};

}  // namespace

Oracle oracle_of(std::shared_ptr<const Tablebase> tables) {
    return [tables = std::move(tables)](const Cursor& cursor, int ply) {
        const std::optional<Placement> placement = cursor.placement(ply);
        return placement ? tables->probe(*placement) : std::nullopt;
    };
}

Solution solve(const Game& game, const SolveSettings& settings) {
    const Outcome outcome = game.outcome();
    if (!outcome) return Solver(game, settings).solve();
    const Value value = Value::of(outcome.result, game.turn());
    return {.value = value.is_win()    ? Verdict::Win
                     : value.is_loss() ? Verdict::Loss
                                       : Verdict::Draw,
            .plies = value.is_draw() ? std::nullopt : std::optional(0),
            .method = "the rules",
            .notes = {fmt::format("The game is over: {}.", outcome.reason)}};
}

}  // namespace boardwright::proof
