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
    struct Army {
        Set attacks{};
        Set attacks_twice{};
        Set majors{};
        Set minor_attacks{};
        // Its king's cell and surroundings; none without a king.
        Set king_ring{};
        Cell king = 0;
        int weight = 0;
        int besiegers = 0;
        int menace = 0;
        // Set only for the kinds of its army.
        std::array<Set, max_kinds> attacks_by;

        void add_attacks(Set more) {
            attacks_twice |= attacks & more;
            attacks |= more;
        }
    };

    struct Survey {
        const Position<G>& position;
        const typename PawnStructure<G>::Verdict& pawns;
        BySide<Army> armies;

        // NOLINTNEXTLINE(*-member-init): attacks_by is written before it is read, and clearing it costs time
        Survey(const Position<G>& surveyed, const typename PawnStructure<G>::Verdict& verdict)
            : position(surveyed), pawns(verdict) {}
    };

    explicit Classic(const Rules<G>& rules)
        : rules_(rules),
          traits_(rules.traits()),
          profiles_(rules),
          pawns_(rules, profiles_),
          aims_(rules),
          has_aims_(aims_.any()) {
        for (const Side side : both_sides) {
            for (const Profile<G>& profile : profiles_.of(side)) {
                if (&profile != pawns_.profile(side)) (profile.royal ? kings_ : officers_)[side].push_back(&profile);
                start_weight_ += profile.weight * rules.variant().pieces[profile.kind].most_at_start;
                if (profile.is_weak) least_mating_lead_ = std::max(least_mating_lead_, profile.weight + 1);
            }
            study_king_cells(side);
        }
        const bool checks_count = rules.variant().aims.checks > 0;
        danger_scale_ = !traits_.material_is_good                               ? 0
                        : (traits_.men_return && traits_.hands) || checks_count ? 200
                                                                                : 100;
        only_mate_wins_ =
            traits_.judges_material && traits_.material_is_good && traits_.stalemate == Verdict::Draw && !has_aims_;
    }

    int pawn() const override { return 100; }
    int value(Kind kind) const override { return profiles_.value(kind); }

    int score(const Position<G>& position) override {
        Survey survey = start_survey(position);
        const Terms terms = judge(survey);
        Tapered total;
        for (const Tapered term : terms) total += term;
        return with_winning_chances(survey, total.at(phase(survey)));
    }

    Evaluation explain(const Position<G>& position) override {
        Survey survey = start_survey(position);
        const Terms terms = judge(survey);
        Evaluation evaluation{.score = static_cast<double>(score(position)), .pawn = 100};
        double rest = evaluation.score;
        for (int term = 0; term < TermCount; ++term) {
            evaluation.terms.push_back(
                {std::string(term_names[term]), static_cast<double>(terms[term].at(phase(survey)))});
            rest -= evaluation.terms.back().value;
        }
        // It also takes up the rounding of the other terms, so that they add up.
        evaluation.terms.push_back({"winning_chances", rest});
        return evaluation;
    }

    // The steps of score(), on which the learned evaluator builds.

    Survey start_survey(const Position<G>& position) { return {position, pawns_.judge(position)}; }

    // White's terms less Black's.
    Terms judge(Survey& survey) const {
        Terms terms{};
        terms[Material] = survey.pawns.material;
        terms[Placement] = survey.pawns.placement;
        terms[Pawns] = survey.pawns.structure;
        terms[Tempo] = (traits_.men_return ? always(30) : Tapered{14, 8}) * sign_of(survey.position.turn());
        survey_kings<Side::White>(survey, terms);
        survey_kings<Side::Black>(survey, terms);
        survey_officers<Side::White>(survey, terms);
        survey_officers<Side::Black>(survey, terms);
        judge_side<Side::White>(survey, terms);
        judge_side<Side::Black>(survey, terms);
        return terms;
    }

    int phase(const Survey& survey) const {
        if (traits_.men_return) return Tapered::full_phase;
        // The opening lasts through the first trade, and the ending begins before the last piece is gone.
        const int weight = survey.armies[Side::White].weight + survey.armies[Side::Black].weight;
        return std::clamp((10 * weight - start_weight_) * Tapered::full_phase / (8 * start_weight_), 0,
                          Tapered::full_phase);
    }

    // Without pawns a small lead does not mate, and a large one must drive the king to the edge.
    int with_winning_chances(const Survey& survey, int score) const {
        if (!only_mate_wins_) return score;
        const Side leader = score > 0 ? Side::White : Side::Black;
        const Army& ahead = survey.armies[leader];
        const Army& behind = survey.armies[~leader];
        if (survey.pawns.pawns[leader].none() && ahead.weight - behind.weight < least_mating_lead_)
            return score / (ahead.weight < 700 ? 8 : 3);
        if (survey.pawns.pawns[~leader].any() || 2 * behind.weight > ahead.weight || ahead.king_ring.none() ||
            behind.king_ring.none())
            return score;
        const Shape& shape = rules_.variant().shape;
        const Square square = G::square(behind.king);
        const int cornered = 200 - centrality(square.file, shape.width) - centrality(square.rank, shape.height);
        return score +
               (ahead.weight > 0 ? cornered / 3 + 10 * (max_board_size - king_steps<G>(ahead.king, behind.king)) : 0) *
                   sign_of(leader);
    }

    // Whether phase() ever changes.
    bool has_phases() const { return !traits_.men_return && start_weight_ > 1; }

private:
    static constexpr int major_weight = 420;

    void study_king_cells(Side side) {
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
    void survey_kings(Survey& survey, Terms& terms) const {
        Army& army = survey.armies[Own];
        army.attacks = survey.pawns.attacks[Own];
        if (const Profile<G>* pawn = pawns_.profile(Own)) army.attacks_by[pawn->kind] = army.attacks;
        for (const Profile<G>* profile : kings_[Own]) {
            Set attacks{};
            for (const Cell cell : survey.position.men(Own, profile->kind)) {
                // Of several kings the rearmost is guarded, so that both colours choose alike.
                if (army.king_ring.none() || (G::square(cell).rank - G::square(army.king).rank) * sign_of(Own) < 0) {
                    army.king = cell;
                    army.king_ring = rings_[cell];
                }
                const Set own_attacks = profile->gait->capture->from(cell, survey.position.occupied());
                army.add_attacks(own_attacks);
                attacks |= own_attacks;
                terms[Placement] += profile->placement[cell] * sign_of(Own);
            }
            army.attacks_by[profile->kind] = attacks;
        }
    }

    template <Side Own>
    void survey_officers(Survey& survey, Terms& terms) const {
        const Position<G>& position = survey.position;
        Army& army = survey.armies[Own];
        const Set open = ~(survey.pawns.pawns[Own] | survey.pawns.attacks[~Own]);
        for (const Profile<G>* profile : officers_[Own]) {
            const Set men = position.men(Own, profile->kind);
            if (men.none()) {
                army.attacks_by[profile->kind] = {};
                continue;
            }
            const Activity<G> activity = activity_of(*profile, men, position.occupied(), open);
            const int count = men.count();
            const int pressure = (activity.attacks & survey.armies[~Own].king_ring).count();
            army.attacks_by[profile->kind] = activity.attacks;
            army.add_attacks(activity.attacks);
            army.attacks_twice |= activity.attacks_twice;
            army.weight += profile->weight * count;
            army.besiegers += pressure > 0 ? 1 : 0;
            army.menace += profile->menace * (pressure > 0 ? 1 : 0) + 8 * pressure;
            terms[Material] += profile->value * (count * sign_of(Own));
            terms[Placement] += activity.placement * sign_of(Own);
            terms[Mobility] += activity.mobility * sign_of(Own);
            if (profile->weight < major_weight) {
                army.minor_attacks |= activity.attacks;
                if (profile->colour_bound && men.meets(Lines<G>::dark()) && (men - Lines<G>::dark()).any())
                    terms[Material] += Tapered{25, 45} * sign_of(Own);
            } else {
                army.majors |= men;
                if (profile->weight < 700)
                    terms[Placement] += Tapered{16, 6} * ((men - survey.pawns.files[Own]).count() * sign_of(Own));
            }
        }
    }

    template <Side Own>
    void judge_side(const Survey& survey, Terms& terms) const {
        if (traits_.hands) {
            for (const Profile<G>& profile : profiles_.of(Own)) {
                terms[Hands] += profile.in_hand * (survey.position.in_hand(Own, profile.kind) * sign_of(Own));
            }
        }
        if (has_aims_)
            terms[Goals] += always(aims_.score(survey.position, Own, survey.armies[~Own].attacks) * sign_of(Own));
        if (!traits_.material_is_good) return;
        terms[Threats] += threats(survey, Own) * sign_of(Own);
        terms[Pawns] += passed_pawns(survey, Own) * sign_of(Own);
        if (survey.armies[Own].king_ring.any())
            terms[Safety] += (shelter(survey, Own) - danger(survey, Own)) * sign_of(Own);
    }

    Tapered threats(const Survey& survey, Side side) const {
        const Army& own = survey.armies[side];
        const Army& enemy = survey.armies[~side];
        const Set men = survey.position.men(~side) - (enemy.king_ring & Set::of(enemy.king));
        const Set officers = men - survey.pawns.pawns[~side];
        const Set hanging = (men & own.attacks) - enemy.attacks;
        return Tapered{48, 36} * (officers & survey.pawns.attacks[side]).count() +
               Tapered{36, 28} * (enemy.majors & own.minor_attacks).count() +
               Tapered{22, 14} * (hanging & officers).count() + Tapered{5, 16} * (hanging - officers).count();
    }

    // What the cache cannot know: whether the way is free, and whose king is nearer.
    Tapered passed_pawns(const Survey& survey, Side side) const {
        const Army& own = survey.armies[side];
        const Army& enemy = survey.armies[~side];
        Tapered score;
        for (const Cell cell : survey.pawns.passed & survey.pawns.pawns[side]) {
            const Tapered promise = pawns_.passed_bonus(side, cell);
            const Set stops = pawns_.stops(side, cell);
            if (stops.meets(survey.position.men(~side))) score -= promise / 3;
            if (!stops.meets(survey.position.occupied() | enemy.attacks)) score += promise / 3;
            if (stops.none() || own.king_ring.none() || enemy.king_ring.none()) continue;
            const int lead = 2 * std::min(king_steps<G>(enemy.king, stops.lowest()), 5) -
                             std::min(king_steps<G>(own.king, stops.lowest()), 5);
            score += {0, promise.late() * (lead - 3) / 10};
        }
        return score;
    }

    Tapered shelter(const Survey& survey, Side side) const {
        const Cell king = survey.armies[side].king;
        const Set pawns = survey.pawns.pawns[side];
        const auto& [near, far] = shelters_[side][king];
        const int guards = traits_.men_return ? (Lines<G>::around(king) & survey.position.men(side)).count() : 0;
        return {13 * (near & pawns).count() + 7 * (far & pawns).count() -
                    12 * (near - survey.pawns.files[side]).count() + 9 * guards,
                0};
    }

    // An attack grows with the square of what takes part in it.
    Tapered danger(const Survey& survey, Side side) const {
        const Position<G>& position = survey.position;
        const Army& own = survey.armies[side];
        const Army& enemy = survey.armies[~side];
        if (!traits_.hands && enemy.besiegers == 0) return {};

        const Set weak = (enemy.attacks - own.attacks_twice - survey.pawns.attacks[side]) & own.king_ring;
        const Set safe =
            (~own.attacks | (weak & enemy.attacks_twice & Lines<G>::around(own.king))) - position.men(~side);
        int units = enemy.menace * (enemy.besiegers > 1 ? 4 : 2) / 4 + 14 * weak.count();
        for (const Profile<G>* profile : officers_[~side]) {
            const bool in_hand = traits_.hands && position.in_hand(~side, profile->kind) > 0;
            const Set drops = in_hand ? (safe | weak) - position.occupied() : Set{};
            const Set checks =
                ((enemy.attacks_by[profile->kind] & safe) | drops) & profile->gait->threat->sources(own.king);
            if (in_hand) units += profile->menace / 2;
            for (const Cell cell : checks) {
                if (!profile->gait->threat->connects(cell, own.king, position.occupied())) continue;
                units += 55;
                break;
            }
        }
        const int penalty = std::min(units * units / 420, 700) * danger_scale_ / 100;
        return {penalty, units / 10};
    }

    const Rules<G>& rules_;
    Traits traits_;
    PieceProfiles<G> profiles_;
    PawnStructure<G> pawns_;
    AimProgress<G> aims_;
    bool has_aims_;
    bool only_mate_wins_ = false;
    int danger_scale_ = 0;
    int start_weight_ = 1;
    int least_mating_lead_ = 0;
    BySide<std::vector<const Profile<G>*>> officers_;
    BySide<std::vector<const Profile<G>*>> kings_;
    CellTable<G, Set> rings_{};
    // The two ranks in front of a king.
    BySide<CellTable<G, std::array<Set, 2>>> shelters_{};
};

}  // namespace boardwright::classic
