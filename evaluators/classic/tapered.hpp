#pragma once

#include <array>
#include <string_view>

#include "core/board/types.hpp"

namespace boardwright::classic {

// A value in hundredths of a pawn, with all the men on the board and with few.
// The two share one word, so that one instruction adds or multiplies both.
class Tapered {
public:
    static constexpr int full_phase = 256;

    constexpr Tapered() = default;
    constexpr Tapered(int mg, int eg) : both_((std::int64_t{eg} << 32) + mg) {}

    constexpr int mg() const { return static_cast<std::int32_t>(both_); }
    constexpr int eg() const { return static_cast<int>((both_ - mg()) >> 32); }
    constexpr int at(int phase) const {
        return static_cast<int>((std::int64_t{mg()} * phase + std::int64_t{eg()} * (full_phase - phase)) / full_phase);
    }

    constexpr Tapered operator+(Tapered other) const { return Tapered(both_ + other.both_); }
    constexpr Tapered operator-(Tapered other) const { return Tapered(both_ - other.both_); }
    constexpr Tapered operator*(int factor) const { return Tapered(both_ * factor); }
    constexpr Tapered operator/(int divisor) const { return {mg() / divisor, eg() / divisor}; }
    constexpr Tapered percent(Tapered share) const { return {mg() * share.mg() / 100, eg() * share.eg() / 100}; }
    constexpr Tapered& operator+=(Tapered other) { return *this = *this + other; }
    constexpr Tapered& operator-=(Tapered other) { return *this = *this - other; }

private:
    constexpr explicit Tapered(std::int64_t both) : both_(both) {}

    std::int64_t both_ = 0;
};

constexpr Tapered untapered(int value) {
    return {value, value};
}

enum TermIndex { Material, Hands, Placement, Mobility, Pawns, Threats, Safety, Goals, Tempo, TermCount };

constexpr std::array<std::string_view, TermCount> term_names{
    "material", "hands", "placement", "mobility", "pawns", "threats", "king_safety", "goals", "tempo"};

// One side's terms.
using Terms = std::array<Tapered, TermCount>;

}  // namespace boardwright::classic
