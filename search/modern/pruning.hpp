#pragma once

// The members of Searcher that decide which moves deserve less depth, more, or none; for searcher.cpp only.

#include "search/modern/searcher.hpp"

namespace boardwright::modern {

constexpr int nmp_verification_depth = 8;
// Reductions are reckoned in fractions of a ply.
constexpr int whole_ply = 256;

template <class G>
bool Searcher<G>::may_be_singular(const Node& node, const TTEntry& tt_entry) const {
    return node.depth >= parameters_.singular_depth && tt_entry.move && tt_entry.depth >= node.depth - 3 &&
           tt_entry.bound != Bound::Upper && !is_decisive(tt_entry.score) && positions_.turns(node.ply) > 0 &&
           node.ply < 2 * root_depth_ && !position(node.ply).in_mid_turn();
}

template <class G>
int Searcher<G>::search_other_moves(const Node& node, PackedMove excluded, int beta, bool improving) {
    stack_[node.ply].excluded = excluded;
    const int score = search_moves({node.ply, (node.depth - 1) / 2, beta - 1, beta, node.cut_node}, {}, 0, improving);
    stack_[node.ply].excluded = {};
    return score;
}

template <class G>
std::optional<int> Searcher<G>::prune_node(const Node& node, int expected, bool improving) {
    const int ply = node.ply;
    if (trusts_eval_ && node.depth <= parameters_.reverse_futility_depth &&
        expected - parameters_.reverse_futility_margin * (node.depth - (improving ? 1 : 0)) - 10 >= node.beta) {
        return (expected + node.beta) / 2;
    }
    if (trusts_eval_ && node.depth <= 2 && expected + 150 + parameters_.razoring_margin * node.depth < node.alpha) {
        const int score = qsearch(ply, node.alpha, node.beta, qsearch_plies);
        if (score <= node.alpha) return score;
    }

    return expected >= node.beta ? null_move_search(node, expected) : std::nullopt;
}

// If even passing holds beta, a move will, unless having to move is the trouble. With only pawns left it too often is.
template <class G>
std::optional<int> Searcher<G>::null_move_search(const Node& node, int expected) {
    const int ply = node.ply;
    const Position<G>& now = position(ply);
    if (!rules_.traits().passing_is_safe || node.depth < parameters_.null_move_depth || stack_[ply].after_null ||
        ply == verified_ply_)
        return std::nullopt;
    const auto is_on_board = [&](const Gait<G>& gait) {
        return non_pawns_[gait.kind] && now.men(now.turn(), gait.kind).any();
    };
    if (!rules_.traits().men_return && std::ranges::none_of(rules_.movement().gaits(now.turn()), is_on_board))
        return std::nullopt;
    if (!play(ply, {})) return 0;
    const int depth = node.depth - parameters_.null_move_reduction - node.depth / 3 -
                      std::min((expected - node.beta) / parameters_.null_move_margin, 3);
    const int score = -search({ply + 1, depth, -node.beta, 1 - node.beta, !node.cut_node});
    if (score < node.beta) return std::nullopt;

    // A shallower search of the real moves shows up a zugzwang, which no depth would otherwise.
    if (node.depth >= nmp_verification_depth) {
        const int outer_ply = std::exchange(verified_ply_, ply);
        const int verified = search({ply, depth, node.alpha, node.beta});
        verified_ply_ = outer_ply;
        if (verified < node.beta) return std::nullopt;
    }
    return is_win(score) ? node.beta : score;
}

// A capture that beats beta by a wide margin at little depth will very likely beat it at full depth.
template <class G>
std::optional<int> Searcher<G>::probcut(const Node& node, const TTEntry& tt_entry) {
    const int ply = node.ply;
    const int beta = node.beta + parameters_.probcut_margin;
    if (!trusts_eval_ || !tactics_.uses_see() || rules_.traits().steps || node.depth < parameters_.probcut_depth ||
        is_decisive(beta) || (tt_entry.depth >= node.depth - 3 && tt_entry.score < beta))
        return std::nullopt;
    generate(ply);
    MovePicker<G> moves = picker(ply, tt_entry.move);
    moves.skip_quiets();
    moves.skip_bad_noisy();
    while (const PackedMove move = moves.next()) {
        if (!tactics_.see(position(ply), move, beta - stack_[ply].static_eval)) continue;
        if (!play(ply, move)) return 0;
        int score = -qsearch(ply + 1, -beta, 1 - beta, qsearch_plies);
        if (score >= beta) score = -search({ply + 1, node.depth - 4, -beta, 1 - beta, !node.cut_node});
        if (budget_.exhausted()) return 0;
        if (score < beta) continue;
        store(ply, move, score, node.depth - 3, Bound::Lower);
        return is_win(score) ? score : score - parameters_.probcut_margin;
    }
    return std::nullopt;
}

// A move was reduced before its static value was known. That may now ask for a ply more, or less.
template <class G>
int Searcher<G>::hindsight(int depth, int reduced_by, int gain) const {
    if (reduced_by >= 3 && gain > parameters_.hindsight_margin / 2) return 1;
    return reduced_by > 0 && depth >= 2 && gain < -parameters_.hindsight_margin ? -1 : 0;
}

// The part of a reduction that all the moves of a node share.
template <class G>
int Searcher<G>::base_reduction(const Node& node, PackedMove tt_move, bool improving) const {
    if (node.depth < 2) return 0;
    int fraction = 0;
    if (node.cut_node) fraction += parameters_.reduction_cut_node;
    if (!improving) fraction += whole_ply / 2;
    if (stack_[node.ply].was_pv) fraction -= node.is_pv() ? whole_ply : parameters_.reduction_former_pv;
    if (stack_[node.ply].moves.contains(tt_move) && tactics_.is_noisy(position(node.ply), tt_move))
        fraction += parameters_.reduction_capture;
    return fraction;
}

template <class G>
int Searcher<G>::reduction(const Node& node, int base, int move_count, int history, bool is_noisy) const {
    if (node.depth < 2 || move_count < (node.ply == 0 ? 4 : 2)) return 0;
    int fraction = base + reductions_[std::min(node.depth, 63)][std::min(move_count, 63)] -
                   history / parameters_.reduction_history;
    if (stack_[node.ply + 1].cutoffs > 3) fraction += parameters_.reduction_refuted;
    if (is_noisy) fraction -= whole_ply;
    return std::max(fraction / whole_ply, 0);
}

// No quiet move is likely to bring the score up to alpha.
template <class G>
bool Searcher<G>::is_hopeless(const Node& node, int reduced_depth) const {
    const int static_eval = stack_[node.ply].static_eval;
    return trusts_eval_ && static_eval != no_value && reduced_depth <= 6 &&
           static_eval + parameters_.futility_margin * (1 + reduced_depth) <= node.alpha;
}

template <class G>
bool Searcher<G>::is_futile(const Node& node, PackedMove move, bool is_noisy, int reduced_depth, int history) const {
    const Position<G>& now = position(node.ply);
    const StackEntry& ss = stack_[node.ply];
    if (reduced_depth > 6 || tactics_.reaches_goal(now.turn(), move)) return false;
    // A sacrifice with check is how most combinations start.
    const auto king = rules_.royals(now, ~now.turn());
    if (king.any() && tactics_.checks_among(now, move, G::Set::of(move.to()), king.lowest()).any()) {
        return node.depth <= 2 && !tactics_.see(now, move, -200 * node.depth);
    }
    if (is_noisy) return node.depth <= 6 && !tactics_.see(now, move, -parameters_.noisy_exchange_margin * node.depth);
    if (is_hopeless(node, reduced_depth)) return true;
    if (node.depth <= 3 && history < -3000 * node.depth) return true;
    return ss.threats.attacked.has(move.to()) &&
           !tactics_.see(now, move, -parameters_.quiet_exchange_margin * reduced_depth * reduced_depth - 10);
}

}  // namespace boardwright::modern
