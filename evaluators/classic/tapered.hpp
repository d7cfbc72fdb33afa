#pragma once

#include <array>
#include <string_view>

#include "core/board/types.hpp"

namespace boardwright::classic {

// A value in hundredths of a pawn, with all the men on the board and with few.
struct Tapered {
    int early = 0;
    int late = 0;

    static constexpr int full_phase = 256;

    constexpr Tapered operator+(Tapered other) const { return {early + other.early, late + other.late}; }
    constexpr Tapered operator-(Tapered other) const { return {early - other.early, late - other.late}; }
    constexpr Tapered operator*(int factor) const { return {early * factor, late * factor}; }
    constexpr Tapered operator/(int divisor) const { return {early / divisor, late / divisor}; }
    constexpr Tapered& operator+=(Tapered other) { return *this = *this + other; }
    constexpr Tapered& operator-=(Tapered other) { return *this = *this - other; }

    constexpr int at(int phase) const { return (early * phase + late * (full_phase - phase)) / full_phase; }
};

constexpr Tapered always(int value) {
    return {value, value};
}

enum TermIndex { Material, Hands, Placement, Mobility, Pawns, Threats, Safety, Goals, Tempo, TermCount };

constexpr std::array<std::string_view, TermCount> term_names{
    "material", "hands", "placement", "mobility", "pawns", "threats", "king_safety", "goals", "tempo"};

// One side's terms.
using Terms = std::array<Tapered, TermCount>;

}  // namespace boardwright::classic
