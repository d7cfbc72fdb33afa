#pragma once

#include <functional>

#include "evaluators/learned/network/network.hpp"
#include "lab/training/dataset.hpp"

namespace boardwright::training {

struct FitOptions {
    // What is known from elsewhere, such as a related game's network. The fewer the data points, the nearer the fit
    // stays to it. It has the architecture of the network that is fitted.
    const learned::Network* prior = nullptr;
    // It ends after whichever comes first.
    double epochs = 1;
    double seconds = 1;
    // A weight that the data does not bear out fades within about so many epochs.
    double memory_epochs = 0.2;
    int threads = 1;
    std::uint64_t seed = 1;
    // Asked now and then; false ends the fit at once.
    std::function<bool()> may_go_on;
};

// A network that agrees better with the data points than `start` does. There must be at least one.
learned::Network fit(const learned::Network& start, const Game& game, std::span<const DataPoint> points,
                     const FitOptions& options);

// The mean squared error of the points that it expects.
double loss_of(const learned::Network& network, const Game& game, std::span<const DataPoint> points);

}  // namespace boardwright::training
