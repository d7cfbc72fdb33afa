#include "lab/training/model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace boardwright::training {
namespace {

using learned::block_units;
using learned::Network;

// The compiler maps these to the vector registers of any processor. Left to itself, it sums the rows crosswise.
using Lanes [[gnu::vector_size(32), gnu::may_alias]] = float;
constexpr int lanes_a_block = block_units * sizeof(float) / sizeof(Lanes);

Floats in_floats(const learned::AlignedVector<std::int16_t>& table, float scale) {
    Floats floats(table.size());
    std::ranges::transform(table, floats.begin(), [&](std::int16_t weight) { return weight / scale; });
    return floats;
}

void round_table(const Floats& floats, float scale, float largest, learned::AlignedVector<std::int16_t>& table) {
    std::ranges::transform(floats, table.begin(),
                           [&](float weight) { return std::lround(std::clamp(weight * scale, -largest, largest)); });
}

// Each block stays in registers while all the rows go by.
void sum_rows(const float* table, int units, const auto& terms, auto row_of, auto factor_of, float* sums) {
    for (int first = 0; first < units; first += block_units) {
        Lanes block[lanes_a_block]{};
        for (const auto& term : terms) {
            const auto* row = reinterpret_cast<const Lanes*>(table + std::ptrdiff_t{units} * row_of(term) + first);
            for (int index = 0; index < lanes_a_block; ++index) block[index] += factor_of(term) * row[index];
        }
        for (int index = 0; index < lanes_a_block; ++index)
            reinterpret_cast<Lanes*>(sums + first)[index] = block[index];
    }
}

void add_to_rows(float* table, int units, const auto& terms, auto row_of, auto factor_of, const float* slopes) {
    for (int first = 0; first < units; first += block_units) {
        Lanes block[lanes_a_block];
        for (int index = 0; index < lanes_a_block; ++index)
            block[index] = reinterpret_cast<const Lanes*>(slopes + first)[index];
        for (const auto term : terms) {
            auto* row = reinterpret_cast<Lanes*>(table + std::ptrdiff_t{units} * row_of(term) + first);
            for (int index = 0; index < lanes_a_block; ++index) row[index] += factor_of(term) * block[index];
        }
    }
}

constexpr auto itself = [](int row) { return row; };
constexpr auto once = [](int /*row*/) { return 1.0F; };
constexpr auto its_row = [](const auto& term) { return term.row; };
constexpr auto its_factor = [](const auto& term) { return term.factor; };

// Squared clipped ReLU. It gives the weighted sum of the activations, and leaves the slope of that for each unit.
float activate(const float* __restrict sums, const float* __restrict early, const float* __restrict late, float phase,
               int units, float* __restrict activations, float* __restrict slopes) {
    std::array<float, block_units> totals{};
    for (int first = 0; first < units; first += block_units) {
        for (int place = 0; place < block_units; ++place) {
            const int unit = first + place;
            const float weight = phase * early[unit] + (1 - phase) * late[unit];
            const float positive = sums[unit] > 0 ? sums[unit] : 0;
            const float clipped = positive < 1 ? positive : 1;
            activations[unit] = clipped * clipped;
            slopes[unit] = 2 * weight * (positive < 1 ? positive : 0);
            totals[place] += weight * activations[unit];
        }
    }
    for (int place = 0; place < block_units / 4; ++place)
        totals[place] += totals[place + 8] + totals[place + 16] + totals[place + 24];
    return std::accumulate(totals.begin(), totals.begin() + block_units / 4, 0.0F);
}

}  // namespace

Tables Tables::of(const Network& network) {
    return {in_floats(network.feature_weights, Network::feature_scale),
            in_floats(network.count_weights, Network::count_scale),
            in_floats(network.output_weights, Network::output_scale)};
}

void Tables::round_into(Network& network) const {
    round_table(features, Network::feature_scale, INT16_MAX, network.feature_weights);
    round_table(counts, Network::count_scale, INT16_MAX, network.count_weights);
    round_table(outputs, Network::output_scale, Network::largest_output, network.output_weights);
}

Model::Model(const learned::Architecture& architecture)
    : architecture_(architecture),
      row_table_(architecture),
      sums_(architecture.outputs()),
      activations_(architecture.outputs()),
      slopes_(architecture.outputs()) {}

void Model::list_terms(const learned::Inputs& inputs, bool mirrors) {
    const std::span<const std::uint16_t> features = inputs.added.all();
    for (const Side view : both_sides) {
        const learned::Wing wing = inputs.wings[view];
        const int* table = row_table_.of(view, wing == learned::Wing::Neither ? mirrors : wing == learned::Wing::Right);
        std::vector<int>& rows = views_[view == inputs.turn ? 0 : 1];
        rows.resize(features.size() + 1);
        std::ranges::transform(features, rows.begin(), [&](int feature) { return table[feature]; });
        rows.back() = architecture_.bias_row(architecture_.bank(view));
    }
    // Half of the counts are 0, and are passed over without a branch.
    const int counts = architecture_.counts();
    const int first_row = architecture_.bank(inputs.turn) * (counts + 1);
    Term* next = count_room_.data();
    for (int row = first_row; const int count : std::span(inputs.counts).first(counts)) {
        *next = {row++, static_cast<float>(count)};
        next += count != 0 ? 1 : 0;
    }
    *next = {first_row + counts, 1};
    counts_ = {count_room_.data(), next + 1};
    first_output_ = 2 * architecture_.bank(inputs.turn) * architecture_.outputs();
    phase_ = static_cast<float>(inputs.phase) / learned::Inputs::full_phase;
}

float Model::forward(const Tables& weights, const learned::Inputs& inputs, bool mirrors) {
    list_terms(inputs, mirrors);
    const int units = architecture_.units;
    for (const int view : {0, 1})
        sum_rows(weights.features.data(), units, views_[view], itself, once, &sums_[view * units]);
    sum_rows(weights.counts.data(), architecture_.count_units, counts_, its_row, its_factor, &sums_[2 * units]);

    const float* early = &weights.outputs[first_output_];
    float logit = activate(sums_.data(), early, early + architecture_.outputs(), phase_, architecture_.outputs(),
                           activations_.data(), slopes_.data());
    // The linear units have no output weights, and must get none. The other side's view counts against the mover.
    for (const int part : {0, 1, 2}) {
        for (const int unit : {0, 1}) {
            const int place = part * units + unit;
            activations_[place] = 0;
            slopes_[place] = (part == 1 ? -1.0F : 1.0F) * (unit == 0 ? phase_ : 1 - phase_);
            logit += slopes_[place] * sums_[place];
        }
    }
    return logit;
}

void Model::backward(float slope, Tables& gradient) {
    const int units = architecture_.units;
    for (float& each : slopes_) each *= slope;
    for (const int view : {0, 1})
        add_to_rows(gradient.features.data(), units, views_[view], itself, once, &slopes_[view * units]);
    add_to_rows(gradient.counts.data(), architecture_.count_units, counts_, its_row, its_factor, &slopes_[2 * units]);
    const std::array phases{Term{0, slope * phase_}, Term{1, slope * (1 - phase_)}};
    add_to_rows(&gradient.outputs[first_output_], architecture_.outputs(), phases, its_row, its_factor,
                activations_.data());
}

}  // namespace boardwright::training
