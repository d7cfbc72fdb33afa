#include "frontends/web/chart_view.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/movement/betza.hpp"
#include "core/support/json/whole_number.hpp"
#include "variants/authoring/move_chart.hpp"
#include "variants/piece_words.hpp"

namespace boardwright::web {
namespace {

constexpr int usual_radius = 3;
constexpr int widest_radius = 7;

MoveChart::Stroke stroke_of(const Json& stroke) {
    using Symmetry = MoveChart::Symmetry;
    const auto sign = stroke.at("sign").get<std::string>();
    const auto symmetry = stroke.at("symmetry").get<std::string>();
    return {.to = {whole_number<int>(stroke.at("file")), whole_number<int>(stroke.at("rank"))},
            .slides = stroke.at("slides").get<bool>(),
            .ability = {.moves = sign != "x", .captures = sign != "o"},
            .symmetry = symmetry == "none"     ? Symmetry::None
                        : symmetry == "mirror" ? Symmetry::Mirror
                                               : Symmetry::Full};
}

const char* sign_of_ability(MoveChart::Ability ability) {
    if (ability.moves) return ability.captures ? "*" : "o";
    return ability.captures ? "x" : "";
}

int distance_of(Offset step, const Shape& shape) {
    return std::max(
        {std::abs(step.file), std::abs(step.rank), shape.has_hexagons() ? std::abs(step.file + step.rank) : 0});
}

int range_of(const MoveChart::Ray& ray) {
    return std::max(ray.move_range, ray.capture_range);
}

// Far enough to show each leap, and where a short slide ends.
int radius_of(const MoveChart& chart, const Shape& shape) {
    int radius = usual_radius;
    for (const MoveChart::Ray& ray : chart.rays()) {
        const int steps = range_of(ray) == Leg::unlimited ? 1 : range_of(ray);
        radius = std::max(radius, steps * distance_of(ray.step, shape) + (steps > 1 ? 1 : 0));
    }
    return std::min(radius, widest_radius);
}

Json parts_view(const std::string& moves, const MoveChart& chart, const Variant& variant) {
    Json parts = Json::array();
    for (const std::string& part : betza_parts(moves)) {
        Piece piece{.betza = part};
        piece.routes = parse_betza(part, variant.shape.grid, piece.rare_moves);
        parts.push_back({{"betza", part},
                         {"words", describe_piece(variant, piece)},
                         {"isMarked", std::ranges::count(chart.other_parts(), part) == 0}});
    }
    return parts;
}

}  // namespace

Json chart_view(const Json& request) {
    const auto grid_name = request.at("grid").get<std::string>();
    const Grid grid = grid_name == "rhombus" ? Grid::Rhombus : grid_name == "hexagon" ? Grid::Hexagon : Grid::Squares;
    auto moves = request.at("moves").get<std::string>();
    MoveChart chart(moves, grid);
    if (request.contains("stroke")) {
        chart.toggle(stroke_of(request.at("stroke")));
        moves = chart.betza();
    }

    Variant variant;
    variant.shape = {.width = max_board_size, .height = max_board_size, .grid = grid};
    const int radius = request.value("wide", false) ? widest_radius : radius_of(chart, variant.shape);
    Json squares = Json::array();
    for (int rank = -radius; rank <= radius; ++rank) {
        for (int file = -radius; file <= radius; ++file) {
            const Offset square{file, rank};
            if (square == Offset{} || distance_of(square, variant.shape) > radius) continue;
            squares.push_back({{"file", file},
                               {"rank", rank},
                               {"sign", sign_of_ability(chart.at(square))},
                               {"leap", leap_name(square, grid)}});
        }
    }
    Json slides = Json::array();
    for (const MoveChart::Ray& ray : chart.rays()) {
        const int steps = std::min(range_of(ray), radius / distance_of(ray.step, variant.shape));
        if (range_of(ray) > 1) slides.push_back({{"file", steps * ray.step.file}, {"rank", steps * ray.step.rank}});
    }
    return {{"moves", moves},
            {"parts", parts_view(moves, chart, variant)},
            {"radius", radius},
            {"squares", squares},
            {"slides", slides}};
}

}  // namespace boardwright::web
