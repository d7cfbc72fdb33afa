#include "evaluators/learned/symmetry.hpp"

#include <algorithm>

#include "core/notation/fen.hpp"

namespace boardwright::learned {
namespace {

Region left_to_right(const Shape& shape, Region region) {
    Region result{};
    for (const int index : region& shape.squares()) {
        const Square square = Square::from_index(index);
        result |= Region::of(Square{shape.width - 1 - square.file, square.rank}.index());
    }
    return result;
}

std::vector<Zone> zones_of(const Variant& variant) {
    std::vector<Zone> zones{{{variant.shape.squares(), variant.shape.squares()}}};
    for (const Piece& piece : variant.pieces) {
        zones.insert(zones.end(), {piece.move_zone, piece.promotion_zone.value_or(everywhere),
                                   piece.drop_zone.value_or(everywhere)});
    }
    for (const Aims::Goal& goal : variant.aims.goals) zones.push_back(goal.zone);
    for (Zone& zone : zones) {
        for (const Side side : both_sides) zone[side] &= variant.shape.squares();
    }
    return zones;
}

bool moves_alike_to_both_hands(const Piece& piece) {
    return std::ranges::all_of(piece.routes, [&](Route route) {
        for (Leg& leg : route.legs) leg.step.file = -leg.step.file;
        return std::ranges::any_of(piece.routes, [&](const Route& other) {
            return other.legs == route.legs && other.moves == route.moves && other.captures == route.captures;
        });
    });
}

bool armies_are_alike(const Variant& variant, const Setup& setup) {
    const Diagram diagram = parse_fen(variant, setup.fen);
    for (int kind = 0; kind < variant.kind_count(); ++kind) {
        const auto army = [&](Side side) {
            return std::pair(variant.pieces[kind].in_army[side], diagram.squares_of(Man(side, kind)).count());
        };
        if (army(Side::White) != army(Side::Black)) return false;
    }
    return true;
}

}  // namespace

Symmetry find_symmetry(const Variant& variant) {
    const Shape& shape = variant.shape;
    const std::vector<Zone> zones = zones_of(variant);
    Symmetry symmetry;
    symmetry.mirror = std::ranges::all_of(variant.pieces, moves_alike_to_both_hands) &&
                      std::ranges::all_of(zones, [&](const Zone& zone) {
                          return std::ranges::all_of(
                              zone.values, [&](Region region) { return left_to_right(shape, region) == region; });
                      });
    const auto same_kinds = [](const auto& aim) { return aim.kinds[Side::White] == aim.kinds[Side::Black]; };
    symmetry.colours =
        !variant.traits.gravity &&
        std::ranges::all_of(variant.setups, [&](const Setup& setup) { return armies_are_alike(variant, setup); }) &&
        std::ranges::all_of(variant.aims.goals, same_kinds) && std::ranges::all_of(variant.aims.stocks, same_kinds) &&
        std::ranges::all_of(zones, [&](const Zone& zone) {
            return left_to_right(shape, shape.mirrored(zone[Side::White])) == zone[Side::Black];
        });
    return symmetry;
}

}  // namespace boardwright::learned
