#pragma once

#include <memory>
#include <span>
#include <vector>

#include "evaluators/learned/weights.hpp"
#include "lab/training/examples.hpp"
#include "lab/training/ties.hpp"

namespace boardwright::training {

// The learned evaluator in floating point, where it can be improved by gradient descent (Adam). Its scores are the
// logarithm of the odds of winning.
class Model {
public:
    // A network that `start` lacks is begun at random, and one that is not wanted is dropped.
    Model(const learned::Weights& start, bool with_network, std::uint64_t seed);

    learned::Weights weights() const;
    std::size_t size() const { return values_.size(); }

    // In hundredths of a pawn, from White's view.
    double score(const ExamplePool& pool, const Example& example) const;

    // One step on `count` of the examples, drawn at random.
    void improve(const ExamplePool& pool, int count, float rate, Random& random);
    // Drops all but the `kept` measures for each side that move the score most, since each costs time in a search.
    void choose_measures(const ExamplePool& pool, int kept);
    // Gives each model the mean of their weights.
    static void average(std::span<Model> models);

private:
    struct TokenPlaces;
    struct Pass;

    void index_tokens();
    void begin_network(Random random);
    // Calls `visit(value, weight, parts)` for each value, with its whole-number weight and what 1 becomes there.
    static void pair_up(auto& model, auto& weights, auto&& visit);

    void forward(const std::uint16_t* lists, const Example& example, bool mirrored, Pass& pass) const;
    void backward(const Example& example, const Pass& pass);
    void step(int count, float rate, float evidence);
    void gather_gradients();
    void compose();
    void descend(std::size_t begin, std::size_t end, float rate, float caution, int count);

    learned::Weights form_;
    std::shared_ptr<const std::vector<TokenPlaces>> tokens_;
    // By king, side, plane and offset.
    std::shared_ptr<const std::vector<int>> bearings_;

    std::shared_ptr<const Ties> ties_;

    // The linear pairs, the network's rows and its outputs. Then what the linear pairs are made of besides `origin_`:
    // a part of their own, and the shared factors.
    std::vector<float> values_;
    std::vector<float> origin_;
    std::size_t first_row_ = 0;
    std::size_t first_output_ = 0;
    std::size_t first_own_ = 0;
    std::size_t first_factor_ = 0;
    std::vector<float> gradients_;
    std::vector<float> momenta_;
    std::vector<float> variances_;
    int steps_ = 0;
    // By Layout::measure_at(); 1 or 0.
    std::vector<std::uint8_t> heeded_;
};

}  // namespace boardwright::training
