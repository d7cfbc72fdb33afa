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
        Set beside;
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
        post.beside = post.neighbours & Lines<G>::around(cell) & Lines<G>::rank(G::square(cell).rank);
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

    // Written without branches: which pawn is what cannot be predicted.
    void judge_side(Side side, Verdict& verdict) const {
        const Set own = verdict.pawns[side];
        const Set enemy = verdict.pawns[~side];
        const Set attacks = attacks_of(*profile_[side]->gait, own, {});
        Set files{};
        Set doubled{};
        Set isolated{};
        Set abreast{};
        Set passed{};
        Tapered placement;
        int promises_early = 0;
        int promises_late = 0;
        for (const Cell cell : own) {
            const Post& post = posts_[side][cell];
            const Set pawn = Set::of(cell);
            const bool is_doubled = post.ahead.meets(own);
            const bool is_abreast = post.beside.meets(own);
            const bool is_passed = ((post.ahead & own) | (post.stoppers & enemy)).none();
            files |= post.file;
            doubled |= pawn.only_if(is_doubled);
            isolated |= pawn.only_if(!post.neighbours.meets(own));
            abreast |= pawn.only_if(is_abreast);
            passed |= pawn.only_if(is_passed);
            placement += profile_[side]->placement[cell];
            const int sixteenths = 4 + 12 * is_passed + 3 * is_abreast + 3 * attacks.has(cell);
            promises_early += post.promise.early * sixteenths;
            promises_late += post.promise.late * sixteenths;
        }
        const Tapered structure = Tapered{promises_early, promises_late} / 16 + Tapered{-8, -20} * doubled.count() +
                                  Tapered{-10, -12} * isolated.count() + Tapered{9, 7} * (own & attacks).count() +
                                  Tapered{4, 3} * abreast.count();
        verdict.attacks[side] = attacks;
        verdict.files[side] = files;
        verdict.material += profile_[side]->value * (own.count() * sign_of(side));
        verdict.placement += placement * sign_of(side);
        if (!judges_) return;
        verdict.structure += structure * sign_of(side);
        if (profile_[side]->promotion_gain > 0) verdict.passed |= passed;
    }

    bool judges_;
    BySide<const Profile<G>*> profile_{};
    BySide<CellTable<G, Post>> posts_{};
    std::vector<Verdict> cache_;
};

}  // namespace boardwright::classic
