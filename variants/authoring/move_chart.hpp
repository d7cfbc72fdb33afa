#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/movement/route.hpp"

namespace boardwright {

// The parts of sound Betza text, each of which is a piece by itself: "fmW" and "fcF" of "fmWfcF".
std::vector<std::string> betza_parts(std::string_view betza);

// What Betza calls the leap that `step` is one direction of: "N", or "(4,1)".
std::string leap_name(Offset step, Grid grid);

// A piece's moves as marks on the squares around it, which can be changed there and written as Betza again.
// Only plain leaps and slides are marks. Other parts, such as hops, stay as they were written.
class MoveChart {
public:
    struct Ability {
        bool moves = false;
        bool captures = false;

        bool operator==(const Ability&) const = default;
    };

    // `step` may be taken this many times in a line.
    struct Ray {
        Offset step;
        int move_range = 0;
        int capture_range = 0;
    };

    // Which other squares a stroke also marks: none, its mirror image, or all at that distance.
    enum class Symmetry { None, Mirror, Full };

    struct Stroke {
        Offset to;
        // Through `to` and on to the edge, in place of a leap there.
        bool slides = false;
        Ability ability;
        Symmetry symmetry = Symmetry::Full;
    };

    // Throws InputError.
    MoveChart(std::string_view betza, Grid grid);

    Ability at(Offset square) const;
    const std::vector<Ray>& rays() const { return rays_; }
    const std::vector<std::string>& other_parts() const { return other_parts_; }

    // Adds the stroke's marks or, if all are there, takes them away. A slide then stops short of the square.
    void toggle(const Stroke& stroke);
    // Throws InputError if Betza cannot say it.
    std::string betza() const;

private:
    Ray& ray_of(Offset step);
    void stop_short_of(Offset square, Ability lost);

    Grid grid_;
    std::vector<Ray> rays_;
    std::vector<std::string> other_parts_;
};

}  // namespace boardwright
