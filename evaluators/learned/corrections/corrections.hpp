#pragma once

#include <span>
#include <vector>

#include "evaluators/classic/census.hpp"
#include "evaluators/learned/corrections/layout.hpp"

// What weights of format versions 1 and 2 hold. Users have stored them, so they are read and played, but not trained.
namespace boardwright::learned::corrections {

// One value for each hidden unit. Sums wrap around, so that taking a row away always undoes adding it.
struct alignas(64) HiddenLayer : std::array<std::int16_t, hidden_size> {};

// A unit passes on the square of its sum, clipped to between 0 and this, which stands for 1.
constexpr int activation_scale = 255;
// What a weight of 1 on a fully active unit comes to.
constexpr int output_divisor = activation_scale * activation_scale / 4;
// It keeps the sum of those within 32 bits.
constexpr int largest_output_weight = 2000;

// To a frozen edition of the classic evaluator.
struct Corrections {
    // A linear weight counts in these parts of a hundredth of a pawn, and a term's in these parts of the term.
    static constexpr int linear_scale = 8;
    static constexpr int term_scale = 1024;

    // Middlegame, then endgame.
    using Pair = std::array<std::int16_t, 2>;
    // Middlegame, then endgame; each for the view of the side to move, then for the other's. In hundredths of a pawn.
    using Outputs = std::array<std::array<HiddenLayer, 2>, 2>;

    // How each kind stood in the setups. It is empty in format version 1.
    classic::Census census;
    Layout layout;

    // Empty if nothing has been learned.
    std::vector<Pair> linear;
    // Empty without a network.
    std::vector<HiddenLayer> rows;
    Outputs outputs{};

    bool uses_counter(int table) const {
        return std::any_of(&linear[table], &linear[table + count_steps], [](Pair pair) { return pair != Pair{}; });
    }
    bool has_network() const { return !rows.empty(); }
};

// The same for another order of the pieces: `old_kinds` says what each kind was.
Corrections reordered(const Corrections& from, std::span<const int> old_kinds);

}  // namespace boardwright::learned::corrections
