#pragma once

// The members of Searcher that keep what a node has shown for later ones; for searcher.cpp only.

#include "search/modern/searcher.hpp"

namespace boardwright::modern {

template <class G>
void Searcher<G>::store(int ply, PackedMove move, int score, int depth, Bound bound) {
    tt_.store(position(ply).table_key(), {move, static_cast<std::int16_t>(score_to_tt(positions_.turns(ply), score)),
                                          static_cast<std::int8_t>(std::min(depth, max_ply)), bound,
                                          static_cast<std::int16_t>(stack_[ply].raw_eval), stack_[ply].was_pv});
}

template <class G>
void Searcher<G>::update_histories(const Node& node, PackedMove best, const Tried& tried) {
    const Position<G>& now = position(node.ply);
    const auto quiet_context = context(node.ply);
    const int bonus = history_bonus(node.depth);
    const bool best_is_noisy = tactics_.is_noisy(now, best);
    if (best_is_noisy) {
        history_.update_noisy(now, best, bonus);
    } else {
        history_.update_quiet(quiet_context, best, bonus);
        stack_[node.ply].killer = best;
    }
    for (const PackedMove move : tried) {
        if (tactics_.is_noisy(now, move)) {
            history_.update_noisy(now, move, -bonus);
        } else if (!best_is_noisy) {
            history_.update_quiet(quiet_context, move, -bonus);
        }
    }
}

// No move here was good enough, which speaks for the move before, and the more so if an answer was expected.
template <class G>
void Searcher<G>::credit_last_move(const Node& node) {
    const PackedMove last = stack_[node.ply].last_quiet;
    if (!last) return;
    const int share = parameters_.history_unanswered * (node.cut_node || node.is_pv() ? 4 : 1);
    history_.update_quiet(context(node.ply - 1), last, history_bonus(node.depth) * share / 512);
}

// What the quiet move that led here did for its side's static value, beyond handing over the turn.
template <class G>
std::optional<int> Searcher<G>::last_moves_gain(int ply) const {
    constexpr int usual_tempo = 15;
    const StackEntry& ss = stack_[ply];
    if (!ss.last_quiet || !trusts_eval_ || ss.static_eval == no_value || stack_[ply - 1].static_eval == no_value)
        return std::nullopt;
    return 2 * usual_tempo - ss.static_eval - stack_[ply - 1].static_eval;
}

// Only a score that the evaluator could have foreseen, and that surely lies on its side of the static one, tells of an
// error.
template <class G>
void Searcher<G>::update_corrections(const Node& node, PackedMove best, int score, Bound bound) {
    const Position<G>& now = position(node.ply);
    const StackEntry& ss = stack_[node.ply];
    if (parameters_.correction == 0 || ss.static_eval == no_value || is_decisive(score) ||
        (best && tactics_.is_noisy(now, best)))
        return;
    if (bound != (score > ss.static_eval ? Bound::Upper : Bound::Lower))
        corrections_.update(now.turn(), ss.correction_keys, score - ss.static_eval, node.depth);
}

}  // namespace boardwright::modern
