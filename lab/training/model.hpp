#pragma once

#include <span>

#include "evaluators/learned/network/inputs.hpp"
#include "evaluators/learned/network/network.hpp"

namespace boardwright::training {

using Floats = learned::AlignedVector<float>;

// A network's three tables in floating point, or a gradient of them.
struct Tables {
    Floats features;
    Floats counts;
    Floats outputs;

    static Tables of(const learned::Network& network);
    // Puts them in place of the network's own.
    void round_into(learned::Network& network) const;
};

// The function of learned::Accumulator in floating point, with its gradient. It belongs to one thread.
class Model {
public:
    explicit Model(const learned::Architecture& architecture);

    // The logit for the side to move. `inputs` must list all features. `mirrors` is for views that no king decides.
    float forward(const Tables& weights, const learned::Inputs& inputs, bool mirrors);
    // Adds the gradient of the last logit, times `slope`.
    void backward(float slope, Tables& gradient);

private:
    // A row of a table, and how many times it counts.
    struct Term {
        int row;
        float factor;
    };

    void list_terms(const learned::Inputs& inputs, bool mirrors);

    learned::Architecture architecture_;
    learned::RowTable row_table_;

    // Of the last position: the rows of each view, the mover's first, and of the counts.
    std::array<std::vector<int>, 2> views_;
    std::span<const Term> counts_;
    std::array<Term, 2 * learned::max_counts + 1> count_room_{};
    int first_output_ = 0;
    float phase_ = 0;
    // By unit, in the order of the outputs.
    Floats sums_;
    Floats activations_;
    Floats slopes_;
};

}  // namespace boardwright::training
