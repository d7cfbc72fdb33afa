#pragma once

#include "search/modern/searcher.hpp"
#include "search/proof/mate_prover.hpp"

namespace boardwright::modern {

// Pruning can hide a short win for many depths, and so leaves the length of any win a bound. Between depths, this has
// the prover look at ever greater lengths: with a small share of the nodes, or with half once a win is in sight.
template <class G>
class ShortestWin {
public:
    ShortestWin(const Rules<G>& rules, Searcher<G>& searcher)
        : budget_(searcher.budget()), prover_(rules, searcher.positions(), searcher.budget()) {}

    void start(Side mover, const Limits& limits) {
        prover_.start(limits.root_moves);
        mover_ = mover;
        none_within_ = {};
        proven_ = {};
        spent_ = 0;
        next_cost_ = 0;
    }

    // `score` is what the search has found at `depth`.
    void advance(int depth, int score) {
        if (is_proven_better(score)) score = proven_.score;
        while (true) {
            const bool is_urgent = is_decisive(score);
            const Side winner = is_loss(score) ? ~mover_ : mover_;
            // Most wins end on the winner's own move.
            const int plies = is_urgent ? none_within_[winner] + 1 : (none_within_[winner] + 1) | 1;
            if (plies >= (is_urgent ? length_of(score) : depth + 1)) return;
            const std::uint64_t share = (budget_.nodes() - spent_) / (is_urgent ? 1 : 16);
            // Where one side is far ahead, pruning reaches a great depth in so few nodes that their share is too small.
            const bool is_due = is_urgent || plies <= std::max(3, depth - 3);
            const std::uint64_t allowed = std::max(share, is_due ? least_nodes : 0);
            if (spent_ + next_cost_ >= allowed || !attempt(winner, plies, allowed - spent_)) return;
            if (is_proven_better(score)) score = proven_.score;
        }
    }

    // Whether the prover knows of a quicker end than the search's `score` does.
    bool is_proven_better(int score) const {
        return !proven_.moves.empty() && (!is_decisive(score) || length_of(proven_.score) < length_of(score));
    }
    const RootLine& proven() const { return proven_; }

    bool is_shortest(int score) const {
        return is_decisive(score) && none_within_[is_win(score) ? mover_ : ~mover_] >= length_of(score) - 1;
    }

private:
    // Enough for a mate in two with a hundred moves to choose from.
    static constexpr std::uint64_t least_nodes = 2000;

    // False if it ran out of nodes.
    bool attempt(Side winner, int plies, std::uint64_t nodes) {
        using Answer = typename MateProver<G>::Answer;
        const std::uint64_t before = budget_.nodes();
        const Answer answer = prover_.wins_within(winner, plies, nodes);
        const std::uint64_t cost = budget_.nodes() - before;
        spent_ += cost;
        // A try that is cut short is wasted, so the next waits until it can get further.
        next_cost_ = 2 * cost;
        if (answer == Answer::No) none_within_[winner] = plies;
        if (answer == Answer::Yes) {
            const int score = mate - prover_.length();
            proven_ = {prover_.pv(), winner == mover_ ? score : -score};
        }
        return answer != Answer::Unknown;
    }

    const Budget& budget_;
    MateProver<G> prover_;
    Side mover_ = Side::White;
    // Each side cannot force a win within so many plies.
    BySide<int> none_within_{};
    RootLine proven_;
    std::uint64_t spent_ = 0;
    std::uint64_t next_cost_ = 0;
};

}  // namespace boardwright::modern
