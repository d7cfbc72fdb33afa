#pragma once

#include <string>
#include <vector>

#include "core/position.hpp"
#include "core/variant.hpp"

// A position as the input of a neural network.
namespace boardwright::api {

// A plane holds its `value` on its `squares`, and 0 elsewhere.
struct Plane {
    // Together they make its name.
    std::string_view side;
    std::string_view subject;
    std::string_view suffix;
    Region squares;
    int value = 1;
};

// Which there are depends on the variant alone.
template <class G>
std::vector<Plane> planes_of(const Variant& variant, const Position<G>& position) {
    constexpr BySide<std::string_view> sides{{"white ", "black "}};
    const Region board = variant.shape.squares();
    std::vector<Plane> planes;
    const auto add_set = [&](std::string_view name, typename G::Set cells) {
        planes.push_back({.subject = name, .squares = G::region_of(cells) & board});
    };
    const auto add_number = [&](std::string_view name, int value) {
        planes.push_back({.subject = name, .squares = board, .value = value});
    };
    for (const Side side : both_sides) {
        for (int kind = 0; kind < variant.kind_count(); ++kind)
            planes.push_back({sides[side], variant.pieces[kind].name, "", G::region_of(position.men(side, kind))});
    }
    add_number("board", 1);
    add_number("white to move", position.turn() == Side::White ? 1 : 0);
    add_number("quiet plies", position.notes().quiet_plies);
    add_set("walls", position.walls());
    add_set("may castle", position.marked(Mark::Castler));
    add_set("promoted", position.marked(Mark::Promoted));
    add_set("has moved", position.marked(Mark::Moved) & position.men());
    typename G::Set victims{};
    for (const auto& step : position.double_steps()) victims |= G::Set::of(step.victim);
    add_set("en passant", victims);
    for (const Side side : both_sides) {
        for (int kind = 0; kind < variant.kind_count() && variant.traits.hands; ++kind)
            planes.push_back({sides[side], variant.pieces[kind].name, " in hand", board, position.in_hand(side, kind)});
    }
    for (int index = 0; index < 2 && variant.aims.checks > 0; ++index)
        planes.push_back(
            {sides[both_sides[index]], "checks left", "", board, position.slot(variant.aims.checks_slot + index)});
    if (variant.traits.steps) {
        const Progress& turn = position.progress();
        add_number("moves of the turn", turn.moves);
        add_set("moving", turn.phase != 0 ? G::Set::of(turn.to) : typename G::Set{});
    }
    return planes;
}

std::vector<std::string> names_of(const std::vector<Plane>& planes);
// By plane, rank and file.
std::vector<float> numbers_of(const std::vector<Plane>& planes, const Shape& shape);

}  // namespace boardwright::api
