#pragma once

#include <vector>

#include "evaluators/classic/piece_profiles.hpp"

namespace boardwright::classic {

// Judges the pawns by themselves. They change rarely, so each entry is kept and mostly just looked up.
template <class G>
class PawnStructure {
public:
    using Set = typename G::Set;

    struct Entry {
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

    PawnStructure(const Rules<G>& rules, const Worths& worths, const PieceProfiles<G>& profiles)
        : worths_(worths), scores_structure_(rules.traits().material_is_good), pawn_hash_(pawn_hash_size) {
        for (const Side side : both_sides) {
            for (const Profile<G>& profile : profiles.of(side)) {
                // The pawn hash tells pawns apart only by side; any further kind of pawn counts as a piece.
                if (profile.pawn && profile_[side] == nullptr) profile_[side] = &profile;
            }
        }
        for (const Side side : both_sides) {
            for (const Cell cell : profile_[side] != nullptr ? rules.board() : Set{})
                squares_[side][cell] = square_info(side, cell, rules.board());
        }
    }

    const Profile<G>* profile(Side side) const { return profile_[side]; }
    // The cell in front of a pawn, or any of them if it has several.
    Set stops(Side side, Cell cell) const { return profile_[side]->gait->quiet->leaps(cell); }
    Tapered passed_bonus(Side side, Cell cell) const { return squares_[side][cell].passed_bonus; }

    const Entry& probe(const Position<G>& position) {
        BySide<Set> pawns{};
        for (const Side side : both_sides) {
            if (profile_[side] != nullptr) pawns[side] = position.men(side, profile_[side]->kind);
        }
        const std::uint64_t key =
            hash_keys::combine(pawns[Side::White].digest() ^ scramble(1), pawns[Side::Black].digest() ^ scramble(2));
        Entry& entry = pawn_hash_[key % pawn_hash_size];
        if (entry.pawns != pawns) entry = evaluate(pawns);
        return entry;
    }

private:
    static constexpr std::size_t pawn_hash_size = 8192;

    // What bears on a pawn that stands on one cell.
    struct SquareInfo {
        Set file;
        // Its way forward, if that is one path.
        Set front_span;
        // Where an enemy pawn could block or take it on its way.
        Set stoppers;
        // The files from which a pawn could protect it; all cells where isolation does not matter.
        Set adjacent_files;

        // What it is worth if it is passed.
        Tapered passed_bonus;
    };

    SquareInfo square_info(Side side, Cell cell, Set board) const {
        constexpr std::array<Tapered, 6> by_distance{{{}, {90, 150}, {48, 92}, {16, 46}, {2, 22}, {0, 10}}};
        const Profile<G>& profile = *profile_[side];
        SquareInfo square{.file = Lines<G>::file(G::square(cell).file)};
        for (Set next = stops(side, cell); next.any() && !square.front_span.meets(next) && !next.several();
             next = stops(side, next.lowest()))
            square.front_span |= next;

        square.stoppers = stops(side, cell).several() ? board : square.front_span;
        for (const Cell step : profile_[~side] != nullptr ? square.front_span | Set::of(cell) : Set{}) {
            square.stoppers |= profile_[~side]->gait->capture->sources(step);
        }
        for (const Cell helper : profile.gait->capture->sources(cell) - square.file)
            square.adjacent_files |= Lines<G>::file(G::square(helper).file);

        if (square.adjacent_files.none() || profile.promotion_gain < 300) square.adjacent_files = Set::all();

        if (const int distance = profile.moves_to_promote[cell]; distance != unreachable) {
            square.passed_bonus = by_distance[std::min(distance, 5)].percent(worths_.passed_share) *
                                  std::min(profile.promotion_gain + 100, 900) / 900;
        }
        return square;
    }

    Entry evaluate(const BySide<Set>& pawns) const {
        Entry entry{.pawns = pawns};
        for (const Side side : both_sides) {
            if (pawns[side].any()) evaluate_side(side, entry);
        }
        return entry;
    }

    void evaluate_side(Side side, Entry& entry) const {
        const Profile<G>& profile = *profile_[side];
        const Set own = entry.pawns[side];
        Set files{};
        Tapered placement;
        for (const Cell cell : own) {
            files |= squares_[side][cell].file;
            placement += profile.placement[cell];
        }
        entry.attacks[side] = attacks_of(*profile.gait, own, {});
        entry.files[side] = files;
        entry.material += profile.value * (own.count() * sign_of(side));
        entry.placement += placement * sign_of(side);
        if (!scores_structure_) return;
        const Set supported = own & entry.attacks[side];
        const Set phalanx = own & ((own.shifted(1) - Lines<G>::file(0)) | (own - Lines<G>::file(0)).shifted(-1));
        Tapered structure = worths_.supported * supported.count() + worths_.phalanx * phalanx.count();
        if (profile.promotion_gain > 0) structure += passed_doubled_isolated(side, supported, phalanx, entry);
        entry.structure += structure * sign_of(side);
    }

    // What helps or hinders the pawns on their way to promotion. Which pawn is what cannot be predicted, so there
    // are no branches.
    Tapered passed_doubled_isolated(Side side, Set supported, Set phalanx, Entry& entry) const {
        const Set own = entry.pawns[side];
        Set passed{};
        Tapered sixteenths;
        for (const Cell cell : own) {
            const SquareInfo& square = squares_[side][cell];
            const bool is_passed = ((square.front_span & own) | (square.stoppers & entry.pawns[~side])).none();
            passed |= Set::of(cell).only_if(is_passed);
            sixteenths += square.passed_bonus * (4 + 12 * is_passed + 3 * phalanx.has(cell) + 3 * supported.has(cell));
            sixteenths -= worths_.doubled * (16 * square.front_span.meets(own)) +
                          worths_.isolated * (16 * !square.adjacent_files.meets(own));
        }
        entry.passed |= passed;
        return sixteenths / 16;
    }

    const Worths& worths_;
    bool scores_structure_;
    BySide<const Profile<G>*> profile_{};
    BySide<CellTable<G, SquareInfo>> squares_{};
    std::vector<Entry> pawn_hash_;
};

}  // namespace boardwright::classic
