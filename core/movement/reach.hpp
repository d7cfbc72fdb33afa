#pragma once

#include <array>
#include <vector>

#include "core/board/lines.hpp"
#include "core/movement/route.hpp"

namespace boardwright {

// A route as one side runs it, with the squares where it may start and end.
struct Path {
    Route route;
    Region origins;
    Region targets;

    Path(Route for_white, Side side, Region may_end_on);
    bool operator==(const Path&) const = default;
};

// Paths compiled to tables: where a man gets to from each cell. Directions, ranges, zones, edges and holes are all
// folded into masks, so an invented piece costs what an orthodox one does.
template <class G>
class Reach {
public:
    using Set = typename G::Set;

    Reach(const Shape& shape, const std::vector<Path>& paths);

    // The cells reached, whatever stands on them.
    Set from(Cell cell, Set occupied) const {
        const Row& row = rows_[cell];
        Set reached = row.leaps;
        if (parts_ == 0) return reached;
        if ((parts_ & Straight) != 0) reached |= Lines<G>::straight(cell, occupied) & row.slides;
        if ((parts_ & Diagonal) != 0) reached |= Lines<G>::diagonal(cell, occupied) & row.slides;
        if ((parts_ & Exotic) != 0) reached |= exotic_from(cell, occupied);
        return reached;
    }

    // Whether it reaches `target` from a cell among sources(target); quicker than from().
    bool connects(Cell cell, Cell target, Set occupied) const {
        if (!is_plain()) return from(cell, occupied).has(target);
        return leaps(cell).has(target) || !Lines<G>::between(cell, target).meets(occupied);
    }

    // The cells that it could reach, and those from which it could reach `target`, on some board.
    Set range(Cell cell) const { return ranges_[cell]; }
    Set sources(Cell target) const { return sources_[target]; }

    Set leaps(Cell cell) const { return rows_[cell].leaps; }
    Set slides(Cell cell) const { return rows_[cell].slides; }
    // It only leaps and slides, so it pins and is blocked in the ordinary way.
    bool is_plain() const { return (parts_ & Exotic) == 0; }
    // For one that is not plain: at least the cells whose occupancy decides whether it reaches `target`.
    Set way(Cell cell, Cell target) const {
        return on_lines_ ? Lines<G>::between(cell, target) : passes_from_[cell] & passes_to_[target];
    }

private:
    enum Part { Straight = 1, Diagonal = 2, Exotic = 4 };

    struct Row {
        Set leaps;
        Set slides;
    };

    // One path that is neither a leap nor a slide, as seen from one cell.
    struct Beam {
        // Cells that must be empty before it starts.
        Set gate;
        Set ray;
        Set allowed;
    };

    enum class Form { Lame, RideUp, RideDown, HopUp, HopDown, LandUp, LandDown, Walk };

    struct BeamTable {
        Form form;
        int stride;
        Route route;
        std::array<Beam, G::cells> beams;
    };

    struct Trace {
        Set ends;
        Set passed;
    };

    Set exotic_from(Cell cell, Set occupied) const;
    Trace trace(const Route& route, Cell origin, const Set* occupied) const;
    Set ray(Square start, Offset step, int length) const;
    BeamTable& table_for(const Route& route);
    void add(const Path& path);

    int parts_ = 0;
    bool on_lines_ = true;
    std::array<Row, G::cells> rows_{};
    std::array<Set, G::cells> ranges_{};
    std::array<Set, G::cells> sources_{};
    std::array<Set, G::cells> passes_from_{};
    std::array<Set, G::cells> passes_to_{};
    std::vector<BeamTable> tables_;
    Set board_;
};

}  // namespace boardwright
