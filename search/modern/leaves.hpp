#pragma once

// The members of Searcher that score a position without trying a move; for searcher.cpp only.

#include "search/modern/searcher.hpp"

namespace boardwright::modern {

constexpr int likely_win = 5000;

template <class G>
std::optional<int> Searcher<G>::game_result(int ply) {
    const Position<G>& now = position(ply);
    if (now.in_mid_turn()) return std::nullopt;
    if (const Outcome ended = rules_.end(now)) return score_of(ended, now.turn(), positions_.turns(ply));
    const Outcome claimed = rules_.claim(positions_.searched_history(ply));
    if (!claimed) return tables_ == nullptr || ply == 0 ? std::nullopt : probe_tables(ply);
    // Having no move comes before any claim.
    generate(ply);
    if (!stack_[ply].moves.has_moves()) return score_of_stuck(ply);
    // A repetition that is judged before it is complete is very likely a win, but not a proven one.
    const int score = score_of(claimed, now.turn(), positions_.turns(ply));
    return score == 0 || rules_.claim(positions_.history(ply)) ? score : std::clamp(score, -likely_win, likely_win);
}

template <class G>
[[gnu::noinline]] std::optional<int> Searcher<G>::probe_tables(int ply) const {
    const Position<G>& now = position(ply);
    const auto placement = now.men().count() <= tables_->most_men() ? placements_.read(now) : std::nullopt;
    const std::optional<proof::Value> value = placement ? tables_->probe(*placement) : std::nullopt;
    if (!value) return std::nullopt;
    const bool draws_are_sure = !rules_.variant().recall.limits_decide && rules_.traits().drawn == Result::Draw;
    if (value->is_draw()) return draws_are_sure ? std::optional(0) : std::nullopt;
    // A win that the move limit may spoil is worth trying for, but is no proven one.
    const int plies = positions_.turns(ply) + value->plies();
    const int score = value->plies() <= rules_.plies_to_spare(now) && mate - plies > max_eval
                          ? mate - plies
                          : std::max(likely_win - plies, 1);
    return value->is_win() ? score : -score;
}

template <class G>
int Searcher<G>::evaluate(int ply) {
    const std::int64_t score = evaluator_->score(position(ply)) * unit_ / (1 << 16) * sign_of(position(ply).turn());
    return static_cast<int>(std::clamp<std::int64_t>(score, -max_eval, max_eval));
}

template <class G>
[[gnu::always_inline]] inline void Searcher<G>::set_static_eval(int ply, int raw_eval) {
    StackEntry& ss = stack_[ply];
    ss.static_eval = ss.raw_eval = raw_eval;
    if (raw_eval == no_value || parameters_.correction == 0) return;
    const int error = corrections_.error(position(ply).turn(), ss.correction_keys);
    ss.static_eval = std::clamp(raw_eval + error * parameters_.correction / 128, -max_eval, max_eval);
}

}  // namespace boardwright::modern
