#pragma once

#include "evaluators/learned/network/inputs.hpp"
#include "evaluators/learned/network/network.hpp"

namespace boardwright::learned {

// A network's arithmetic, for one thread. It keeps the sums over the features, so a position costs only its changes.
class Accumulator {
public:
    // The parts of the output for the side to move, in these parts of a logit.
    struct Output {
        static constexpr int one = 1 << 12;

        int placement = 0;
        int counts = 0;
        int hidden = 0;
    };

    // `network` must outlive it.
    explicit Accumulator(const Network& network);

    // The sums hold only for kings on the same wings. Otherwise it must be cleared, and told of every feature.
    bool fits(BySide<Wing> wings) const { return mirrors_of(wings) == is_mirrored_; }
    void clear(BySide<Wing> wings);
    Output advance(const Inputs& inputs);

private:
    using Linear = std::array<int, linear_units>;

    static BySide<bool> mirrors_of(BySide<Wing> wings) {
        return {{wings[Side::White] == Wing::Right, wings[Side::Black] == Wing::Right}};
    }
    template <int Sign>
    void apply(Side view, int row);
    void sum_counts(const Inputs& inputs);

    const Network& network_;
    const Architecture& architecture_;
    RowTable rows_;
    BySide<bool> is_mirrored_{};
    // These wrap around, so that taking a row away always undoes adding it. The linear units need more room.
    BySide<AlignedVector<std::int16_t>> sums_;
    BySide<Linear> linear_{};
    AlignedVector<std::int16_t> count_sums_;
    AlignedVector<std::int16_t> activations_;
};

}  // namespace boardwright::learned
