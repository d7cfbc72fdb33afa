#include "lab/training/fit.hpp"

#include <chrono>
#include <cmath>

#include "core/support/threads.hpp"
#include "lab/training/optimiser.hpp"

namespace boardwright::training {
namespace {

// Takes data points through the model, on one thread.
class Learner {
public:
    Learner(const Game& game, const learned::Architecture& architecture)
        : read_(learned::make_packed_reader(game, architecture)), inputs_(architecture), model_(architecture) {}

    // In expected points, for the side to move.
    float error(const Tables& weights, const DataPoint& point, bool mirrors) {
        read_(point.bytes, inputs_);
        expected_ = sigmoid(model_.forward(weights, inputs_, mirrors));
        return expected_ - (inputs_.turn == Side::White ? point.target : 1 - point.target);
    }

    void learn_batch(std::span<const DataPoint> points, int size, Random& random, Optimiser& optimiser) {
        // The squared error alone would teach nothing where the network is sure, even if it is wrong.
        constexpr float least_slope = 0.03F;
        constexpr int prefetch_ahead = 4;
        batch_.resize(size + prefetch_ahead);
        for (DataPoint& point : batch_) point = random.pick(points);
        for (int index = 0; index < size; ++index) {
            for (const int line : {0, 32}) __builtin_prefetch(batch_[index + prefetch_ahead].bytes + line);
            const float miss = error(optimiser.weights(), batch_[index], index % 2 == 0);
            model_.backward(miss * (expected_ * (1 - expected_) + least_slope), optimiser.gradient());
        }
    }

    std::vector<Spread> spreads_in(std::span<const DataPoint> points, int counts) {
        constexpr int samples = 2000;
        // Rare counts must not be blown up.
        constexpr double least_deviation = 0.7;
        std::vector<std::array<double, 2>> moments(counts);
        for (std::size_t sample = 0; sample < samples; ++sample) {
            read_(points[sample * points.size() / samples].bytes, inputs_);
            for (int index = 0; index < counts; ++index) {
                moments[index][0] += 1.0 * inputs_.counts[index] / samples;
                moments[index][1] += 1.0 * inputs_.counts[index] * inputs_.counts[index] / samples;
            }
        }
        std::vector<Spread> spreads;
        spreads.reserve(counts);
        for (const auto& [mean, square] : moments) {
            const double variance = std::max(square - mean * mean, least_deviation * least_deviation);
            spreads.push_back({static_cast<float>(mean), static_cast<float>(std::sqrt(variance))});
        }
        return spreads;
    }

private:
    learned::PackedReader read_;
    learned::Inputs inputs_;
    Model model_;
    float expected_ = 0;
    std::vector<DataPoint> batch_;
};

}  // namespace

// Each thread improves a copy of its own for some batches, and then all go on from their mean.
learned::Network fit(const learned::Network& start, const Game& game, std::span<const DataPoint> points,
                     const FitOptions& options) {
    constexpr int batches_between_means = 16;
    constexpr double warm_up_batches = 50;
    constexpr double learning_rate = 0.0018;

    std::vector<Learner> learners;
    learners.reserve(options.threads);
    for (int thread = 0; thread < options.threads; ++thread) learners.emplace_back(game, start.architecture);
    std::vector<Optimiser> optimisers(
        options.threads,
        Optimiser(start, options.prior, learners.front().spreads_in(points, start.architecture.counts())));
    // A step touches every weight, which must not outweigh its data points.
    const int batch = std::max<int>(1024, optimisers.front().size() / start.architecture.units);
    const double steps_an_epoch = 1.0 * points.size() / (batch * options.threads);
    // Even a few data points need some steps.
    const double steps = std::max(options.epochs * steps_an_epoch, 4 * warm_up_batches);

    ThreadPool threads(options.threads);
    const auto started = std::chrono::steady_clock::now();
    for (std::int64_t step = 0; !options.may_go_on || options.may_go_on(); step += batches_between_means) {
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started;
        const double done = std::max(step / steps, step == 0 ? 0 : spent.count() / options.seconds);
        if (done >= 1) break;
        threads.start([&](int thread) {
            Random random(derive_seed(options.seed, step * options.threads + thread));
            for (std::int64_t own = step; own < step + batches_between_means && own < steps; ++own) {
                const double pace = std::min((own + 1) / warm_up_batches, 1 - std::max(done, own / steps));
                learners[thread].learn_batch(points, batch, random, optimisers[thread]);
                optimisers[thread].step(
                    static_cast<float>(pace * learning_rate),
                    static_cast<float>(pace / std::max(options.memory_epochs * steps_an_epoch, 10.0)));
            }
        });
        threads.finish();
        Optimiser::average(optimisers);
    }
    learned::Network fitted = start;
    optimisers.front().weights().round_into(fitted);
    return fitted;
}

double loss_of(const learned::Network& network, const Game& game, std::span<const DataPoint> points) {
    Learner learner(game, network.architecture);
    const Tables weights = Tables::of(network);
    double sum = 0;
    for (const DataPoint& point : points) sum += std::pow(learner.error(weights, point, false), 2);
    return sum / points.size();
}

}  // namespace boardwright::training
