#pragma once

// The members of Searcher that follow exchanges past the horizon; for searcher.cpp only.

#include "search/modern/searcher.hpp"

namespace boardwright::modern {

// Follows noisy moves until the position is calm enough for its static value to mean something.
template <class G>
int Searcher<G>::qsearch(int ply, int alpha, int beta, int plies_left) {
    const Position<G>& now = position(ply);
    StackEntry& ss = stack_[ply];
    ss.pv.clear();
    ss.best_move = {};
    if (const auto result = game_result(ply)) return *result;
    if (ply >= max_ply || (plies_left <= 0 && !now.in_mid_turn())) return evaluate(ply);

    TTEntry tt_entry = tt_.probe(now.table_key());
    tt_entry.score = score_from_tt(positions_.turns(ply), tt_entry.score);
    if (beta - alpha == 1 && tt_entry.cuts_off(beta)) {
        ss.best_move = tt_entry.move;
        return tt_entry.score;
    }

    // The side to move may stand on its position, unless it is in check, has to capture or is in mid-turn.
    bool must_move = ss.in_check || now.in_mid_turn();
    const bool looks_first = must_move || !rules_.traits().may_stand_pat;
    if (looks_first) {
        generate(ply);
        if (!ss.moves.has_moves()) return score_of_stuck(ply);
        must_move = must_move || std::ranges::all_of(ss.moves, [&](const MoveSet<G>& set) {
                        return tactics_.noisy_targets(now, set) == set.targets;
                    });
    }
    set_static_eval(ply, ss.in_check                                     ? no_value
                         : tt_entry.static_eval != no_value || must_move ? tt_entry.static_eval
                                                                         : evaluate(ply));
    ss.was_pv = tt_entry.was_pv;
    const auto stored = [&](PackedMove move, int score) {
        store(ply, move, score, 0, score >= beta ? Bound::Lower : Bound::Upper);
        return score;
    };
    int best_score = must_move ? -infinite : expected_score(ply, tt_entry);
    if (best_score >= beta) return tt_entry.bound == Bound::None ? stored({}, best_score) : best_score;
    alpha = std::max(alpha, best_score);

    if (!looks_first) generate(ply);
    if (must_move) threat_finder_.find(now, ss.threats);
    MovePicker<G> moves = picker(ply, tt_entry.move);
    WallPicker<G> walls(rules_.traits(), ss.moves);
    PackedMove best_move{};
    for (int move_count = 0; best_score < beta; ++move_count) {
        if (!is_loss(best_score)) {
            if (move_count >= (plies_left > qsearch_plies / 2 ? 4 : 1)) break;
            moves.skip_quiets();
            moves.skip_bad_noisy();
        }
        const PackedMove move = walls.next(moves);
        if (!move) break;
        tt_.prefetch(now.likely_key_after(move));
        const int at_most =
            ss.static_eval + tactics_.gain(now, move) * (rules_.traits().men_return ? 2 : 1) + parameters_.delta_margin;
        if (!must_move && tactics_.uses_see() && at_most <= alpha && !tactics_.reaches_goal(now.turn(), move)) {
            best_score = std::max(best_score, at_most);
            continue;
        }
        if (!play(ply, move)) return 0;
        const Position<G>& after = position(ply + 1);
        const int left = after.progress().phase != 0 ? plies_left : plies_left - 1;
        const int score =
            after.in_mid_turn() ? qsearch(ply + 1, alpha, beta, left) : -qsearch(ply + 1, -beta, -alpha, left);
        if (budget_.exhausted()) return 0;
        if (score > alpha) best_move = move;
        // A line should not end in mid-turn.
        if (score > alpha && now.in_mid_turn()) update_pv(ss.pv, move, stack_[ply + 1].pv);
        best_score = std::max(best_score, score);
        note_reply(ply, best_score, walls, moves);
        alpha = std::max(alpha, score);
    }
    ss.best_move = best_move;
    return stored(best_move, best_score);
}

}  // namespace boardwright::modern
