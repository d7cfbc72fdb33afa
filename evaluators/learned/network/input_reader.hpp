#pragma once

#include "evaluators/learned/network/aim_counter.hpp"
#include "evaluators/learned/network/army_counter.hpp"
#include "evaluators/learned/network/feature_tracker.hpp"

namespace boardwright::learned {

// Reads positions as a network sees them, for the evaluator and the trainer alike. It belongs to one thread.
template <class G>
class InputReader {
public:
    // Both must outlive it.
    InputReader(const Rules<G>& rules, const Architecture& architecture);

    // Sets all but the features.
    void read_counts(const Position<G>& position, Inputs& inputs);
    // Of the same position: those that have changed since the last, or all.
    void read_features(const Position<G>& position, bool wants_all, Inputs& inputs);

private:
    Wing wing_of(Side side) const;

    const Architecture& architecture_;
    ArmyCounter<G> armies_;
    std::optional<AimCounter<G>> aims_;
    FeatureTracker<G> features_;
    // By the number of men on the board.
    std::array<std::int16_t, G::cells + 1> phases_{};
};

}  // namespace boardwright::learned
