#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <optional>
#include <span>
#include <vector>

#include "lab/play/tournament/game_record.hpp"

// What a game teaches about its positions.
namespace boardwright::training {

// From White's view.
struct ScoredGame {
    // In hundredths of a pawn, before each move.
    std::vector<std::optional<int>> scores;
    Verdict result = Verdict::Draw;
};

ScoredGame scores_of(const GameRecord& record);

template <std::floating_point Real>
Real sigmoid(Real logit) {
    return 1 / (1 + std::exp(-std::clamp<Real>(logit, -30, 30)));
}

// The score at which the games show the odds of winning to be e to 1.
int find_eval_scale(std::span<const ScoredGame> games);

// The points that White can expect before each move. A score is steady but shares the evaluator's errors, and a result
// is true but noisy, so this is a fading average of the scores that follow, and last of the result (temporal
// differences).
std::vector<float> targets_of(const ScoredGame& game, int eval_scale, double td_lambda);

// Where every move captures, no position is quieter than another.
bool has_quiet_moves(const Variant& variant);

}  // namespace boardwright::training
