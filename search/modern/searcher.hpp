#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include <boost/container/static_vector.hpp>

#include "proof/placement_reader.hpp"
#include "proof/tables/tablebase.hpp"
#include "search/budget.hpp"
#include "search/modern/correction_history.hpp"
#include "search/modern/parameters.hpp"
#include "search/modern/transposition_table.hpp"
#include "search/modern/wall_picker.hpp"
#include "search/position_stack.hpp"

namespace boardwright::modern {

struct RootLine {
    Pv moves;
    int score = 0;
};

// One thread's alpha-beta search, with all the memory that it needs.
template <class G>
class Searcher {
public:
    // `tables` may be null.
    Searcher(const Rules<G>& rules, std::unique_ptr<Evaluator<G>> evaluator, TranspositionTable& tt,
             const proof::Tablebase* tables, const Parameters& parameters);

    void clear_history() {
        history_.clear();
        corrections_.clear();
    }
    void start(const History<G>& game, const Budget& budget, std::span<const Move> root_moves);

    // Improves `line` by a search of the root to `depth`, among the moves that do not start one of `better_lines`.
    // If the budget runs out, `line` changes only for a move already shown to be better.
    void aspiration_search(int depth, std::span<const RootLine> better_lines, RootLine& line);

    // The likeliest of some legal steps, for finishing a turn that the search has not.
    PackedMove guess(const Position<G>& now, const MoveSets<G>& moves);
    // The root's static value, for an answer when no search finishes.
    int root_eval() { return evaluate(0); }
    PositionStack<G>& positions() { return positions_; }
    Budget& budget() { return budget_; }
    // Safe to read from any thread.
    std::uint64_t nodes() const { return published_nodes_.load(std::memory_order_relaxed); }
    const Evaluator<G>& evaluator() const { return *evaluator_; }

private:
    static constexpr int qsearch_plies = 12;
    static constexpr int most_double_extensions = 4;

    using Tried = boost::container::static_vector<PackedMove, 32>;

    // What the search keeps for one ply of the present line.
    struct StackEntry {
        MoveSets<G> moves;
        std::vector<ScoredMove> buffer;
        // Found only where quiet moves may be tried.
        Threats<G> threats;
        Pv pv;
        // Of the move that led here.
        typename MoveHistory<G>::ContinuationRow continuation_row = 0;
        // That move, if it was quiet and the whole of the other side's turn.
        PackedMove last_quiet{};
        PackedMove killer{};
        // What the node's last search ended with, if anything.
        PackedMove best_move{};
        // The move that a test for a singular one leaves out, if any.
        PackedMove excluded{};
        typename CorrectionHistory<G>::Keys correction_keys{};
        // As the evaluator gives it, and as corrected.
        int raw_eval = no_value;
        int static_eval = no_value;
        // Along the line that led here.
        int double_extensions = 0;
        // By how much the search of this node was reduced.
        int reduced_by = 0;
        // How many of the nodes that share its grandparent have reached beta.
        int cutoffs = 0;
        bool was_pv = false;
        // Or in as great a danger.
        bool in_check = false;
        bool after_null = false;
    };

    // One call of search().
    struct Node {
        int ply;
        int depth;
        int alpha;
        int beta;
        // Some move is expected to reach beta.
        bool cut_node = false;

        bool is_pv() const { return beta - alpha > 1; }
        // The next ply, still as this side sees it.
        Node child(int new_depth) const { return {ply + 1, new_depth, alpha, beta}; }
        Node null_window(int new_depth, bool cutoff) const { return {ply + 1, new_depth, alpha, alpha + 1, cutoff}; }
    };

    int search(Node node);
    int search_child(Node child);
    int search_late_move(const Node& node, int depth, int reduced_by, int best_score);
    // `tt_move` is searched deeper by `extension`.
    int search_moves(Node node, PackedMove tt_move, int extension, bool improving);
    int qsearch(int ply, int alpha, int beta, int plies_left);

    bool is_left_out(int ply, PackedMove move) const;
    // Not every legal move may be played there, so the table neither knows its score nor should learn it.
    bool is_restricted(int ply) const {
        return positions_.turns(ply) == 0 && (!root_moves_.empty() || (ply == 0 && !better_lines_.empty()));
    }
    int score_of_stuck(int ply) const {
        return score_of(rules_.stuck(positions_.searched_history(ply), stack_[ply].moves.in_check),
                        position(ply).turn(), positions_.turns(ply));
    }
    std::optional<int> game_result(int ply);
    std::optional<int> probe_tables(int ply) const;
    std::optional<int> prune_node(const Node& node, int expected, bool improving);
    std::optional<int> null_move_search(const Node& node, int expected);
    std::optional<int> probcut(const Node& node, const TTEntry& tt_entry);
    int hindsight(int depth, int reduced_by, int gain) const;
    bool may_be_singular(const Node& node, const TTEntry& tt_entry) const;
    int search_other_moves(const Node& node, PackedMove excluded, int beta, bool improving);
    bool is_hopeless(const Node& node, int reduced_depth) const;
    bool is_futile(const Node& node, PackedMove move, bool is_noisy, int reduced_depth, int history) const;

    void note_reply(int ply, int best_score, WallPicker<G>& walls, MovePicker<G>& moves) const;
    int base_reduction(const Node& node, PackedMove tt_move, bool improving) const;
    int reduction(const Node& node, int base, int move_count, int history, bool is_noisy) const;
    int history_bonus(int depth) const { return std::min(parameters_.history_bonus * depth - 60, 1400); }
    void update_histories(const Node& node, PackedMove best, const Tried& tried);
    void credit_last_move(const Node& node);
    std::optional<int> last_moves_gain(int ply) const;
    void update_corrections(const Node& node, PackedMove best, int score, Bound bound);

    int evaluate(int ply);
    void set_static_eval(int ply, int raw_eval);
    // The static value, or an earlier search's score if that is known to be nearer the truth.
    int expected_score(int ply, const TTEntry& tt_entry) const {
        const int static_eval = stack_[ply].static_eval;
        return tt_entry.cuts_off(static_eval) && !is_decisive(tt_entry.score) ? tt_entry.score : static_eval;
    }
    void generate(int ply);
    bool play(int ply, PackedMove move, bool is_quiet = false);
    typename MovePicker<G>::Guides guides() const { return {rules_, tactics_, history_, parameters_}; }
    MovePicker<G> picker(int ply, PackedMove tt_move);
    typename MoveHistory<G>::Context context(int ply);

    void store(int ply, PackedMove move, int score, int depth, Bound bound);

    const Position<G>& position(int ply) const { return positions_[ply]; }

    const Rules<G>& rules_;
    std::unique_ptr<Evaluator<G>> evaluator_;
    TranspositionTable& tt_;
    const proof::Tablebase* tables_;
    proof::PlacementReader<G> placements_;
    Tactics<G> tactics_;
    ThreatFinder<G> threat_finder_;
    MoveHistory<G> history_;
    CorrectionHistory<G> corrections_;
    Parameters parameters_;
    Budget budget_;
    std::atomic<std::uint64_t> published_nodes_ = 0;

    // The evaluator's unit in 1/65536 of ours.
    std::int64_t unit_;
    // Margins around the static value mean something only where a side may decline to capture.
    bool trusts_eval_;
    KindSet non_pawns_;
    std::array<std::array<std::int16_t, 64>, 64> reductions_{};

    PositionStack<G> positions_;
    std::vector<StackEntry> stack_;
    // The static value at the start of each turn of the line.
    std::array<int, max_ply + 2> turn_evals_{};
    int root_depth_ = 0;
    // The ply whose null move is being verified, if any.
    int verified_ply_ = -1;
    // As in Limits: empty for all.
    std::span<const Move> root_moves_;
    std::span<const RootLine> better_lines_;
    RootLine* root_line_ = nullptr;
};

}  // namespace boardwright::modern
