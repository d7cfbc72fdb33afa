#pragma once

// The chase of xiangqi, for the repetition rule. A move chases a man if it makes a new threat to win it: a legal
// capture that cannot be answered by a recapture, or that takes a stronger piece.

#include <array>

#include "core/rules/rules.hpp"

namespace boardwright {

struct ChaseOptions {
    // Kinds that may attack as often as they like.
    KindSet free;
    // Where pawns may be attacked freely.
    Zone pawn_zone{};
    std::array<int, max_kinds> strength{};
};

template <class G>
class Chase {
public:
    using Set = typename G::Set;

    Chase(const Rules<G>& rules, const ChaseOptions& options)
        : rules_(rules), options_(options), pawn_zone_(G::sets_of(options.pawn_zone)) {}

    // Whether each move that `side` made in the last `plies` plies chased one and the same man.
    bool is_perpetual(const History<G>& history, int plies, Side side) const {
        Set quarry = Set::all();
        for (int ago = plies; ago > 0 && quarry.any(); --ago) {
            const Position<G>& before = history.plies_ago(ago);
            const Position<G>& after = history.plies_ago(ago - 1);
            const PackedMove move = after.notes().last_move;
            if (before.turn() == side) {
                quarry &= chased(before, after);
            } else if (moves_one_man(move) && quarry.has(move.from())) {
                quarry = (quarry - Set::of(move.from())) | Set::of(move.to());
            }
        }
        return quarry.any();
    }

private:
    static bool moves_one_man(PackedMove move) { return move.type() <= MoveType::EnPassant; }

    // The men under a threat that the move from `before` to `after` has made.
    Set chased(const Position<G>& before, const Position<G>& after) const {
        const PackedMove move = after.notes().last_move;
        Position<G> again;
        rules_.play_null(after, again);
        Set victims{};
        for (const Cell hunter : again.men(again.turn())) {
            if (options_.free[again.at(hunter).kind()]) continue;
            const Cell origin = moves_one_man(move) && hunter == move.to() ? move.from() : hunter;
            const bool is_new_man = before.at(origin) != again.at(hunter);
            for (const Cell victim : rules_.movement().attacks(again, hunter) & again.men(~again.turn())) {
                if (threatens(again, hunter, victim) && (is_new_man || !could_take(before, origin, victim)))
                    victims |= Set::of(victim);
            }
        }
        return victims;
    }

    static PackedMove capture(const Position<G>& position, Cell hunter, Cell victim) {
        return PackedMove(MoveType::Plain, hunter, victim, position.at(hunter).kind());
    }

    // The hunter's side is to move.
    bool could_take(const Position<G>& position, Cell hunter, Cell victim) const {
        return rules_.movement().attacks(position, hunter).has(victim) &&
               rules_.is_safe(position, capture(position, hunter, victim));
    }

    bool threatens(const Position<G>& position, Cell hunter, Cell victim) const {
        const Man prey = position.at(victim);
        const Piece& piece = rules_.variant().pieces[prey.kind()];
        if (piece.royal || (piece.pawn && pawn_zone_[prey.side()].has(victim)) || !could_take(position, hunter, victim))
            return false;
        const Kind kind = position.at(hunter).kind();
        if (options_.strength[prey.kind()] > options_.strength[kind]) return true;

        // An attack on a like piece that can strike first only offers an exchange.
        Position<G> next;
        rules_.play_null(position, next);
        if (prey.kind() == kind && could_take(next, victim, hunter)) return false;

        rules_.play(position, capture(position, hunter, victim), next);
        for (const Cell guard : next.at(victim) ? next.men(prey.side()) : Set{}) {
            if (could_take(next, guard, victim)) return false;
        }
        return true;
    }

    const Rules<G>& rules_;
    ChaseOptions options_;
    BySide<Set> pawn_zone_;
};

}  // namespace boardwright
