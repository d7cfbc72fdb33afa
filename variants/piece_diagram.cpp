#include "variants/piece_diagram.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "core/movement/reach.hpp"

namespace boardwright {
namespace {

// The diagram is worked out by the move generator's own tables, on the one geometry that every build has.
using Canvas = Geometry<max_board_size, max_board_size>;
constexpr int largest_radius = (max_board_size - 1) / 2;
constexpr Square canvas_centre{largest_radius, largest_radius};

bool is_conditional(const Route& route) {
    return route.first_move || route.origins != everywhere;
}

// Far enough to show each leap, and that a rider goes on.
int radius_for(const Piece& piece) {
    int radius = 1;
    for (const Route& route : piece.routes) {
        Offset end;
        for (const Leg& leg : route.legs) {
            const int steps = std::min(leg.range, 2);
            end = {end.file + steps * leg.step.file, end.rank + steps * leg.step.rank};
        }
        const int short_range = route.legs.front().range < Leg::unlimited ? route.legs.front().range : 3;
        radius = std::max({radius, std::abs(end.file), std::abs(end.rank), short_range});
    }
    return std::min(radius, largest_radius);
}

// A man on the way of each route that needs one.
Region hurdles_for(const Piece& piece) {
    Region hurdles{};
    for (const Route& route : piece.routes) {
        Square square = canvas_centre;
        for (const Leg& leg : route.legs) {
            for (int steps = std::min(leg.range, 2); steps > 0; --steps) square = square + leg.step;
            if (leg.stop == Leg::Stop::Hurdle && Canvas::encloses(square)) hurdles |= Region::of(square.index());
        }
    }
    return hurdles - Region::of(canvas_centre.index());
}

Region reached_by(const Piece& piece, Region occupied, const auto& counts) {
    std::vector<Path> paths;
    for (const Route& route : piece.routes) {
        if (counts(route))
            paths.emplace_back(route, Side::White, Region::all()).origins = Region::of(canvas_centre.index());
    }
    const auto reach = std::make_unique<Reach<Canvas>>(Shape{max_board_size, max_board_size}, paths);
    return reach->from(canvas_centre.index(), occupied);
}

std::vector<std::string> draw_panel(const Shape& shape, const Piece& piece, Region hurdles) {
    const Region moves = reached_by(piece, hurdles, [](const Route& r) { return r.moves && !is_conditional(r); });
    const Region captures = reached_by(piece, hurdles, [](const Route& r) { return r.captures && !is_conditional(r); });
    const Region sometimes = reached_by(piece, hurdles, is_conditional);
    const auto mark = [&](Square square) {
        const int index = square.index();
        if (square == canvas_centre) return '@';
        if (hurdles.has(index)) return '#';
        if (moves.has(index)) return captures.has(index) ? '*' : 'o';
        return captures.has(index) ? 'x' : sometimes.has(index) ? '+' : '.';
    };
    const int files = std::min(radius_for(piece), shape.width - 1);
    const int ranks = std::min(radius_for(piece), shape.height - 1);
    std::vector<std::string> rows;
    for (int rank = ranks; rank >= -ranks; --rank) {
        std::string& row = rows.emplace_back();
        for (int file = -files; file <= files; ++file) row += {mark(canvas_centre + Offset{file, rank}), ' '};
        row.pop_back();
    }
    return rows;
}

}  // namespace

bool is_unusual(const Piece& piece) {
    const std::array<std::string_view, 5> officers{"N", "B", "R", "Q", "K"};
    const bool is_pawn = piece.betza == "fmWfcF" || piece.betza == "mfWcfF";
    const bool is_officer =
        std::ranges::count(officers, piece.betza) > 0 && std::ranges::none_of(piece.routes, is_conditional);
    return !piece.routes.empty() && !is_pawn && !is_officer;
}

std::vector<std::string> draw_piece_moves(const Shape& shape, const Piece& piece) {
    std::vector<std::string> rows = draw_panel(shape, piece, {});
    const Region hurdles = hurdles_for(piece);
    const auto is_blank = [](const std::string& row) { return row.find_first_of("*ox+") == std::string::npos; };
    if (std::ranges::all_of(rows, is_blank)) rows.clear();
    if (hurdles.none()) return rows;
    std::vector<std::string> hopping = draw_panel(shape, piece, hurdles);
    if (rows.empty()) return hopping;
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i] += "      " + hopping[i];
    return rows;
}

}  // namespace boardwright
