#include "lab/training/dataset.hpp"

namespace boardwright::training {

Dataset::Dataset(const Variant& variant, int eval_scale, double td_lambda)
    : packer_(variant), eval_scale_(eval_scale), td_lambda_(td_lambda), visited_(variant.kind_count()) {}

void Dataset::add(std::string packed_games) {
    constexpr std::size_t games_for_scale = 1000;
    packed_games.shrink_to_fit();
    Block& block = blocks_.emplace_back(Block{std::move(packed_games)});
    bytes_ += block.bytes.size();
    if (eval_scale_ == 0) {
        std::vector<ScoredGame> games;
        packer_.unpack(block.bytes, visited_, [&](const ScoredGame& game) {
            if (games.size() < games_for_scale) games.push_back(game);
        });
        if (!games.empty()) eval_scale_ = find_eval_scale(games);
    }
    packer_.unpack(block.bytes, visited_, [&](const UnpackedGame& game) {
        const std::vector<float> targets = targets_of(game, eval_scale_, td_lambda_);
        for (std::size_t ply = 0; ply < targets.size(); ++ply) {
            if (game.positions[ply] == nullptr) continue;
            points_.push_back({game.positions[ply], targets[ply]});
            ++block.points;
        }
    });
}

void Dataset::forget_oldest() {
    points_.erase(points_.begin(), points_.begin() + static_cast<std::ptrdiff_t>(blocks_.front().points));
    bytes_ -= blocks_.front().bytes.size();
    blocks_.pop_front();
}

std::vector<const char*> Dataset::some_positions(std::size_t most) const {
    const std::size_t count = std::min(most, points_.size());
    std::vector<const char*> positions(count);
    for (std::size_t index = 0; index < count; ++index)
        positions[index] = points_[index * points_.size() / count].bytes;
    return positions;
}

}  // namespace boardwright::training
