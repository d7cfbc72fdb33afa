#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/movement/reach.hpp"
#include "core/position.hpp"
#include "core/variant.hpp"

namespace boardwright {

// How one side's men of one kind move. A kind with moves that it has only once has two gaits: before and after.
template <class G>
struct Gait {
    using Set = typename G::Set;

    enum class Applies : std::uint8_t { Always, BeforeMoving, AfterMoving };

    // Which loop generates its moves. The first five are for men that move as they capture, and are Reach::parts().
    enum class Pace : std::uint8_t { Leaps, Straight, Diagonal, Lines, Lands, Strides, General };

    // One step that all the men take at once, by shifting their bitboard.
    struct Stride {
        Set quiet_targets;
        Set capture_targets;
        int length;
        // From the cell that a quiet lame step passes to its target; 0 if it passes none.
        int after_gate;
    };

    Kind kind = 0;
    Applies applies = Applies::Always;
    bool royal = false;
    Pace pace = Pace::General;
    // Its plain moves, with 0 for the cells.
    PackedMove pattern{};
    // Often the same table: where it moves, captures and gives check.
    const Reach<G>* quiet = nullptr;
    const Reach<G>* capture = nullptr;
    const Reach<G>* threat = nullptr;
    // Empty unless moving the men together is quicker than one by one.
    std::vector<Stride> strides;

    Set men(const Position<G>& position, Side side) const {
        const Set all = position.men(side, kind);
        if (applies == Applies::Always) [[likely]]
            return all;
        return applies == Applies::AfterMoving ? all & position.marked(Mark::Moved)
                                               : all - position.marked(Mark::Moved);
    }

    // Where one man can go, king safety apart. `own` includes any walls.
    [[gnu::always_inline]] Set targets(Cell cell, Set occupied, Set own) const {
        if (quiet == capture) return quiet->from(cell, occupied) - own;
        return (quiet->from(cell, occupied) - occupied) | (capture->from(cell, occupied) & (occupied - own));
    }

    // Where any of `men` could capture, whatever stands there.
    [[gnu::always_inline]] Set attacks(Set men, Set occupied) const {
        Set cells{};
        for (const Stride& stride : strides) cells |= men.shifted(stride.length) & stride.capture_targets;
        for (const Cell cell : men.only_if(strides.empty())) cells |= capture->from(cell, occupied);
        return cells;
    }
};

// For each target cell and kind, the cells from which a man of that kind bears on the target.
template <class G>
class SourceTable {
public:
    using Set = typename G::Set;

    SourceTable() = default;
    explicit SourceTable(int kinds) : kinds_(kinds), cells_(G::cells * kinds) {}

    void add(Cell target, Kind kind, Set cells) { cells_[target * kinds_ + kind] |= cells; }

    // The men of either side that stand on such a cell.
    Set men(const Position<G>& position, Cell target) const {
        const Set* row = &cells_[target * kinds_];
        Set found{};
        for (int kind = 0; kind < kinds_; ++kind) found |= position.men(static_cast<Kind>(kind)) & row[kind];
        return found;
    }

private:
    int kinds_ = 0;
    std::vector<Set> cells_;
};

// The compiled movement of all a variant's pieces.
template <class G>
class Movement {
public:
    using Set = typename G::Set;

    explicit Movement(const Variant& variant);
    Movement(const Movement&) = delete;
    Movement& operator=(const Movement&) = delete;

    std::span<const Gait<G>> gaits(Side side) const { return gaits_[side]; }
    // With all its first moves. The kind must be in that side's army.
    const Gait<G>& gait(Side side, Kind kind) const { return *gait_of_[Man(side, kind).index()]; }
    // Without those that it has only once.
    const Gait<G>& later_gait(Side side, Kind kind) const {
        const Gait<G>* first = gait_of_[Man(side, kind).index()];
        return first->applies == Gait<G>::Applies::Always ? *first : first[1];
    }
    const Gait<G>& gait_at(const Position<G>& position, Cell cell) const {
        const Gait<G>* first = gait_of_[position.at(cell).index()];
        const bool has_moved = first->applies != Gait<G>::Applies::Always && position.marked(Mark::Moved).has(cell);
        return has_moved ? first[1] : *first;
    }

    // The cells where the man on `cell` could capture an enemy, whatever stands there now.
    Set attacks(const Position<G>& position, Cell cell) const {
        return gait_at(position, cell).capture->from(cell, position.occupied());
    }
    // The men of `side` within `occupied` that could capture on `target`, and those that would give check there.
    Set attackers(const Position<G>& position, Side side, Cell target, Set occupied) const;
    Set checkers(const Position<G>& position, Side side, Cell target, Set occupied) const {
        Set found{};
        for (const Cell cell : aimed_at(position, side, target) & occupied) {
            found |= Set::of(cell).only_if(threat_at(position, cell).connects(cell, target, occupied));
        }
        return found;
    }

    const Reach<G>& threat_at(const Position<G>& position, Cell cell) const { return *gait_at(position, cell).threat; }
    // At least the men of `side` that would check a king on `cell` if nothing were in their way.
    Set aimed_at(const Position<G>& position, Side side, Cell cell) const {
        return aims_[side].men(position, cell) & position.men(side);
    }
    // The same for the cells that such a king can go to.
    Set aimed_near(const Position<G>& position, Side side, Cell cell) const {
        return near_aims_[side].men(position, cell) & position.men(side);
    }
    // The most destination sets that one side's strides can make.
    int stride_count() const { return stride_count_; }

private:
    using Paths = std::vector<Path>;

    const Reach<G>* compile(const Shape& shape, const Paths& paths);
    void add_gait(const Variant& variant, Side side, Kind kind, typename Gait<G>::Applies applies);
    void find_aims(Side side, int kinds);

    std::vector<std::pair<Paths, std::unique_ptr<Reach<G>>>> reaches_;
    BySide<std::vector<Gait<G>>> gaits_;
    std::array<const Gait<G>*, Man::count> gait_of_{};
    BySide<SourceTable<G>> aims_;
    BySide<SourceTable<G>> near_aims_;
    int stride_count_ = 0;
};

}  // namespace boardwright
