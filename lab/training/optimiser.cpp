#include "lab/training/optimiser.hpp"

#include <algorithm>
#include <cmath>

namespace boardwright::training {
namespace {

constexpr float beta1 = 0.9F;
constexpr float beta2 = 0.999F;

void add_scaled(float* __restrict sums, const float* __restrict row, float factor, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) sums[index] += factor * row[index];
}

void adam(float* __restrict values, const float* __restrict slopes, float* __restrict momenta,
          float* __restrict velocities, std::size_t count, float rate, float decay) {
    // It keeps numbers that no position touches from becoming denormal, which is very slow.
    constexpr float trace = 1e-15F;
    for (std::size_t index = 0; index < count; ++index) {
        const float slope = slopes[index] + trace;
        momenta[index] = beta1 * momenta[index] + (1 - beta1) * slope;
        velocities[index] = beta2 * velocities[index] + (1 - beta2) * slope * slope;
        values[index] = values[index] * (1 - decay) - rate * momenta[index] / (std::sqrt(velocities[index]) + 1e-5F);
    }
}

}  // namespace

Optimiser::Optimiser(const learned::Network& start, const learned::Network* prior, std::vector<Spread> spreads)
    : architecture_(start.architecture),
      spreads_(std::move(spreads)),
      weights_(Tables::of(start)),
      gradient_(Tables::of(learned::Network::blank(architecture_, 0))) {
    prior_ = prior != nullptr ? Tables::of(*prior) : gradient_;
    find_factors();
    starts_[Shared] = weights_.features.size();
    starts_[Counts] = starts_[Shared] + std::size_t{1} * (factors_.back().file + 1) * architecture_.units;
    starts_[Outputs] = starts_[Counts] + weights_.counts.size();
    starts_[End] = starts_[Outputs] + weights_.outputs.size();
    values_ = slopes_ = momenta_ = velocities_ = Floats(starts_[End]);
    factorise(weights_);
}

// The places in hand are a rank and a file of their own, and the biases are a plane of their own.
void Optimiser::find_factors() {
    const int per_plane = 1 + (architecture_.height + 1) + (architecture_.width + 1);
    for (int row = 0; row < architecture_.feature_rows(); ++row) {
        const int bank = row / (architecture_.features() + 1);
        const int index = row % (architecture_.features() + 1);
        const int place = index % architecture_.places();
        const bool is_square = index < architecture_.features() && place < architecture_.squares();
        const Square square =
            is_square ? architecture_.square_at(place) : Square{architecture_.width, architecture_.height};
        const int first = (bank * (2 * architecture_.planes() + 1) + index / architecture_.places()) * per_plane;
        factors_.push_back({first, first + 1 + square.rank, first + 2 + architecture_.height + square.file});
    }
}

void Optimiser::factorise(const Tables& start) {
    const auto less_prior = [&](Part which, Floats Tables::* table) {
        std::ranges::transform(start.*table, prior_.*table, part(values_, which).begin(), std::minus());
    };
    less_prior(Own, &Tables::features);
    less_prior(Counts, &Tables::counts);
    less_prior(Outputs, &Tables::outputs);

    // Each factor in turn takes the mean of what is left in its rows.
    const std::size_t units = architecture_.units;
    float* own = part(values_, Own).data();
    float* shared = part(values_, Shared).data();
    for (int Factors::* factor : {&Factors::piece, &Factors::rank, &Factors::file}) {
        std::vector<float> members(factors_.back().file + 1);
        for (const Factors& factors : factors_) ++members[factors.*factor];
        for (std::size_t row = 0; row < factors_.size(); ++row)
            add_scaled(shared + factors_[row].*factor * units, own + row * units, 1 / members[factors_[row].*factor],
                       units);
        for (std::size_t row = 0; row < factors_.size(); ++row)
            add_scaled(own + row * units, shared + factors_[row].*factor * units, -1, units);
    }

    const std::size_t count_units = architecture_.count_units;
    for (int bank = 0; bank < architecture_.banks(); ++bank) {
        float* rows = &part(values_, Counts)[bank * (spreads_.size() + 1) * count_units];
        for (std::size_t index = 0; index < spreads_.size(); ++index) {
            float* row = rows + index * count_units;
            add_scaled(rows + spreads_.size() * count_units, row, spreads_[index].mean, count_units);
            for (float& value : std::span(row, count_units)) value *= spreads_[index].deviation;
        }
    }
}

void Optimiser::gather_gradient() {
    const std::size_t units = architecture_.units;
    std::ranges::fill(part(slopes_, Shared), 0);
    float* shared = part(slopes_, Shared).data();
    for (std::size_t row = 0; row < factors_.size(); ++row) {
        for (const int factor : {factors_[row].piece, factors_[row].rank, factors_[row].file})
            add_scaled(shared + factor * units, &gradient_.features[row * units], 1, units);
    }
    const std::size_t count_units = architecture_.count_units;
    for (int bank = 0; bank < architecture_.banks(); ++bank) {
        float* rows = &gradient_.counts[bank * (spreads_.size() + 1) * count_units];
        for (std::size_t index = 0; index < spreads_.size(); ++index) {
            float* row = rows + index * count_units;
            add_scaled(row, rows + spreads_.size() * count_units, -spreads_[index].mean, count_units);
            for (float& slope : std::span(row, count_units)) slope /= spreads_[index].deviation;
        }
    }
}

void Optimiser::compose_weights() {
    weights_ = prior_;
    const std::size_t units = architecture_.units;
    const float* shared = part(values_, Shared).data();
    add_scaled(weights_.features.data(), part(values_, Own).data(), 1, weights_.features.size());
    for (std::size_t row = 0; row < factors_.size(); ++row) {
        for (const int factor : {factors_[row].piece, factors_[row].rank, factors_[row].file})
            add_scaled(&weights_.features[row * units], shared + factor * units, 1, units);
    }
    const std::size_t count_units = architecture_.count_units;
    for (int bank = 0; bank < architecture_.banks(); ++bank) {
        const std::size_t first = bank * (spreads_.size() + 1) * count_units;
        const float* values = &part(values_, Counts)[first];
        float* biases = &weights_.counts[first + spreads_.size() * count_units];
        add_scaled(biases, values + spreads_.size() * count_units, 1, count_units);
        for (std::size_t index = 0; index < spreads_.size(); ++index) {
            const auto [mean, deviation] = spreads_[index];
            add_scaled(&weights_.counts[first + index * count_units], values + index * count_units, 1 / deviation,
                       count_units);
            add_scaled(biases, values + index * count_units, -mean / deviation, count_units);
        }
    }
    add_scaled(weights_.outputs.data(), part(values_, Outputs).data(), 1, weights_.outputs.size());
}

void Optimiser::step(float learning_rate, float decay) {
    ++steps_;
    gather_gradient();
    const auto rate =
        static_cast<float>(learning_rate * std::sqrt(1 - std::pow(beta2, steps_)) / (1 - std::pow(beta1, steps_)));
    const auto update = [&](Part which, std::span<float> slopes, float share_of_rate, float share_of_decay) {
        adam(part(values_, which).data(), slopes.data(), part(momenta_, which).data(), part(velocities_, which).data(),
             slopes.size(), rate * share_of_rate, decay * share_of_decay);
        std::ranges::fill(slopes, 0);
    };
    // The own rows are many and each is seldom seen, so they overfit first.
    update(Own, gradient_.features, 1, 1);
    update(Shared, part(slopes_, Shared), 0.5F, 0.12F);
    update(Counts, gradient_.counts, 1.5F, 0.35F);
    update(Outputs, gradient_.outputs, 2.5F, 0.1F);
    compose_weights();
}

void Optimiser::average(std::span<Optimiser> optimisers) {
    if (optimisers.size() == 1) return;
    Optimiser& first = optimisers.front();
    Floats mean(first.size());
    for (const Optimiser& each : optimisers)
        add_scaled(mean.data(), each.values_.data(), 1.0F / optimisers.size(), mean.size());
    first.values_ = mean;
    first.compose_weights();
    for (Optimiser& other : optimisers.subspan(1)) {
        other.values_ = mean;
        other.weights_ = first.weights_;
    }
}

}  // namespace boardwright::training
