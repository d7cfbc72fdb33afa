#pragma once

#include <boost/align/aligned_allocator.hpp>

#include "evaluators/learned/network/architecture.hpp"

namespace boardwright::learned {

// Rows that start at a cache line.
template <class Value>
using AlignedVector = std::vector<Value, boost::alignment::aligned_allocator<Value, 64>>;

// The weights in whole numbers. The output is a logit: the logarithm of the odds that the side to move wins.
struct Network {
    // What stands for 1 in each table.
    static constexpr int feature_scale = 256;
    static constexpr int count_scale = 512;
    static constexpr int output_scale = 256;
    // It keeps the sum over all units within 32 bits.
    static constexpr int largest_output = 1024;

    Architecture architecture;
    // Equal for games that are won in the same way; see kinship.hpp.
    std::uint64_t character = 0;
    AlignedVector<std::int16_t> feature_weights;
    AlignedVector<std::int16_t> count_weights;
    AlignedVector<std::int16_t> output_weights;

    // All its weights are 0.
    static Network blank(const Architecture& architecture, std::uint64_t character) {
        const auto zeros = [](int rows, int units) {
            return AlignedVector<std::int16_t>(std::size_t{1} * rows * units);
        };
        return {architecture, character, zeros(architecture.feature_rows(), architecture.units),
                zeros(architecture.count_rows(), architecture.count_units),
                zeros(architecture.output_rows(), architecture.outputs())};
    }
};

}  // namespace boardwright::learned
