#pragma once

#include <string>
#include <string_view>

#include "lab/statistics/sample.hpp"

namespace boardwright {

// A generalised sequential probability ratio test of H0, "the difference is elo0", against H1, "it is elo1".
struct Sprt {
    enum class Model { Normalized, Logistic };
    enum class Decision { Continue, AcceptH0, AcceptH1 };

    // No decision is made on fewer games or pairs than this, however wide the bounds.
    static constexpr int least_observations = 10;

    double elo0 = 0;
    double elo1 = 5;
    double alpha = 0.05;
    double beta = 0.05;
    Model model = Model::Normalized;

    // What is wrong with the settings; empty if nothing is. The functions below need sound ones.
    std::string mistake() const;

    // The log-likelihood ratio. It is always finite, and 0 for an empty sample.
    double llr(const Sample& sample) const;
    double lower_bound() const;
    double upper_bound() const;
    Decision decide(const Sample& sample) const;

    // "normalized" or "logistic".
    std::string_view model_name() const;
};

}  // namespace boardwright
