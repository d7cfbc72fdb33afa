#pragma once

#include <algorithm>

#include "evaluators/evaluator.hpp"
#include "search/modern/stakes.hpp"

namespace boardwright::modern {

// Quick judgements of a move without playing it: is it noisy, what does it gain, does it survive the exchange?
template <class G>
class Tactics {
public:
    using Set = typename G::Set;

    Tactics(const Rules<G>& rules, const Evaluator<G>& evaluator, bool minds_stakes = true)
        : rules_(rules),
          stakes_(rules),
          has_vital_men_(minds_stakes && stakes_.has_vital_men()),
          counts_checks_(minds_stakes && stakes_.counts_checks()),
          takes_elsewhere_(rules.traits().takes_elsewhere),
          uses_see_(rules.traits().plain_exchanges && rules.traits().material_is_good) {
        const Variant& variant = rules.variant();
        for (int kind = 0; kind < variant.kind_count(); ++kind) {
            const Piece& piece = variant.pieces[kind];
            values_[kind] =
                piece.royal && !piece.spare ? priceless : std::abs(evaluator.value(kind)) * 100 / evaluator.pawn();
            captures_are_noisy_ = captures_are_noisy_ || std::ranges::any_of(piece.routes, &Route::moves);
        }
        for (const Side side : both_sides) {
            for (const Aims::Goal& goal : variant.aims.goals) {
                for (int kind = 0; kind < variant.kind_count(); ++kind) {
                    if (goal.kinds[side][kind] && goal.result == Verdict::Win && goal.men == 1 &&
                        !variant.pieces[kind].routes.empty()) {
                        goals_[side][kind] |= G::set_of(goal.zone[side]);
                        any_goal_[side] |= goals_[side][kind];
                    }
                }
            }
        }
    }

    bool uses_see() const { return uses_see_; }
    int value(Kind kind) const { return values_[kind]; }
    bool reaches_goal(Side side, PackedMove move) const { return goals_[side][move.becomes()].has(move.to()); }

    // Whether the side to move is in check, or in as great a danger.
    bool is_pressed(const Position<G>& position) const {
        return (rules_.traits().check && rules_.in_check(position, position.turn())) ||
               (has_vital_men_ && stakes_.is_vital_man_attacked(position));
    }

    // No plain move to any other cell is noisy.
    Set noisy_cells(const Position<G>& position) const {
        if (counts_checks_) return Set::all();
        const Set cells = position.men(~position.turn()).only_if(captures_are_noisy_) | any_goal_[position.turn()];
        return takes_elsewhere_ ? cells | rules_.capturing_cells(position) : cells;
    }

    // The moves of a set that change the material, reach a goal or give a check that counts. Where every move captures,
    // none stands out.
    Set noisy_targets(const Position<G>& position, const MoveSet<G>& set) const {
        const Side side = position.turn();
        Set noisy = set.targets;
        if (set.type() == MoveType::Plain) [[likely]] {
            noisy &= position.men(~side).only_if(captures_are_noisy_) | goals_[side][set.kind()];
        } else if (shifts_a_man(set.type()) || set.type() == MoveType::Removal) {
            return noisy;
        } else {
            noisy = {};
        }
        if (takes_elsewhere_ && lands_a_man(set.type())) [[unlikely]]
            noisy |= set.targets & rules_.capturing_cells(position);
        if (counts_checks_) [[unlikely]]
            noisy |= counted_checks(position, set.pattern, set.targets - noisy);
        return noisy;
    }
    bool is_noisy(const Position<G>& position, PackedMove move) const {
        return noisy_targets(position, {Set::of(move.to()), move, 0}).any();
    }

    int gain(const Position<G>& position, PackedMove move) const {
        int gained = values_[move.becomes()] - values_[move.kind()];
        if (const Man victim = position.at(position.victim_of(move)); victim && Rules<G>::is_capture(position, move))
            gained += values_[victim.kind()];
        if (takes_elsewhere_) [[unlikely]] {
            for (const Cell cell : rules_.taken_by(position, move)) gained += values_[position.at(cell).kind()];
        }
        if (has_vital_men_ || counts_checks_) [[unlikely]]
            gained += stake_won(position, move);
        return gained;
    }

    // Those of `cells` on which the man of such a move would give check by its own attack.
    Set checks_among(const Position<G>& position, PackedMove pattern, Set cells, Cell enemy_king) const {
        if (pattern.type() > MoveType::Drop) return {};
        const Reach<G>& threat = *rules_.movement().gait(position.turn(), pattern.becomes()).threat;
        return threat.sources_among(cells, enemy_king, position.occupied());
    }

    // Static exchange evaluation: whether the move nets at least `threshold` once both sides have recaptured,
    // cheapest first, as long as it pays.
    bool see(const Position<G>& position, PackedMove move, int threshold) const {
        if (!uses_see_ || move.type() == MoveType::Castling || move.type() > MoveType::Drop) return true;
        int balance = gain(position, move) - threshold;
        if (balance < 0) return false;
        const Set vital = has_vital_men_ ? stakes_.vital_men(position) : Set{};
        balance -= move.type() == MoveType::Plain && vital.has(move.from()) ? priceless : values_[move.becomes()];
        if (balance >= 0 || (values_[move.becomes()] == priceless && rules_.traits().check)) return true;

        Set occupied = position.occupied();
        if (move.type() != MoveType::Drop) occupied -= Set::of(move.from());
        if (move.type() == MoveType::EnPassant) occupied -= Set::of(position.victim_of(move));
        occupied -= Set::of(move.to());
        // `balance` is what `side`'s opponent is left with if its man is now taken.
        Side side = ~position.turn();
        while (true) {
            const Set suspects = rules_.movement().aimed_at(position, side, move.to()) & occupied;
            Cell attacker = cheapest_attacker(position, suspects - vital, move.to(), occupied);
            if (attacker < 0 && suspects.meets(vital))
                attacker = cheapest_attacker(position, suspects, move.to(), occupied);
            if (attacker < 0) break;
            occupied -= Set::of(attacker);
            balance = -balance - 1 - (vital.has(attacker) ? priceless : values_[position.at(attacker).kind()]);
            side = ~side;
            if (balance >= 0) break;
        }
        return side != position.turn();
    }

private:
    static constexpr int priceless = Stakes<G>::priceless;

    [[gnu::noinline]] Set counted_checks(const Position<G>& position, PackedMove pattern, Set cells) const {
        const Set king = rules_.royals(position, ~position.turn());
        return king.any() ? checks_among(position, pattern, cells, king.lowest()) : Set{};
    }

    [[gnu::noinline]] int stake_won(const Position<G>& position, PackedMove move) const {
        if (has_vital_men_ && Rules<G>::is_capture(position, move) &&
            stakes_.vital_men(position).has(position.victim_of(move)))
            return 2 * priceless;
        return counts_checks_ && counted_checks(position, move, Set::of(move.to())).any()
                   ? stakes_.worth_of_a_check(position)
                   : 0;
    }

    // Among `suspects`; -1 if none attacks the target.
    Cell cheapest_attacker(const Position<G>& position, Set suspects, Cell target, Set occupied) const {
        Cell cheapest = -1;
        int least = priceless + 1;
        for (const Cell cell : suspects) {
            const int value = values_[position.at(cell).kind()];
            if (value < least && rules_.movement().gait_at(position, cell).capture->connects(cell, target, occupied)) {
                cheapest = cell;
                least = value;
            }
        }
        return cheapest;
    }

    const Rules<G>& rules_;
    Stakes<G> stakes_;
    bool has_vital_men_;
    bool counts_checks_;
    bool takes_elsewhere_;
    bool uses_see_;
    bool captures_are_noisy_ = false;
    std::array<int, max_kinds> values_{};
    BySide<std::array<Set, max_kinds>> goals_{};
    BySide<Set> any_goal_{};
};

}  // namespace boardwright::modern
