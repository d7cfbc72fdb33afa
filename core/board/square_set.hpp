#pragma once

#include <array>
#include <type_traits>

#include "core/board/words.hpp"

namespace boardwright {

// A square's bit number in one geometry.
using Cell = int;

// A bitboard. Iterating gives its cells in rising order.
template <class Word>
class SquareSet {
public:
    static constexpr int bits = 8 * sizeof(Word);

    // `SquareSet set;` is left unset, like an int, so that buffers cost nothing; `SquareSet set{}` is empty.
    SquareSet() = default;

    static constexpr SquareSet of(Cell cell) {
        if constexpr (words::Native<Word>) {
            return SquareSet(Word(1) << cell);
        } else {
            return SquareSet(single_bits[cell]);
        }
    }
    static constexpr SquareSet all() { return ~SquareSet{}; }

    constexpr bool any() const { return !none(); }
    constexpr bool none() const { return word_ == Word(0); }
    constexpr bool several() const { return without_lowest().any(); }
    constexpr bool has(Cell cell) const {
        if constexpr (words::Native<Word>) {
            return (word_ >> cell & 1) != 0;
        } else {
            return meets(of(cell));
        }
    }
    constexpr bool meets(SquareSet other) const { return (*this & other).any(); }
    constexpr int count() const { return words::count(word_); }
    constexpr Cell lowest() const { return words::lowest(word_); }
    constexpr Cell highest() const { return words::highest(word_); }

    // For choosing a place in a table: the bits themselves if there are at most 64, else a mix of them.
    constexpr std::uint64_t digest() const { return words::digest(word_); }

    constexpr SquareSet without_lowest() const { return SquareSet(word_ & (word_ - Word(1))); }
    // Without a branch, for conditions that the processor could not predict.
    constexpr SquareSet only_if(bool condition) const { return SquareSet(word_ & (Word(0) - Word(condition ? 1 : 0))); }
    constexpr SquareSet only_lowest() const { return SquareSet(word_ & (Word(0) - word_)); }
    constexpr SquareSet only_highest() const { return *this & highest_or_first(); }
    // Every cell up to and including the lowest member; all cells if there is none.
    constexpr SquareSet through_lowest() const { return SquareSet(word_ ^ (word_ - Word(1))); }
    // Every cell from the highest member upward; all cells if there is none.
    constexpr SquareSet from_highest() const { return SquareSet(Word(0) - highest_or_first().word_); }
    // The cells from the highest of `below` through the lowest of `above`: the obstruction difference.
    [[gnu::always_inline]] static constexpr SquareSet spanning(SquareSet below, SquareSet above) {
        return SquareSet(above.word_ ^ (above.word_ - below.highest_or_first().word_));
    }

    // Adds `stride` to every cell. Cells pushed off an end may come back at the other: mask the result.
    constexpr SquareSet shifted(int stride) const {
        if constexpr (words::Native<Word>) {
            return SquareSet(std::rotl(word_, static_cast<int>(stride & (bits - 1))));
        } else {
            return SquareSet(stride >= 0 ? word_ << stride : word_ >> -stride);
        }
    }

    constexpr SquareSet operator~() const { return SquareSet(~word_); }
    constexpr SquareSet operator&(SquareSet other) const { return SquareSet(word_ & other.word_); }
    constexpr SquareSet operator|(SquareSet other) const { return SquareSet(word_ | other.word_); }
    constexpr SquareSet operator^(SquareSet other) const { return SquareSet(word_ ^ other.word_); }
    constexpr SquareSet operator-(SquareSet other) const { return SquareSet(word_ & ~other.word_); }
    constexpr SquareSet& operator&=(SquareSet other) { return *this = *this & other; }
    constexpr SquareSet& operator|=(SquareSet other) { return *this = *this | other; }
    constexpr SquareSet& operator^=(SquareSet other) { return *this = *this ^ other; }
    constexpr SquareSet& operator-=(SquareSet other) { return *this = *this - other; }
    constexpr bool operator==(const SquareSet& other) const { return word_ == other.word_; }

    struct End {};
    struct Iterator {
        SquareSet rest;

        constexpr Cell operator*() const { return rest.lowest(); }
        constexpr void operator++() { rest = rest.without_lowest(); }
        constexpr bool operator!=(End /*end*/) const { return rest.any(); }
    };
    constexpr Iterator begin() const { return {*this}; }
    constexpr End end() const { return {}; }

private:
    constexpr explicit SquareSet(Word word) : word_(word) {}

    [[gnu::always_inline]] constexpr SquareSet highest_or_first() const {
        if constexpr (words::Native<Word>) {
            return SquareSet(Word(1) << (bits - 1) >> std::countl_zero(static_cast<Word>(word_ | 1)));
        } else {
            return of(words::highest(word_ | Word(1)));
        }
    }

    // A load is cheaper than a shift across several machine words.
    static constexpr std::array<Word, bits> single_bits = [] {
        std::array<Word, bits> table{};
        for (int cell = 0; cell < bits; ++cell) table[cell] = Word(1) << cell;
        return table;
    }();

    Word word_;
};

template <int Cells>
using SquareSetFor = SquareSet<
    std::conditional_t<(Cells <= 32), std::uint32_t,
                       std::conditional_t<(Cells <= 64), std::uint64_t,
                                          std::conditional_t<(Cells <= 128), words::Uint128, words::Uint256>>>>;

}  // namespace boardwright
