#pragma once

// The members of Rules that generate and count moves; for rules.cpp only.

#include "core/rules/king_safety.hpp"
#include "core/rules/rules.hpp"

namespace boardwright {

template <class G>
void add_board_moves(const Movement<G>& movement, const Position<G>& position, const KingSafety<G>& safety,
                     MoveSets<G>& moves) {
    using Set = typename G::Set;
    const Side side = position.turn();
    const Set occupied = position.occupied();
    const Set own = position.men(side);
    const Set enemies = position.men(~side);

    for (const Gait<G>& gait : movement.gaits(side)) {
        Set men = gait.men(position, side);
        if (men.none()) continue;
        const PackedMove pattern(MoveType::Plain, 0, 0, gait.kind);
        const Set allowed = gait.royal ? ~safety.danger : safety.answers;
        MoveSet<G>* out = moves.make_room(men.count() + static_cast<int>(gait.strides.size()));

        for (const Cell cell : men& safety.pinned) {
            *out++ = {gait.targets(cell, occupied, own) & allowed & safety.pin_line(cell), pattern.completed(cell, 0),
                      0};
        }
        men -= safety.pinned;

        if (gait.strides.empty()) {
            for (const Cell cell : men)
                *out++ = {gait.targets(cell, occupied, own) & allowed, pattern.completed(cell, 0), 0};
        }
        for (const auto& stride : gait.strides) {
            const Set open = (stride.quiet_targets - occupied) | (stride.capture_targets & enemies);
            const Set blocked = stride.after_gate != 0 ? occupied.shifted(stride.after_gate) : Set{};
            *out++ = {(men.shifted(stride.length) & open & allowed) - blocked, pattern, stride.length};
        }
        moves.end_at(out);
    }
}

template <class G>
void Rules<G>::generate(const Position<G>& position, MoveSets<G>& moves) const {
    const Set kings = traits_.check ? royals(position, position.turn()) : Set{};
    const bool by_trial = kings.any() && (needs_trials_ || kings.several());
    const KingSafety<G> safety =
        kings.any() && !by_trial ? KingSafety<G>(movement_, position, kings.lowest()) : KingSafety<G>();

    moves.clear();
    moves.in_check = by_trial ? in_check(position, position.turn()) : safety.in_check;
    add_board_moves(movement_, position, safety, moves);
    for (const Rule<G>* rule : adding_) rule->add_moves({position, safety.answers}, moves);

    if (by_trial) {
        for (MoveSet<G>& set : moves) set.keep_if([&](PackedMove move) { return is_safe(position, move); });
    } else if (safety.watched.any()) {
        for (MoveSet<G>& set : moves) safety.test_against_watched(movement_, position, set);
    }
    for (const Rule<G>* rule : restricting_) rule->restrict_moves(position, moves);
}

// One position and one move list for each ply, so that nothing is constructed on the way.
template <class G>
struct PerftPly {
    Position<G> position;
    MoveSets<G> moves;
};

template <class G>
std::uint64_t count_paths(const Rules<G>& rules, PerftPly<G>* ply, int depth) {
    std::uint64_t paths = 0;
    PerftPly<G>* next = ply + 1;
    ply->moves.for_each_move([&](PackedMove move) {
        rules.play(ply->position, move, next->position);
        rules.legal_moves(next->position, next->moves);
        paths += depth == 2 ? next->moves.count_moves() : count_paths(rules, next, depth - 1);
    });
    return paths;
}

template <class G>
std::uint64_t Rules<G>::perft(const Position<G>& position, int depth) const {
    if (depth == 0) return 1;
    std::vector<PerftPly<G>> plies(depth);
    plies[0].position = position;
    legal_moves(position, plies[0].moves);
    return depth == 1 ? plies[0].moves.count_moves() : count_paths(*this, plies.data(), depth);
}

}  // namespace boardwright
