#pragma once

#include "core/move_sets.hpp"
#include "core/movement/movement.hpp"

namespace boardwright {

// What the enemy's threats against one king demand of the side to move, as masks. By default they demand nothing.
template <class G>
struct KingSafety {
    using Set = typename G::Set;

    Cell king = 0;
    // Cells that the king may not enter.
    Set danger{};
    // Where any other man must land.
    Set answers = Set::all();
    Set pinned{};
    Set pinners{};
    bool in_check = false;

    // Masks cannot express hoppers, lame leapers and bent riders. Those aimed at the king are watched instead:
    // a move that touches a cell on their way is tested against them.
    Set watched{};
    Set watched_ways{};
    bool watched_checks = false;

    KingSafety() = default;

    KingSafety(const Movement<G>& movement, const Position<G>& position, Cell king_cell) : king(king_cell) {
        const Side enemy = ~position.turn();
        const Set occupied = position.occupied() - Set::of(king);
        for (const Gait<G>& gait : movement.gaits(enemy)) {
            for (const Cell cell : gait.men(position, enemy) & gait.near_king[king]) {
                const Set attacks = gait.threat->from(cell, occupied);
                danger |= attacks;
                if (gait.threat->range(cell).has(king)) note_aim(*gait.threat, cell, attacks.has(king), occupied);
            }
        }
        pinned &= position.men(position.turn());
    }

    // The cells to which a pinned man is held.
    Set pin_line(Cell cell) const {
        for (const Cell pinner : pinners) {
            const Set line = Lines<G>::between(king, pinner);
            if (line.has(cell)) return line | Set::of(pinner);
        }
        return Set::all();
    }

    // Takes out the moves after which a watched man attacks the king.
    void test_against_watched(const Movement<G>& movement, const Position<G>& position, MoveSet<G>& set) const {
        const bool drops = set.type() == MoveType::Drop;
        if (!drops && (set.type() > MoveType::Promotion || (set.stride == 0 && set.pattern.from() == king))) return;
        const Set touching = (set.targets & watched_ways) | (drops ? Set{} : set.leaving(watched_ways));
        const Set suspects = touching | (watched_checks ? set.targets & watched : Set{});
        if (watched_checks) set.targets = suspects;
        for (const Cell target : suspects) {
            const Set vacated = drops ? Set{} : Set::of(set.to(target).from());
            const Set occupied = (position.occupied() - vacated) | Set::of(target);
            for (const Cell cell : watched - Set::of(target)) {
                if (movement.gait_at(position, cell).threat->from(cell, occupied).has(king))
                    set.targets -= Set::of(target);
            }
        }
    }

private:
    void note_aim(const Reach<G>& reach, Cell cell, bool checks, Set occupied) {
        in_check = in_check || checks;
        if (!reach.is_plain()) {
            watched |= Set::of(cell);
            watched_ways |= reach.way(cell, king);
            watched_checks = watched_checks || checks;
        } else if (checks) {
            answers &= Set::of(cell) | (reach.leaps(cell).has(king) ? Set{} : Lines<G>::between(cell, king));
        } else if (const Set shields = Lines<G>::between(cell, king) & occupied; !shields.several()) {
            pinned |= shields;
            pinners |= Set::of(cell);
        }
    }
};

}  // namespace boardwright
