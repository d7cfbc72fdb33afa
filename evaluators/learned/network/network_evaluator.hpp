#pragma once

#include <optional>

#include "evaluators/evaluator.hpp"
#include "evaluators/learned/network/accumulator.hpp"
#include "evaluators/learned/network/input_reader.hpp"
#include "evaluators/learned/weights.hpp"

namespace boardwright::learned {

template <class G>
class NetworkEvaluator final : public Evaluator<G> {
public:
    // `weights` must have a network for these rules.
    NetworkEvaluator(const Rules<G>& rules, SharedWeights weights);

    int pawn() const override { return 100; }
    int value(Kind kind) const override { return architecture_.pieces[kind].value; }
    int score(const Position<G>& position) override;
    Evaluation explain(const Position<G>& position) override;
    double weighted_score(const Position<G>& position, std::span<const double> weights) override;

private:
    // The terms that explain() names, from White's view.
    using Terms = std::array<int, 4>;

    Terms evaluate(const Position<G>& position);
    std::optional<int> finishing_score(const Position<G>& position, Side winner) const;

    const Rules<G>& rules_;
    SharedWeights weights_;
    const Architecture& architecture_;
    InputReader<G> reader_;
    Inputs inputs_;
    Accumulator accumulator_;
    bool only_mate_wins_;
};

}  // namespace boardwright::learned
