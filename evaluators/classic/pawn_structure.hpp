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
            for (const Cell cell : profile_[side] != nullptr ? rules.board() : Set{})
                posts_[side][cell] = study(side, cell, rules.board());
        }
    }

    const Profile<G>* profile(Side side) const { return profile_[side]; }
    // The cell in front of a pawn, or any of them if it has several.
    Set stops(Side side, Cell cell) const { return profile_[side]->gait->quiet->leaps(cell); }
    Tapered passed_bonus(Side side, Cell cell) const { return posts_[side][cell].promise; }

    const Verdict& judge(const Position<G>& position) {
        BySide<Set> pawns{};
        for (const Side side : both_sides) {
            if (profile_[side] != nullptr) pawns[side] = position.men(side, profile_[side]->kind);
        }
        const std::uint64_t key =
            hash_keys::combine(pawns[Side::White].digest() ^ scramble(1), pawns[Side::Black].digest() ^ scramble(2));
        Verdict& verdict = cache_[key % cache_size];
        if (verdict.pawns != pawns) verdict = judge(pawns);
        return verdict;
    }

private:
    static constexpr std::size_t cache_size = 8192;

    // What bears on a pawn that stands on one cell.
    struct Post {
        Set file;
        // Its way forward, if that is one path.
        Set ahead;
        // Where an enemy pawn could block or take it on its way.
        Set stoppers;
        // The files from which a pawn could protect it; all cells where isolation does not matter.
        Set neighbours;

        // What it is worth if it is passed.
        Tapered promise;
    };

    Post study(Side side, Cell cell, Set board) const {
        constexpr std::array<Tapered, 6> by_distance{{{}, {90, 150}, {48, 92}, {16, 46}, {2, 22}, {0, 10}}};
        const Profile<G>& profile = *profile_[side];
        Post post{.file = Lines<G>::file(G::square(cell).file)};
        for (Set next = stops(side, cell); next.any() && !post.ahead.meets(next) && !next.several();
             next = stops(side, next.lowest()))
            post.ahead |= next;

        post.stoppers = stops(side, cell).several() ? board : post.ahead;
        for (const Cell step : profile_[~side] != nullptr ? post.ahead | Set::of(cell) : Set{}) {
            post.stoppers |= profile_[~side]->gait->capture->sources(step);
        }
        for (const Cell helper : profile.gait->capture->sources(cell) - post.file)
            post.neighbours |= Lines<G>::file(G::square(helper).file);

        if (post.neighbours.none() || profile.promotion_gain < 300) post.neighbours = Set::all();

        if (const int distance = profile.moves_to_promote[cell]; distance != unreachable) {
            post.promise = by_distance[std::min(distance, 5)] * std::min(profile.promotion_gain + 100, 900) / 900;
        }
        return post;
    }

    Verdict judge(const BySide<Set>& pawns) const {
        Verdict verdict{.pawns = pawns};
        for (const Side side : both_sides) {
            if (pawns[side].any()) judge_side(side, verdict);
        }
        return verdict;
    }

    void judge_side(Side side, Verdict& verdict) const {
        const Profile<G>& profile = *profile_[side];
        const Set own = verdict.pawns[side];
        Set files{};
        Tapered placement;
        for (const Cell cell : own) {
            files |= posts_[side][cell].file;
            placement += profile.placement[cell];
        }
        verdict.attacks[side] = attacks_of(*profile.gait, own, {});
        verdict.files[side] = files;
        verdict.material += profile.value * (own.count() * sign_of(side));
        verdict.placement += placement * sign_of(side);
        if (!judges_) return;
        const Set defended = own & verdict.attacks[side];
        const Set abreast = own & ((own.shifted(1) - Lines<G>::file(0)) | (own - Lines<G>::file(0)).shifted(-1));
        Tapered structure = Tapered{9, 7} * defended.count() + Tapered{4, 3} * abreast.count();
        if (profile.promotion_gain > 0) structure += prospects(side, defended, abreast, verdict);
        verdict.structure += structure * sign_of(side);
    }

    // What helps or hinders the pawns on their way to promotion. Which pawn is what cannot be predicted, so there
    // are no branches.
    Tapered prospects(Side side, Set defended, Set abreast, Verdict& verdict) const {
        const Set own = verdict.pawns[side];
        Set passed{};
        Tapered sixteenths;
        for (const Cell cell : own) {
            const Post& post = posts_[side][cell];
            const bool is_passed = ((post.ahead & own) | (post.stoppers & verdict.pawns[~side])).none();
            passed |= Set::of(cell).only_if(is_passed);
            sixteenths += post.promise * (4 + 12 * is_passed + 3 * abreast.has(cell) + 3 * defended.has(cell));
            sixteenths -=
                Tapered{8, 20} * (16 * post.ahead.meets(own)) + Tapered{10, 12} * (16 * !post.neighbours.meets(own));
        }
        verdict.passed |= passed;
        return sixteenths / 16;
    }

    bool judges_;
    BySide<const Profile<G>*> profile_{};
    BySide<CellTable<G, Post>> posts_{};
    std::vector<Verdict> cache_;
};

}  // namespace boardwright::classic
