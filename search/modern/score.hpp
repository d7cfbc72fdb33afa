#pragma once

#include "core/outcome.hpp"

// The modern search counts in hundredths of a pawn, for the side to move, whatever the evaluator's units.
namespace boardwright::modern {

constexpr int max_ply = 127;

constexpr int infinite = 32'000;
constexpr int no_score = infinite + 1;
// A win `n` plies from the root is worth won - n.
constexpr int won = 31'000;
constexpr int largest_estimate = 25'000;

constexpr bool is_win(int score) {
    return score > largest_estimate;
}
constexpr bool is_loss(int score) {
    return score < -largest_estimate;
}
constexpr bool is_decisive(int score) {
    return is_win(score) || is_loss(score);
}

constexpr int score_of(Outcome outcome, Side side, int ply) {
    if (outcome.result == Result::Draw) return 0;
    return outcome.result == win_for(side) ? won - ply : ply - won;
}

// The table counts a win from its own position, so that it holds at any ply.
constexpr int seen_from(int plies_earlier, int score) {
    return is_win(score) ? score - plies_earlier : is_loss(score) ? score + plies_earlier : score;
}

}  // namespace boardwright::modern
