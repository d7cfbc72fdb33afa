// Plain loops over whole blocks, which the compiler turns into the vector code of any processor.
#include "evaluators/learned/network/accumulator.hpp"

#include <algorithm>

namespace boardwright::learned {
namespace {

// What stands for 1 after the activation.
constexpr int activation_scale = 1024;

// It tells the compiler that no loop has a remainder.
std::size_t in_whole_blocks(int units) {
    return static_cast<std::size_t>(units) / block_units * block_units;
}

template <int Sign>
void add_row(std::int16_t* __restrict sums, const std::int16_t* __restrict row, int units) {
    for (std::size_t first = 0; first < in_whole_blocks(units); first += block_units) {
        for (std::size_t unit = 0; unit < block_units; ++unit)
            sums[first + unit] = static_cast<std::int16_t>(sums[first + unit] + Sign * row[first + unit]);
    }
}

struct EarlyAndLate {
    std::int64_t early = 0;
    std::int64_t late = 0;
};

// Squared clipped ReLU, of sums for which `Scale` stands for 1.
template <int Scale>
void activate(const std::int16_t* __restrict sums, std::int16_t* __restrict activations, int units) {
    for (std::size_t unit = 0; unit < in_whole_blocks(units); ++unit) {
        const std::int16_t positive = sums[unit] > 0 ? sums[unit] : 0;
        const auto wide = static_cast<std::int16_t>((positive < Scale ? positive : Scale) * (8192 / Scale));
        activations[unit] = static_cast<std::int16_t>(wide * wide >> 16);
    }
}

EarlyAndLate dot(const std::int16_t* activations, const std::int16_t* early_weights, const std::int16_t* late_weights,
                 int units) {
    int early = 0;
    int late = 0;
    for (std::size_t unit = 0; unit < in_whole_blocks(units); ++unit) {
        early += activations[unit] * early_weights[unit];
        late += activations[unit] * late_weights[unit];
    }
    return {early, late};
}

}  // namespace

Accumulator::Accumulator(const Network& network)
    : network_(network),
      architecture_(network.architecture),
      rows_(architecture_),
      sums_(for_both(AlignedVector<std::int16_t>(architecture_.units))),
      count_sums_(architecture_.count_units),
      activations_(architecture_.outputs()) {
    clear({});
}

void Accumulator::clear(BySide<Wing> wings) {
    is_mirrored_ = mirrors_of(wings);
    for (const Side view : both_sides) {
        std::ranges::fill(sums_[view], 0);
        linear_[view] = {};
        apply<1>(view, architecture_.bias_row(architecture_.bank(view)));
    }
}

template <int Sign>
[[gnu::always_inline]] inline void Accumulator::apply(Side view, int row) {
    const std::int16_t* weights = &network_.feature_weights[std::size_t{1} * row * architecture_.units];
    for (int unit = 0; unit < linear_units; ++unit) linear_[view][unit] += Sign * weights[unit];
    add_row<Sign>(sums_[view].data(), weights, architecture_.units);
}

[[gnu::always_inline]] inline void Accumulator::sum_counts(const Inputs& inputs) {
    const std::size_t counts = architecture_.counts();
    const std::size_t units = architecture_.count_units;
    const std::int16_t* bank = &network_.count_weights[architecture_.bank(inputs.turn) * (counts + 1) * units];
    for (std::size_t first = 0; first < units; first += block_units) {
        std::array<std::int16_t, block_units> sums{};
        std::copy_n(bank + counts * units + first, block_units, sums.begin());
#pragma GCC unroll 4
        for (std::size_t index = 0; index < counts; ++index) {
            const std::int16_t* row = bank + index * units + first;
            for (std::size_t unit = 0; unit < block_units; ++unit)
                sums[unit] = static_cast<std::int16_t>(sums[unit] + inputs.counts[index] * row[unit]);
        }
        std::ranges::copy(sums, &count_sums_[first]);
    }
}

Accumulator::Output Accumulator::advance(const Inputs& inputs) {
    const BySide<const int*> rows{
        {rows_.of(Side::White, is_mirrored_[Side::White]), rows_.of(Side::Black, is_mirrored_[Side::Black])}};
    for (const int feature : inputs.added.all()) {
        for (const Side view : both_sides) apply<1>(view, rows[view][feature]);
    }
    for (const int feature : inputs.removed.all()) {
        for (const Side view : both_sides) apply<-1>(view, rows[view][feature]);
    }
    sum_counts(inputs);

    const Side turn = inputs.turn;
    const int units = architecture_.units;
    const std::int16_t* early = &network_.output_weights[2 * architecture_.bank(turn) * architecture_.outputs()];
    const std::int16_t* late = early + architecture_.outputs();
    activate<Network::feature_scale>(sums_[turn].data(), activations_.data(), units);
    activate<Network::feature_scale>(sums_[~turn].data(), &activations_[units], units);
    activate<Network::count_scale>(count_sums_.data(), &activations_[2 * units], architecture_.count_units);
    const EarlyAndLate hidden = dot(activations_.data(), early, late, architecture_.outputs());
    const auto blend = [&](EarlyAndLate sum, std::int64_t scale) {
        const std::int64_t blended = sum.early * inputs.phase + sum.late * (Inputs::full_phase - inputs.phase);
        return static_cast<int>(blended / (scale * Inputs::full_phase / Output::one));
    };
    return {.placement = blend({linear_[turn][0] - linear_[~turn][0], linear_[turn][1] - linear_[~turn][1]},
                               Network::feature_scale),
            .counts = blend({count_sums_[0], count_sums_[1]}, Network::count_scale),
            .hidden = blend(hidden, std::int64_t{activation_scale} * Network::output_scale)};
}

}  // namespace boardwright::learned
