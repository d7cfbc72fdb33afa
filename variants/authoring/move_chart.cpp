#include "variants/authoring/move_chart.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include <fmt/format.h>

#include "core/movement/betza.hpp"
#include "core/movement/directions.hpp"
#include "core/support/error.hpp"
#include "core/support/strings.hpp"

namespace boardwright {
namespace {

bool is_hexagonal(Grid grid) {
    return grid == Grid::Rhombus || grid == Grid::Hexagon;
}

// The two lengths of the leap that `step` belongs to, the shorter first.
Offset leap_of(Offset step, Grid grid) {
    std::vector lengths{std::abs(step.file), std::abs(step.rank)};
    if (is_hexagonal(grid)) lengths.push_back(std::abs(step.file + step.rank));
    std::ranges::sort(lengths);
    return {lengths[0], lengths[1]};
}

std::vector<Offset> steps_chosen(Offset leap, std::string_view directions, Grid grid) {
    return is_hexagonal(grid) ? choose_hexagonal_directions(leap, directions, grid)
                              : choose_directions(leap, directions);
}

// How many of `step` lead to `square`; 0 if none do.
int steps_to(Offset square, Offset step) {
    const int count = step.file != 0 ? square.file / step.file : square.rank / step.rank;
    return count > 0 && Offset{count * step.file, count * step.rank} == square ? count : 0;
}

Offset shortest_step_toward(Offset square) {
    const int count = std::gcd(square.file, square.rank);
    return {square.file / count, square.rank / count};
}

bool is_plain_route(const Route& route) {
    const Leg& leg = route.legs.front();
    return route == Route{.legs = {{leg.step, leg.range}}, .moves = route.moves, .captures = route.captures};
}

std::vector<Offset> squares_struck(const MoveChart::Stroke& stroke, Grid grid) {
    if (stroke.symmetry == MoveChart::Symmetry::None) return {stroke.to};
    std::vector<Offset> squares = steps_chosen(leap_of(stroke.to, grid), "", grid);
    const Offset drawn = offset_on_paper(grid, stroke.to);
    std::erase_if(squares, [&](Offset square) {
        const Offset other = offset_on_paper(grid, square);
        const bool mirrors = other.rank == drawn.rank && std::abs(other.file) == std::abs(drawn.file);
        return stroke.symmetry == MoveChart::Symmetry::Mirror && !mirrors;
    });
    return squares;
}

// Some directions of one leap, which have the same range and the same ability.
struct Bundle {
    Offset leap;
    int range = 0;
    std::string_view mode;
    std::vector<Offset> steps;
};

std::vector<Bundle> bundles_of(const std::vector<MoveChart::Ray>& rays, Grid grid) {
    std::vector<Bundle> bundles;
    const auto add = [&](Offset step, int range, std::string_view mode) {
        if (range == 0) return;
        const Offset leap = leap_of(step, grid);
        auto found = std::ranges::find_if(bundles, [&](const Bundle& bundle) {
            return bundle.leap == leap && bundle.range == range && bundle.mode == mode;
        });
        if (found == bundles.end()) found = bundles.insert(found, {leap, range, mode, {}});
        found->steps.push_back(step);
    };
    for (const auto& [step, move_range, capture_range] : rays) {
        add(step, move_range, move_range == capture_range ? "" : "m");
        if (move_range != capture_range) add(step, capture_range, "c");
    }
    std::ranges::stable_sort(bundles, {},
                             [](const Bundle& bundle) { return std::pair(bundle.leap.rank, bundle.leap.file); });
    return bundles;
}

// Direction letters for each of the parts that together choose just the bundle's steps.
std::vector<std::string_view> directions_for(const Bundle& bundle, Grid grid) {
    std::vector<std::string_view> parts;
    for (std::vector<Offset> left = bundle.steps; !left.empty();) {
        std::vector<Offset> most;
        parts.emplace_back();
        for (const std::string_view letters : {"",   "f",  "b",  "l",  "r",  "v",  "s",  "fh", "bh", "lh", "rh", "fs",
                                               "bs", "fl", "fr", "bl", "br", "lf", "rf", "lb", "rb", "lv", "rv"}) {
            const std::vector<Offset> steps = steps_chosen(bundle.leap, letters, grid);
            const auto is_left = [&](Offset step) { return std::ranges::count(left, step) > 0; };
            if (steps.size() <= most.size() || !std::ranges::all_of(steps, is_left)) continue;
            most = steps;
            parts.back() = letters;
        }
        if (most.empty()) throw InputError("among hexagons Betza cannot name these squares alone; mark all directions");
        std::erase_if(left, [&](Offset step) { return std::ranges::count(most, step) > 0; });
    }
    return parts;
}

std::string with_range(const std::string& leap, int range) {
    if (range == 1) return leap;
    const std::string slider = leap == "W" ? "R" : leap == "F" ? "B" : leap == "K" ? "Q" : leap;
    if (range < Leg::unlimited) return slider + std::to_string(range);
    return slider == leap ? leap + leap : slider;
}

// W and F that are alike in all else are K, which this makes of the first while it empties the second.
bool joins_into_king(const Bundle& bundle, std::vector<Bundle>& bundles, Grid grid) {
    const auto is_whole = [&](const Bundle& some, Offset leap) {
        return some.leap == leap && some.range == bundle.range && some.mode == bundle.mode &&
               some.steps.size() == steps_chosen(leap, "", grid).size();
    };
    const auto diagonal = std::ranges::find_if(bundles, [&](const Bundle& other) { return is_whole(other, {1, 1}); });
    if (!is_whole(bundle, {0, 1}) || diagonal == bundles.end()) return false;
    diagonal->steps.clear();
    return true;
}

}  // namespace

std::vector<std::string> betza_parts(std::string_view betza) {
    std::vector<std::string> parts;
    for (std::string_view rest = trim(betza); !rest.empty(); rest = trim(rest.substr(parts.back().size()))) {
        const std::string_view from_leap = rest.substr(std::ranges::find_if_not(rest, is_lower) - rest.begin());
        const std::string_view leap = from_leap.substr(0, from_leap.starts_with('(') ? from_leap.find(')') + 1 : 1);
        std::size_t end = rest.size() - from_leap.size() + leap.size();
        if (rest.substr(end).starts_with(leap)) end += leap.size();
        parts.emplace_back(rest.substr(0, rest.find_first_not_of("0123456789", end)));
    }
    return parts;
}

std::string leap_name(Offset step, Grid grid) {
    const Offset leap = leap_of(step, grid);
    for (const char* letter : {"W", "F", "D", "N", "A", "H", "C", "Z", "G"}) {
        if (leap_of(parse_betza(letter).front().legs.front().step, Grid::Squares) == leap) return letter;
    }
    return fmt::format("({},{})", leap.rank, leap.file);
}

MoveChart::MoveChart(std::string_view betza, Grid grid) : grid_(grid) {
    RareMoves of_all;
    parse_betza(betza, grid, of_all);
    for (std::string& part : betza_parts(betza)) {
        RareMoves rare;
        const std::vector<Route> routes = parse_betza(part, grid, rare);
        if (rare.any() || !std::ranges::all_of(routes, is_plain_route)) {
            other_parts_.push_back(std::move(part));
            continue;
        }
        for (const Route& route : routes) {
            const Leg& leg = route.legs.front();
            Ray& ray = ray_of(leg.step);
            if (route.moves) ray.move_range = std::max(ray.move_range, leg.range);
            if (route.captures) ray.capture_range = std::max(ray.capture_range, leg.range);
        }
    }
}

MoveChart::Ability MoveChart::at(Offset square) const {
    Ability ability;
    for (const Ray& ray : rays_) {
        const int steps = steps_to(square, ray.step);
        ability.moves = ability.moves || (steps > 0 && steps <= ray.move_range);
        ability.captures = ability.captures || (steps > 0 && steps <= ray.capture_range);
    }
    return ability;
}

void MoveChart::toggle(const Stroke& stroke) {
    const auto is_near = [](int length) { return length > -max_board_size && length < max_board_size; };
    if (stroke.to == Offset{} || !is_near(stroke.to.file) || !is_near(stroke.to.rank))
        throw InputError("a move must lead to another square of a board");
    const Ability wanted = stroke.ability;
    const std::vector<Offset> squares = squares_struck(stroke, grid_);
    const bool is_there = std::ranges::all_of(squares, [&](Offset square) {
        const Ray& line = ray_of(shortest_step_toward(square));
        const int range = wanted.moves ? line.move_range : line.capture_range;
        return at(square) == wanted && (!stroke.slides || range == Leg::unlimited);
    });
    for (const Offset square : squares) {
        stop_short_of(square, {is_there || !wanted.moves, is_there || !wanted.captures});
        if (is_there) continue;
        if (stroke.slides) {
            Ray& ray = ray_of(shortest_step_toward(square));
            ray.move_range = wanted.moves ? Leg::unlimited : 0;
            ray.capture_range = wanted.captures ? Leg::unlimited : 0;
        } else {
            const Ability had = at(square);
            Ray& ray = ray_of(square);
            if (wanted.moves && !had.moves) ray.move_range = 1;
            if (wanted.captures && !had.captures) ray.capture_range = 1;
        }
    }
}

std::string MoveChart::betza() const {
    std::vector<std::string> parts;
    std::vector<Bundle> bundles = bundles_of(rays_, grid_);
    for (const Bundle& bundle : bundles) {
        if (bundle.steps.empty()) continue;
        const std::string leap = joins_into_king(bundle, bundles, grid_) ? "K" : leap_name(bundle.leap, grid_);
        for (const std::string_view directions : directions_for(bundle, grid_))
            parts.push_back(fmt::format("{}{}{}", directions, bundle.mode, with_range(leap, bundle.range)));
    }
    parts.insert(parts.end(), other_parts_.begin(), other_parts_.end());
    std::string text;
    for (const std::string& part : parts) {
        // A leap that is written twice would ride.
        const bool repeats = !text.empty() && (text.back() == part.front() || part.front() == '(');
        text += (repeats ? " " : "") + part;
    }
    RareMoves rare;
    parse_betza(text, grid_, rare);
    return text;
}

MoveChart::Ray& MoveChart::ray_of(Offset step) {
    const auto found = std::ranges::find(rays_, step, &Ray::step);
    return found != rays_.end() ? *found : rays_.emplace_back(Ray{step});
}

void MoveChart::stop_short_of(Offset square, Ability lost) {
    for (Ray& ray : rays_) {
        const int steps = steps_to(square, ray.step);
        if (steps > 0 && lost.moves) ray.move_range = std::min(ray.move_range, steps - 1);
        if (steps > 0 && lost.captures) ray.capture_range = std::min(ray.capture_range, steps - 1);
    }
}

}  // namespace boardwright
