#pragma once

#include <functional>

#include "evaluators/learned/weights.hpp"
#include "lab/training/examples.hpp"

namespace boardwright::training {

struct FitPlan {
    bool with_network = false;
    // It ends sooner if more passes over the examples would only learn them by heart.
    double seconds = 1;
    int threads = 1;
    std::uint64_t seed = 1;
    // Asked now and then; false ends the fit at once.
    std::function<bool()> may_go_on;
};

// Weights that agree better with the examples than `start` does. There must be at least one example.
learned::Weights fit(const learned::Weights& start, const ExamplePool& pool, const FitPlan& plan);

}  // namespace boardwright::training
