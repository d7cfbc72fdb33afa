#pragma once

#include <vector>

#include "evaluators/classic/piece_profiles.hpp"

namespace boardwright::classic {

// Judges the pawns by themselves. They change rarely, so each verdict is kept and mostly just looked up.
template <class G>
class PawnStructure {
public:
    using Set = typename G::Set;

    struct Verdict {
        BySide<Set> pawns{};
        BySide<Set> attacks{};
        // The files that hold one of a side's pawns.
        BySide<Set> files{};
        Set passed{};
        // White's less Black's.
        Tapered material;
        Tapered placement;
        Tapered structure;
    };

    PawnStructure(const Rules<G>& rules, const PieceProfiles<G>& profiles)
        : judges_(rules.traits().material_is_good), cache_(cache_size) {
        for (const Side side : both_sides) {
            for (const Profile<G>& profile : profiles.of(side)) {
                // The cache tells pawns apart only by side; any further kind of pawn counts as an officer.
                if (profile.pawn && profile_[side] == nullptr) profile_[side] = &profile;
            }
        }
        for (const Side side : both_sides) {
            if (profile_[side] != nullptr) study(side, rules.board());
        }
    }

    const Profile<G>* profile(Side side) const { return profile_[side]; }
    // The cell in front of a pawn, or any of them if it has several.
    Set stops(Side side, Cell cell) const { return profile_[side]->gait->quiet->leaps(cell); }
    Tapered passed_bonus(Side side, Cell cell) const { return passed_bonus_[side][cell]; }

    const Verdict& judge(const Position<G>& position) {
        BySide<Set> pawns{};
        for (const Side side : both_sides) {
            if (profile_[side] != nullptr) pawns[side] = position.men(side, profile_[side]->kind);
        }
        Verdict& verdict =
            cache_[scramble(pawns[Side::White].digest() + scramble(pawns[Side::Black].digest())) % cache_size];
        if (verdict.pawns != pawns) verdict = judge(pawns);
        return verdict;
    }

private:
    static constexpr std::size_t cache_size = 2048;

    void study(Side side, Set board) {
        const Profile<G>& profile = *profile_[side];
        for (const Cell cell : board) {
            // Its way forward, if that is one path.
            Set path{};
            for (Set next = stops(side, cell); next.any() && !path.meets(next) && !next.several();
                 next = stops(side, next.lowest()))
                path |= next;
            const bool is_single = !stops(side, cell).several();
            ahead_[side][cell] = path;
            stoppers_[side][cell] = is_single ? path : board;
            for (const Cell step : profile_[~side] != nullptr ? path | Set::of(cell) : Set{}) {
                stoppers_[side][cell] |= profile_[~side]->gait->capture->sources(step);
            }
            for (const Cell helper : profile.gait->capture->sources(cell) | profile.gait->capture->range(cell)) {
                if (G::square(helper).file != G::square(cell).file)
                    neighbours_[side][cell] |= Lines<G>::file(G::square(helper).file);
            }
            constexpr std::array<Tapered, 6> by_distance{{{}, {90, 150}, {48, 92}, {16, 46}, {2, 22}, {0, 10}}};
            const int distance = profile.moves_to_promote[cell];
            if (distance != unreachable)
                passed_bonus_[side][cell] =
                    by_distance[std::min(distance, 5)] * std::min(profile.promotion_gain + 100, 900) / 900;
        }
    }

    Verdict judge(const BySide<Set>& pawns) const {
        Verdict verdict{.pawns = pawns};
        for (const Side side : both_sides) {
            if (pawns[side].any()) verdict.attacks[side] = attacks_of(*profile_[side]->gait, pawns[side], {});
        }
        for (const Side side : both_sides) {
            for (const Cell cell : pawns[side]) {
                verdict.files[side] |= Lines<G>::file(G::square(cell).file);
                verdict.material += profile_[side]->value * sign_of(side);
                verdict.placement += profile_[side]->placement[cell] * sign_of(side);
                if (judges_) verdict.structure += judge_pawn(side, cell, verdict) * sign_of(side);
            }
        }
        return verdict;
    }

    Tapered judge_pawn(Side side, Cell cell, Verdict& verdict) const {
        const Set own = verdict.pawns[side];
        const Set neighbours = neighbours_[side][cell];
        const Tapered promise = passed_bonus_[side][cell];
        const bool is_doubled = ahead_[side][cell].meets(own);
        Tapered score = is_doubled ? Tapered{-8, -20} : Tapered{};
        if (neighbours.any() && !neighbours.meets(own)) score += {-10, -12};
        if (verdict.attacks[side].has(cell)) score += Tapered{9, 7} + promise / 5;
        if ((Lines<G>::around(cell) & Lines<G>::rank(G::square(cell).rank) & neighbours).meets(own))
            score += Tapered{4, 3} + promise / 5;
        if (is_doubled || promise.late == 0 || stoppers_[side][cell].meets(verdict.pawns[~side]))
            return score + promise / 4;
        verdict.passed |= Set::of(cell);
        return score + promise;
    }

    bool judges_;
    BySide<const Profile<G>*> profile_{};
    BySide<CellTable<G, Set>> ahead_{};
    // Where an enemy pawn could block or take it on its way.
    BySide<CellTable<G, Set>> stoppers_{};
    // The files from which a pawn could protect it.
    BySide<CellTable<G, Set>> neighbours_{};
    BySide<CellTable<G, Tapered>> passed_bonus_{};
    std::vector<Verdict> cache_;
};

}  // namespace boardwright::classic
