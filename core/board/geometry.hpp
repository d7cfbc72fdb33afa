#pragma once

#include <tuple>

#include "build_settings.hpp"
#include "core/board/shape.hpp"

namespace boardwright {

// The one template axis: a board size with the narrowest bitboard that holds it. A smaller board lies in its
// lower left corner, so cells rise in the order of Square::index() on every geometry.
template <int Width, int Height>
struct Geometry {
    static_assert(Width <= max_board_size && Height <= max_board_size);

    static constexpr int width = Width;
    static constexpr int height = Height;
    static constexpr int cells = Width * Height;
    using Set = SquareSetFor<cells>;

    static constexpr bool encloses(Square square) {
        return square.file >= 0 && square.file < Width && square.rank >= 0 && square.rank < Height;
    }
    static constexpr bool holds(const Shape& shape) { return shape.width <= Width && shape.height <= Height; }

    static constexpr Cell cell(Square square) { return square.rank * Width + square.file; }
    static constexpr Square square(Cell cell) {
        const auto index = static_cast<unsigned>(cell);
        return {static_cast<int>(index % Width), static_cast<int>(index / Width)};
    }

    static Set set_of(Region region) {
        Set set{};
        for (const int index : region) {
            if (encloses(Square::from_index(index))) set |= Set::of(cell(Square::from_index(index)));
        }
        return set;
    }
    static BySide<Set> sets_of(const Zone& zone) { return {{set_of(zone[Side::White]), set_of(zone[Side::Black])}}; }
    static Region region_of(Set set) {
        Region region{};
        for (const Cell member : set) region |= Region::of(square(member).index());
        return region;
    }
};

template <class... Gs>
struct GeometryList {
    template <template <class> class Value>
    using Tuple = std::tuple<Value<Gs>...>;

    // Calls `visit(G{})` for each geometry, smallest first.
    static void for_each(auto&& visit) { (visit(Gs{}), ...); }
};

using Geometries = GeometryList<BOARDWRIGHT_GEOMETRY_TYPES>;

}  // namespace boardwright
