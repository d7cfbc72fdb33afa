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

    // One step that all the men take at once, by shifting their bitboard.
    struct Stride {
        Set quiet_targets;
        Set capture_targets;
        int length;
        // From the cell that a lame step passes to its target; 0 if it passes none.
        int after_gate;
    };

    Kind kind = 0;
    Applies applies = Applies::Always;
    bool royal = false;
    // Often the same table: where it moves, captures and gives check.
    const Reach<G>* quiet = nullptr;
    const Reach<G>* capture = nullptr;
    const Reach<G>* threat = nullptr;
    // Empty unless moving the men together is quicker than one by one.
    std::vector<Stride> strides;
    // For each cell of the enemy king, the cells from which it might attack that king or a cell that it can go to.
    std::vector<Set> near_king;

    Set men(const Position<G>& position, Side side) const {
        const Set all = position.men(side, kind);
        if (applies == Applies::Always) [[likely]]
            return all;
        return applies == Applies::AfterMoving ? all & position.marked(Mark::Moved)
                                               : all - position.marked(Mark::Moved);
    }

    // Where one man can go, king safety apart.
    Set targets(Cell cell, Set occupied, Set own) const {
        if (quiet == capture) return quiet->from(cell, occupied) - own;
        return (quiet->from(cell, occupied) - occupied) | (capture->from(cell, occupied) & (occupied - own));
    }
};

// The compiled movement of all a variant's pieces.
template <class G>
class Movement {
public:
    using Set = typename G::Set;

    explicit Movement(const Variant& variant);

    std::span<const Gait<G>> gaits(Side side) const { return gaits_[side]; }
    // With all its first moves. The kind must be in that side's army.
    const Gait<G>& gait(Side side, Kind kind) const { return gaits_[side][index_[side][kind]]; }
    const Gait<G>& gait_at(const Position<G>& position, Cell cell) const {
        const Gait<G>* first = &gait(position.at(cell).side(), position.at(cell).kind());
        const bool has_moved = first->applies != Gait<G>::Applies::Always && position.marked(Mark::Moved).has(cell);
        return has_moved ? first[1] : *first;
    }

    // The cells where the man on `cell` could capture an enemy, whatever stands there now.
    Set attacks(const Position<G>& position, Cell cell) const {
        return gait_at(position, cell).capture->from(cell, position.occupied());
    }
    // The men of `side` within `occupied` that could capture on `target`, and those that would give check there.
    Set attackers(const Position<G>& position, Side side, Cell target, Set occupied) const;
    Set checkers(const Position<G>& position, Side side, Cell target, Set occupied) const;

private:
    using Paths = std::vector<Path>;

    const Reach<G>* compile(const Shape& shape, const Paths& paths);
    void add_gait(const Variant& variant, Side side, Kind kind, typename Gait<G>::Applies applies);
    void find_cells_near_king(Side side);

    std::vector<std::pair<Paths, std::unique_ptr<Reach<G>>>> reaches_;
    BySide<std::vector<Gait<G>>> gaits_;
    BySide<std::array<std::uint8_t, max_kinds>> index_{};
};

}  // namespace boardwright
