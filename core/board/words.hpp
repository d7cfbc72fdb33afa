#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

// Unsigned words of 32 to 256 bits, with the same few operations on each.
namespace boardwright::words {

__extension__ using Uint128 = unsigned __int128;

struct Uint256 {
    Uint128 low;
    Uint128 high;

    Uint256() = default;
    constexpr explicit Uint256(Uint128 lower, Uint128 higher = 0) : low(lower), high(higher) {}

    constexpr Uint256 operator~() const { return Uint256(~low, ~high); }
    constexpr Uint256 operator&(Uint256 other) const { return Uint256(low & other.low, high & other.high); }
    constexpr Uint256 operator|(Uint256 other) const { return Uint256(low | other.low, high | other.high); }
    constexpr Uint256 operator^(Uint256 other) const { return Uint256(low ^ other.low, high ^ other.high); }
    constexpr Uint256 operator-(Uint256 other) const {
        return Uint256(low - other.low, high - other.high - (low < other.low ? 1 : 0));
    }
    constexpr Uint256 operator<<(int bits) const {
        if (bits >= 128) return Uint256(0, low << (bits - 128));
        return Uint256(low << bits, high << bits | low >> 1 >> (127 - bits));
    }
    constexpr Uint256 operator>>(int bits) const {
        if (bits >= 128) return Uint256(high >> (bits - 128), 0);
        return Uint256(low >> bits | high << 1 << (127 - bits), high >> bits);
    }
    constexpr bool operator==(const Uint256& other) const { return ((low ^ other.low) | (high ^ other.high)) == 0; }
};

template <class Word>
concept Native = std::same_as<Word, std::uint32_t> || std::same_as<Word, std::uint64_t>;

constexpr std::uint64_t low_half(Uint128 word) {
    return static_cast<std::uint64_t>(word);
}
constexpr std::uint64_t high_half(Uint128 word) {
    return static_cast<std::uint64_t>(word >> 64);
}

constexpr int count(Native auto word) {
    return std::popcount(word);
}
constexpr int count(Uint128 word) {
    return count(low_half(word)) + count(high_half(word));
}
constexpr int count(Uint256 word) {
    return count(word.low) + count(word.high);
}

constexpr std::uint64_t digest(Native auto word) {
    return word;
}
constexpr std::uint64_t digest(Uint128 word) {
    return low_half(word) + high_half(word) * 0x9E3779B97F4A7C15;
}
constexpr std::uint64_t digest(Uint256 word) {
    return digest(word.low) + digest(word.high) * 0xBF58476D1CE4E5B9;
}

// The next two need a word that is not zero. Which half holds the bit cannot be predicted, so masks choose it.
constexpr int lowest(Native auto word) {
    return __builtin_ctzll(word);
}
[[gnu::always_inline]] constexpr int lowest(Uint128 word) {
    const std::uint64_t is_high = low_half(word) == 0 ? ~std::uint64_t{0} : 0;
    return static_cast<int>(is_high & 64) + lowest(low_half(word) | (high_half(word) & is_high));
}
constexpr int lowest(Uint256 word) {
    return word.low != 0 ? lowest(word.low) : 128 + lowest(word.high);
}

constexpr int highest(Native auto word) {
    return 63 ^ __builtin_clzll(word);
}
[[gnu::always_inline]] constexpr int highest(Uint128 word) {
    const std::uint64_t is_low = high_half(word) == 0 ? ~std::uint64_t{0} : 0;
    return static_cast<int>(~is_low & 64) + highest(high_half(word) | (low_half(word) & is_low));
}
constexpr int highest(Uint256 word) {
    return word.high != 0 ? 128 + highest(word.high) : highest(word.low);
}

}  // namespace boardwright::words
