#include "lab/training/targets.hpp"

namespace boardwright::training {
namespace {

double expected_points(double score, int eval_scale) {
    return sigmoid(score / eval_scale);
}

double points_of_white(const ScoredGame& game) {
    return static_cast<int>(game.result) / 2.0;
}

}  // namespace

ScoredGame scores_of(const GameRecord& record) {
    ScoredGame game{.result = record.verdict_for(Side::White)};
    for (const RecordedMove& move : record.moves)
        game.scores.push_back(move.score ? std::optional(move.score->centipawns) : std::nullopt);
    return game;
}

// The bounds keep learned scores near enough to the classic ones for the search's margins.
int find_eval_scale(std::span<const ScoredGame> games) {
    int best = 0;
    double least_error = 0;
    for (int scale = 400; scale >= 120; scale -= 20) {
        double error = 0;
        for (const ScoredGame& game : games) {
            for (const std::optional<int>& score : game.scores) {
                if (score) error += std::pow(expected_points(*score, scale) - points_of_white(game), 2);
            }
        }
        if (best != 0 && error >= least_error) continue;
        best = scale;
        least_error = error;
    }
    return best;
}

std::vector<float> targets_of(const ScoredGame& game, int eval_scale, double td_lambda) {
    std::vector<float> targets(game.scores.size());
    double target = points_of_white(game);
    for (std::size_t ply = targets.size(); ply-- > 0;) {
        if (const std::optional<int>& score = game.scores[ply])
            target = td_lambda * target + (1 - td_lambda) * expected_points(*score, eval_scale);
        targets[ply] = static_cast<float>(target);
    }
    return targets;
}

bool has_quiet_moves(const Variant& variant) {
    return std::ranges::any_of(variant.pieces,
                               [](const Piece& piece) { return std::ranges::any_of(piece.routes, &Route::moves); });
}

}  // namespace boardwright::training
