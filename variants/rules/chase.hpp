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
        const Set checks = checkers(before, before.turn());
        Set victims{};
        for (const Cell hunter : again.men(again.turn())) {
            if (options_.free[again.at(hunter).kind()]) continue;
            const Cell origin = moves_one_man(move) && hunter == move.to() ? move.from() : hunter;
            const bool is_new_man = before.at(origin) != again.at(hunter);
            for (const Cell victim : rules_.movement().attacks(again, hunter) & again.men(~again.turn())) {
                if (!threatens(again, hunter, victim)) continue;
                // Either the attack is new, or the victim has just lost its guard.
                if (is_new_man || !could_take(before, origin, victim, checks) || !is_threatened(before, victim)) {
                    victims |= Set::of(victim);
                }
            }
        }
        return victims;
    }

    static PackedMove capture(const Position<G>& position, Cell hunter, Cell victim) {
        return PackedMove(MoveType::Plain, hunter, victim, position.at(hunter).kind());
    }

    Set checkers(const Position<G>& position, Side side) const {
        Set men{};
        for (const Cell king : rules_.royals(position, side))
            men |= rules_.movement().checkers(position, ~side, king, position.occupied());
        return men;
    }

    // For the side to move. Checks by the men on `ignored` are to be answered first, so they neither make nor
    // unmake a threat.
    bool could_take(const Position<G>& position, Cell hunter, Cell victim, Set ignored) const {
        if (!rules_.movement().attacks(position, hunter).has(victim)) return false;
        Position<G> after;
        rules_.play(position, capture(position, hunter, victim), after);
        const bool is_royal = rules_.royals(position, position.turn()).has(hunter);
        return (checkers(after, position.turn()) - (is_royal ? Set{} : ignored)).none();
    }

    // The hunter's side is to move.
    bool threatens(const Position<G>& position, Cell hunter, Cell victim) const {
        const Man prey = position.at(victim);
        const Piece& piece = rules_.variant().pieces[prey.kind()];
        if (piece.royal || (piece.pawn && pawn_zone_[prey.side()].has(victim))) return false;
        const Set checks = checkers(position, Side::White) | checkers(position, Side::Black);
        if (!could_take(position, hunter, victim, checks)) return false;
        const Kind kind = position.at(hunter).kind();
        if (options_.strength[prey.kind()] > options_.strength[kind]) return true;

        // An attack on a like piece that can strike first only offers an exchange.
        Position<G> next;
        rules_.play_null(position, next);
        if (prey.kind() == kind && could_take(next, victim, hunter, checks)) return false;

        rules_.play(position, capture(position, hunter, victim), next);
        for (const Cell guard : next.at(victim) ? next.men(prey.side()) : Set{}) {
            if (could_take(next, guard, victim, checks)) return false;
        }
        return true;
    }

    bool is_threatened(const Position<G>& position, Cell victim) const {
        for (const Cell hunter : position.men(position.turn())) {
            if (threatens(position, hunter, victim)) return true;
        }
        return false;
    }

    const Rules<G>& rules_;
    ChaseOptions options_;
    BySide<Set> pawn_zone_;
};

}  // namespace boardwright
