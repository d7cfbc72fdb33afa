#pragma once

#include "lab/training/model.hpp"

namespace boardwright::training {

// Of one count, over some positions.
struct Spread {
    float mean = 0;
    float deviation = 1;
};

// AdamW, on parameters from which little data learns more than from the weights themselves. A feature's row is the sum
// of its own and of those that its piece, rank and file share; a count is measured from its mean, in deviations.
class Optimiser {
public:
    // The weights decay toward `prior`, or without one toward 0.
    Optimiser(const learned::Network& start, const learned::Network* prior, std::vector<Spread> spreads);

    const Tables& weights() const { return weights_; }
    Tables& gradient() { return gradient_; }
    std::size_t size() const { return values_.size(); }

    // It clears the gradient. `decay` is the share that is lost.
    void step(float learning_rate, float decay);
    // Gives all the mean of their parameters.
    static void average(std::span<Optimiser> optimisers);

private:
    // Rows of the shared table.
    struct Factors {
        int piece;
        int rank;
        int file;
    };

    // Where each table starts among the parameters.
    enum Part { Own, Shared, Counts, Outputs, End };

    std::span<float> part(Floats& all, Part which) const {
        return std::span(all).subspan(starts_[which], starts_[which + 1] - starts_[which]);
    }
    void find_factors();
    void factorise(const Tables& start);
    void gather_gradient();
    void compose_weights();

    learned::Architecture architecture_;
    std::vector<Spread> spreads_;
    std::vector<Factors> factors_;
    std::array<std::size_t, End + 1> starts_{};
    Tables prior_;
    Tables weights_;
    Tables gradient_;
    Floats values_;
    Floats slopes_;
    Floats momenta_;
    Floats velocities_;
    int steps_ = 0;
};

}  // namespace boardwright::training
