#pragma once

#include <cmath>

#include "evaluators/classic/activity.hpp"
#include "evaluators/classic/aim_progress.hpp"
#include "evaluators/classic/pawn_structure.hpp"
#include "evaluators/evaluator.hpp"

namespace boardwright::classic {

// The usual terms of a chess engine, with every table worked out from the variant's rules.
template <class G>
class Classic final : public Evaluator<G> {
public:
    using Set = typename G::Set;

    // What one side's men attack, gathered on the way for the terms that need both sides'.
    struct SideInfo {
        Set attacks{};
        Set attacked_by2{};
        Set majors{};
        Set minor_attacks{};
        // Its king's cell and surroundings; none without a king.
        Set king_ring{};
        Cell king = 0;
        int non_pawn_material = 0;
        int king_attackers = 0;
        int king_attack_weight = 0;
        // Set only for the kinds of its army.
        std::array<Set, max_kinds> attacked_by;

        void add_attacks(Set more) {
            attacked_by2 |= attacks & more;
            attacks |= more;
        }
    };

    struct EvalInfo {
        const Position<G>& position;
        const typename PawnStructure<G>::Entry& pawns;
        BySide<SideInfo> sides;

        // NOLINTNEXTLINE(*-member-init): attacked_by is written before it is read, and clearing it costs time
        EvalInfo(const Position<G>& evaluated, const typename PawnStructure<G>::Entry& entry)
            : position(evaluated), pawns(entry) {}
    };

    Classic(const Rules<G>& rules, const Adjustments& adjustments)
        : Classic(rules, census_of(rules.variant()), adjustments.values) {}

    Classic(const Rules<G>& rules, const Census& census, const Worths& worths, KindSet uncrowned,
            const StatedValues& values = {})
        : rules_(rules),
          traits_(rules.traits()),
          worths_(worths),
          profiles_(rules, worths_, values, uncrowned),
          pawns_(rules, worths_, profiles_),
          aims_(rules, worths_, census),
          has_aims_(aims_.any()) {
        for (const Side side : both_sides) {
            for (const Profile<G>& profile : profiles_.of(side)) {
                if (&profile != pawns_.profile(side)) (profile.royal ? kings_ : pieces_)[side].push_back(&profile);
                start_material_ += profile.phase_weight * census[profile.kind].most;
                if (profile.is_weak) least_mating_lead_ = std::max(least_mating_lead_, profile.phase_weight + 1);
            }
            init_king_rings(side);
        }
        danger_share_ = traits_.men_return && traits_.hands ? worths.returning_danger_share
                        : rules.variant().aims.checks > 0   ? worths.counted_danger_share
                                                            : worths.danger_share;
        only_mate_wins_ = traits_.judges_material && traits_.material_is_good &&
                          traits_.stalemate == for_both(Verdict::Draw) && !has_aims_;
    }

    int pawn() const override { return 100; }
    int value(Kind kind) const override { return profiles_.value(kind); }

    int score(const Position<G>& position) override {
        EvalInfo info = init_info(position);
        const Terms terms = evaluate(info);
        Tapered total;
        for (const Tapered term : terms) total += term;
        return scale_endgame(info, total.at(phase(info)));
    }

    Evaluation explain(const Position<G>& position) override {
        EvalInfo info = init_info(position);
        const Terms terms = evaluate(info);
        Evaluation evaluation{.score = static_cast<double>(score(position)), .pawn = 100};
        double rest = evaluation.score;
        for (int term = 0; term < TermCount; ++term) {
            evaluation.terms.push_back(
                {std::string(term_names[term]), static_cast<double>(terms[term].at(phase(info)))});
            rest -= evaluation.terms.back().value;
        }
        // It also takes up the rounding of the other terms, so that they add up.
        evaluation.terms.push_back({"winning_chances", rest});
        return evaluation;
    }

    double weighted_score(const Position<G>& position, std::span<const double> weights) override {
        EvalInfo info = init_info(position);
        const Terms terms = evaluate(info);
        const int now = phase(info);
        Tapered total;
        for (const Tapered term : terms) total += term;
        double sum = weights[TermCount] * scale_endgame(info, total.at(now));
        for (int term = 0; term < TermCount; ++term) sum += (weights[term] - weights[TermCount]) * terms[term].at(now);
        return sum;
    }

    // The steps of score(), on which the learned evaluator builds.

    EvalInfo init_info(const Position<G>& position) { return {position, pawns_.probe(position)}; }

    // White's terms less Black's.
    Terms evaluate(EvalInfo& info) const {
        Terms terms{};
        terms[Material] = info.pawns.material;
        terms[Placement] = info.pawns.placement;
        terms[Pawns] = info.pawns.structure;
        terms[Tempo] =
            (traits_.men_return ? untapered(worths_.returning_tempo) : worths_.tempo) * sign_of(info.position.turn());
        evaluate_kings<Side::White>(info, terms);
        evaluate_kings<Side::Black>(info, terms);
        evaluate_pieces<Side::White>(info, terms);
        evaluate_pieces<Side::Black>(info, terms);
        evaluate_side<Side::White>(info, terms);
        evaluate_side<Side::Black>(info, terms);
        return terms;
    }

    int phase(const EvalInfo& info) const {
        if (traits_.men_return) return Tapered::full_phase;
        // The opening lasts through the first trade, and the ending begins before the last piece is gone.
        const int weight = info.sides[Side::White].non_pawn_material + info.sides[Side::Black].non_pawn_material;
        return std::clamp((10 * weight - start_material_) * Tapered::full_phase / (8 * start_material_), 0,
                          Tapered::full_phase);
    }

    // Without pawns a small lead does not mate, and a large one must drive the king to the edge.
    int scale_endgame(const EvalInfo& info, int score) const {
        if (!only_mate_wins_) return score;
        const Side leader = score > 0 ? Side::White : Side::Black;
        const SideInfo& ahead = info.sides[leader];
        const SideInfo& behind = info.sides[~leader];
        if (info.pawns.pawns[leader].none() && ahead.non_pawn_material - behind.non_pawn_material < least_mating_lead_)
            return score / (ahead.non_pawn_material < 700 ? 8 : 3);
        if (info.pawns.pawns[~leader].any() || 2 * behind.non_pawn_material > ahead.non_pawn_material ||
            ahead.king_ring.none() || behind.king_ring.none())
            return score;
        const Shape& shape = rules_.variant().shape;
        const Square square = G::square(behind.king);
        const int cornered = 200 - centrality(square.file, shape.width) - centrality(square.rank, shape.height);
        return score + (ahead.non_pawn_material > 0
                            ? cornered / 3 + 10 * (max_board_size - king_distance<G>(ahead.king, behind.king))
                            : 0) *
                           sign_of(leader);
    }

    // Whether phase() ever changes.
    bool has_phases() const { return !traits_.men_return && start_material_ > 1; }

private:
    static constexpr int major_threshold = 420;

    Classic(const Rules<G>& rules, const Census& census, const StatedValues& values)
        : Classic(rules, census, tuned_worths, uncrowned_kings(rules.variant(), census), values) {}

    void init_king_rings(Side side) {
        const Shape& shape = rules_.variant().shape;
        for (const Cell cell : rules_.board()) {
            const Square square = G::square(cell);
            const auto inside = [](int coordinate, int length) {
                return length < 3 ? coordinate : std::clamp(coordinate, 1, length - 2);
            };
            const Square middle{inside(square.file, shape.width), inside(square.rank, shape.height)};
            const int ring_centre = shape.height < 8 ? cell : G::cell(middle);
            rings_[cell] = (Lines<G>::around(ring_centre) | Set::of(ring_centre)) & rules_.board();
            for (int ahead = 1; ahead <= 2; ++ahead) {
                const int rank = square.rank + ahead * sign_of(side);
                shelters_[side][cell][ahead - 1] =
                    G::set_of(shape.rectangle({middle.file - 1, rank}, {middle.file + 1, rank}));
            }
        }
    }

    template <Side Own>
    void evaluate_kings(EvalInfo& info, Terms& terms) const {
        SideInfo& own = info.sides[Own];
        own.attacks = info.pawns.attacks[Own];
        if (const Profile<G>* pawn = pawns_.profile(Own)) own.attacked_by[pawn->kind] = own.attacks;
        for (const Profile<G>* profile : kings_[Own]) {
            Set attacks{};
            for (const Cell cell : info.position.men(Own, profile->kind)) {
                // Of several kings the rearmost is guarded, so that both colours choose alike.
                if (own.king_ring.none() || (G::square(cell).rank - G::square(own.king).rank) * sign_of(Own) < 0) {
                    own.king = cell;
                    own.king_ring = rings_[cell];
                }
                const Set own_attacks = profile->gait->capture->from(cell, info.position.occupied());
                own.add_attacks(own_attacks);
                attacks |= own_attacks;
                terms[Placement] += profile->placement[cell] * sign_of(Own);
            }
            own.attacked_by[profile->kind] = attacks;
        }
        if (own.king_ring.any() || !has_aims_ || worths_.hunted_man == 0) return;
        // A man on whom the game has come to hang needs the care of a king.
        if (const Set vital = aims_.vital_men(info.position, Own); vital.any()) {
            own.king = Own == Side::White ? vital.highest() : vital.lowest();
            own.king_ring = rings_[own.king];
            terms[Goals] -= untapered(worths_.hunted_man * sign_of(Own));
        }
    }

    template <Side Own>
    void evaluate_pieces(EvalInfo& info, Terms& terms) const {
        const Position<G>& position = info.position;
        SideInfo& own = info.sides[Own];
        const Set open = ~(info.pawns.pawns[Own] | info.pawns.attacks[~Own]);
        for (const Profile<G>* profile : pieces_[Own]) {
            const Set men = position.men(Own, profile->kind);
            if (men.none()) {
                own.attacked_by[profile->kind] = {};
                continue;
            }
            const Activity<G> activity = activity_of(*profile, men, position.occupied(), open);
            const int count = men.count();
            const int pressure = (activity.attacks & info.sides[~Own].king_ring).count();
            own.attacked_by[profile->kind] = activity.attacks;
            own.add_attacks(activity.attacks);
            own.attacked_by2 |= activity.attacked_by2;
            own.non_pawn_material += profile->phase_weight * count;
            own.king_attackers += pressure > 0 ? 1 : 0;
            own.king_attack_weight +=
                profile->king_attack_weight * (pressure > 0 ? 1 : 0) + worths_.ring_attack * pressure;
            terms[Material] += profile->value * (count * sign_of(Own));
            terms[Placement] += activity.placement * sign_of(Own);
            terms[Mobility] += activity.mobility * sign_of(Own);
            if (profile->phase_weight < major_threshold) {
                own.minor_attacks |= activity.attacks;
                if (profile->colour_bound && men.meets(Lines<G>::dark()) && (men - Lines<G>::dark()).any())
                    terms[Material] += worths_.both_colours * sign_of(Own);
            } else {
                own.majors |= men;
                if (profile->phase_weight < 700)
                    terms[Placement] += worths_.open_file * ((men - info.pawns.files[Own]).count() * sign_of(Own));
            }
        }
    }

    template <Side Own>
    void evaluate_side(const EvalInfo& info, Terms& terms) const {
        if (traits_.hands) {
            for (const Profile<G>& profile : profiles_.of(Own)) {
                terms[Hands] += profile.in_hand * (info.position.in_hand(Own, profile.kind) * sign_of(Own));
            }
        }
        if (has_aims_)
            terms[Goals] += untapered(aims_.score(info.position, Own, info.sides[~Own].attacks) * sign_of(Own));
        const Set attacks = info.sides[Own].attacks;
        const int targets = (attacks & info.position.men(~Own)).count() * sign_of(Own);
        if (!traits_.material_is_good) {
            terms[Threats] -= worths_.duty * targets;
            return;
        }
        terms[Mobility] += worths_.control * ((attacks - info.sides[~Own].attacks).count() * sign_of(Own));
        terms[Threats] += worths_.target * targets;
        terms[Threats] += threats(info, Own) * sign_of(Own);
        terms[Pawns] += passed_pawns(info, Own) * sign_of(Own);
        if (info.sides[Own].king_ring.any())
            terms[Safety] += (shelter(info, Own) - king_danger(info, Own)) * sign_of(Own);
    }

    Tapered threats(const EvalInfo& info, Side side) const {
        const SideInfo& own = info.sides[side];
        const SideInfo& enemy = info.sides[~side];
        const Set men = info.position.men(~side) - (enemy.king_ring & Set::of(enemy.king));
        const Set pieces = men - info.pawns.pawns[~side];
        const Set hanging = (men & own.attacks) - enemy.attacks;
        return worths_.attacked_by_pawn * (pieces & info.pawns.attacks[side]).count() +
               worths_.attacked_by_minor * (enemy.majors & own.minor_attacks).count() +
               worths_.hanging_piece * (hanging & pieces).count() + worths_.hanging_pawn * (hanging - pieces).count();
    }

    // What the pawn hash cannot know: whether the way is free, and whose king is nearer.
    Tapered passed_pawns(const EvalInfo& info, Side side) const {
        const SideInfo& own = info.sides[side];
        const SideInfo& enemy = info.sides[~side];
        Tapered score;
        for (const Cell cell : info.pawns.passed & info.pawns.pawns[side]) {
            const Tapered bonus = pawns_.passed_bonus(side, cell);
            const Set stops = pawns_.stops(side, cell);
            if (stops.meets(info.position.men(~side))) score -= bonus / 3;
            if (!stops.meets(info.position.occupied() | enemy.attacks)) score += bonus / 3;
            if (stops.none() || own.king_ring.none() || enemy.king_ring.none()) continue;
            const int lead = 2 * std::min(king_distance<G>(enemy.king, stops.lowest()), 5) -
                             std::min(king_distance<G>(own.king, stops.lowest()), 5);
            score += {0, bonus.eg() * (lead - 3) * worths_.escort_share / 1000};
        }
        return score;
    }

    Tapered shelter(const EvalInfo& info, Side side) const {
        const Cell king = info.sides[side].king;
        const Set pawns = info.pawns.pawns[side];
        const auto& [near, far] = shelters_[side][king];
        const int guards = traits_.men_return ? (Lines<G>::around(king) & info.position.men(side)).count() : 0;
        return worths_.near_shelter * (near & pawns).count() + worths_.far_shelter * (far & pawns).count() -
               worths_.open_shelter * (near - info.pawns.files[side]).count() +
               Tapered{worths_.returning_guard * guards, 0};
    }

    // An attack grows with the square of what takes part in it.
    Tapered king_danger(const EvalInfo& info, Side side) const {
        const Position<G>& position = info.position;
        const SideInfo& own = info.sides[side];
        const SideInfo& enemy = info.sides[~side];
        if (!traits_.hands && enemy.king_attackers == 0) return {};

        const Set weak = (enemy.attacks - own.attacked_by2 - info.pawns.attacks[side]) & own.king_ring;
        const Set safe =
            (~own.attacks | (weak & enemy.attacked_by2 & Lines<G>::around(own.king))) - position.men(~side);
        int units =
            enemy.king_attack_weight * (enemy.king_attackers > 1 ? 4 : 2) / 4 + worths_.weak_square * weak.count();
        for (const Profile<G>* profile : pieces_[~side]) {
            const bool in_hand = traits_.hands && position.in_hand(~side, profile->kind) > 0;
            const Set drops = in_hand ? (safe | weak) - position.occupied() : Set{};
            const Set cells = (enemy.attacked_by[profile->kind] & safe) | drops;
            const bool checks = profile->gait->threat->sources_among(cells, own.king, position.occupied()).any();
            units += (in_hand ? profile->king_attack_weight / 2 : 0) + (checks ? worths_.safe_check : 0);
        }
        const int penalty = std::min(units * units / 420, 700) * danger_share_ / 100;
        return {penalty, units / 10};
    }

    const Rules<G>& rules_;
    Traits traits_;
    Worths worths_;
    PieceProfiles<G> profiles_;
    PawnStructure<G> pawns_;
    AimProgress<G> aims_;
    bool has_aims_;
    bool only_mate_wins_ = false;
    int danger_share_ = 0;
    int start_material_ = 1;
    int least_mating_lead_ = 0;
    BySide<std::vector<const Profile<G>*>> pieces_;
    BySide<std::vector<const Profile<G>*>> kings_;
    CellTable<G, Set> rings_{};
    // The two ranks in front of a king.
    BySide<CellTable<G, std::array<Set, 2>>> shelters_{};
};

}  // namespace boardwright::classic
