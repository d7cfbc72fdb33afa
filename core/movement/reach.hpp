#pragma once

#include <array>
#include <vector>

#include "core/board/lines.hpp"
#include "core/movement/route_walker.hpp"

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

    // `shape` must outlive it.
    Reach(const Shape& shape, const std::vector<Path>& paths);

    // The means by which it gets anywhere, besides leaping, as a set of bits.
    enum Part { Straight = 1, Diagonal = 2, Lands = 4, Exotic = 8 };
    int parts() const { return parts_; }

    // The cells reached, whatever stands on them.
    [[gnu::always_inline]] Set from(Cell cell, Set occupied) const { return from(cell, occupied, parts_); }

    // For a loop that knows parts() as a constant.
    [[gnu::always_inline]] Set from(Cell cell, Set occupied, int parts) const {
        Set reached = along(rows_[cell], cell, occupied, parts);
        if (parts == 0) return reached;
        if ((parts & Lands) != 0) reached |= landings(cell, occupied);
        if ((parts & Exotic) != 0) reached |= exotic_from(cell, occupied);
        return reached;
    }

    // Whether from() has `target`, but quicker.
    [[gnu::always_inline]] bool connects(Cell cell, Cell target, Set occupied) const {
        if (!is_plain()) return comes_to(cell, target, occupied);
        return leaps(cell).has(target) ||
               (slides(cell).has(target) && !Lines<G>::between(cell, target).meets(occupied));
    }

    // Those of `cells` from which it reaches `target`.
    [[gnu::always_inline]] Set sources_among(Set cells, Cell target, Set occupied) const {
        if (!is_plain()) [[unlikely]]
            return exotic_sources_among(cells, target, occupied);
        return cells & along(rows_back_[target], target, occupied, parts_);
    }

    // The cells that it could reach, and those from which it could reach `target`, on some board.
    Set range(Cell cell) const { return ranges_[cell]; }
    Set sources(Cell target) const { return sources_[target]; }

    Set leaps(Cell cell) const { return rows_[cell].leaps; }
    Set slides(Cell cell) const { return rows_[cell].slides; }
    // It only leaps and slides, so it pins and is blocked in the ordinary way.
    bool is_plain() const { return (parts_ & (Lands | Exotic)) == 0; }
    // Whether one move of another man could make it reach `target`, or has. No line may hold more than one hurdle.
    bool may_come_to(Cell cell, Cell target, Set occupied) const {
        return !keeps_to_lines_ || leaps(cell).has(target) ||
               !(Lines<G>::between(cell, target) & occupied).without_lowest().several();
    }
    // For one that is not plain: at least the cells whose occupancy decides whether it reaches `target`.
    Set way(Cell cell, Cell target) const {
        return on_lines_ ? Lines<G>::between(cell, target) : passes_from_[cell] & passes_to_[target];
    }

private:
    struct Row {
        Set leaps;
        Set slides;
    };

    // How a path is followed.
    enum class Form {
        Leap,
        Slide,
        // Over a hurdle on a rank, file or diagonal, and then on, or to the next cell only.
        Hop,
        Land,
        // Single steps over empty cells, and then one more, or a ride to higher or lower cells.
        Lame,
        RideUp,
        RideDown,
        // Anything else is walked leg by leg.
        Walk
    };

    // A path of one of the later forms, as seen from one cell.
    struct Beam {
        // Cells that must be empty before it starts.
        Set gate;
        Set ray;
        Set allowed;
    };

    struct BeamTable {
        std::array<Beam, G::cells> beams;
        Route route;
    };

    [[gnu::always_inline]] static Set along(const Row& row, Cell cell, Set occupied, int parts) {
        Set reached = row.leaps;
        if ((parts & Straight) != 0) reached |= Lines<G>::straight(cell, occupied) & row.slides;
        if ((parts & Diagonal) != 0) reached |= Lines<G>::diagonal(cell, occupied) & row.slides;
        return reached;
    }
    [[gnu::always_inline]] Set landings(Cell cell, Set occupied) const {
        return (Lines<G>::straight_landings(cell, occupied) | Lines<G>::diagonal_landings(cell, occupied)) &
               lands_[cell];
    }
    [[gnu::noinline]] bool comes_to(Cell cell, Cell target, Set occupied) const {
        return from(cell, occupied).has(target);
    }
    Set exotic_sources_among(Set cells, Cell target, Set occupied) const;
    Set exotic_from(Cell cell, Set occupied) const;
    [[gnu::noinline]] Set walk_from(Cell cell, Set occupied) const;
    Form form_of(const Route& route) const;
    BeamTable* table_for(const Route& route, Form form);
    void add(const Path& path);

    int parts_ = 0;
    // Every path that can be blocked runs along one line, and further, none skips a cell of it.
    bool on_lines_ = true;
    bool keeps_to_lines_ = true;
    std::array<Row, G::cells> rows_{};
    // The same, seen from the target.
    std::array<Row, G::cells> rows_back_{};
    std::array<Set, G::cells> ranges_{};
    std::array<Set, G::cells> sources_{};
    std::array<Set, G::cells> passes_from_{};
    std::array<Set, G::cells> passes_to_{};
    // Which lines hoppers use, as Straight and Diagonal bits, and the cells on them that they may reach.
    int hop_lines_ = 0;

    std::array<Set, G::cells> hops_{};
    std::array<Set, G::cells> lands_{};
    std::vector<BeamTable> lame_;
    std::vector<BeamTable> rides_up_;
    std::vector<BeamTable> rides_down_;
    std::vector<BeamTable> walks_;
    Set board_;
    const Shape* shape_;
};

}  // namespace boardwright
