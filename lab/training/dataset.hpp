#pragma once

#include <deque>

#include "lab/training/packed_games.hpp"

namespace boardwright::training {

struct DataPoint {
    // A packed position.
    const char* bytes;
    // The points that White can expect there.
    float target;
};

// The quiet positions of the games played so far, oldest first.
class Dataset {
public:
    static constexpr std::size_t most_bytes = std::size_t{1500} << 20;

    // With an `eval_scale` of 0, the first games decide it. `variant` must outlive it.
    Dataset(const Variant& variant, int eval_scale, double td_lambda);

    // Throws InputError unless it is whole games.
    void add(std::string packed_games);
    std::size_t bytes() const { return bytes_ + points_.size() * sizeof(DataPoint); }
    // Drops what the earliest add() brought.
    void forget_oldest();

    std::span<const DataPoint> points() const { return points_; }
    int eval_scale() const { return eval_scale_; }
    // By kind: the squares where it has stood in any of the positions.
    std::span<const Zone> visited() const { return visited_; }
    // At most so many positions, evenly spread.
    std::vector<const char*> some_positions(std::size_t most) const;

private:
    struct Block {
        std::string bytes;
        std::size_t points = 0;
    };

    GamePacker packer_;
    int eval_scale_;
    double td_lambda_;
    std::deque<Block> blocks_;
    std::size_t bytes_ = 0;
    std::vector<DataPoint> points_;
    std::vector<Zone> visited_;
};

}  // namespace boardwright::training
