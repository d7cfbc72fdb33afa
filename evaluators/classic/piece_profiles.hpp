#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "evaluators/adjustments.hpp"
#include "evaluators/classic/board_metrics.hpp"
#include "evaluators/classic/worths.hpp"

namespace boardwright::classic {

// What one side's men of one kind are worth, and where, as worked out from the rules.
template <class G>
struct Profile {
    const Gait<G>* gait = nullptr;
    Kind kind = 0;
    bool pawn = false;
    bool royal = false;
    bool colour_bound = true;
    // It never attacks both colours at once, so it cannot mate with only its king's help.
    bool is_weak = true;
    // Squares reached on average, in one_square parts.
    int reach = 0;
    Tapered value;
    Tapered in_hand;
    // What its best promotion adds to its value.
    int promotion_gain = 0;
    // How much it adds to an attack on the king, and to the game's phase.
    int king_attack_weight = 0;
    int phase_weight = 0;
    CellTable<G> reach_at{};
    CellTable<G> moves_to_promote{};
    CellTable<G, Tapered> placement{};
    // By the number of its moves.
    CellTable<G, Tapered> mobility{};
};

template <class G>
class PieceProfiles {
public:
    using Set = typename G::Set;

    PieceProfiles(const Rules<G>& rules, const Worths& worths, const StatedValues& stated, KindSet uncrowned_kings)
        : rules_(rules), worths_(worths), variant_(rules.variant()), uncrowned_kings_(uncrowned_kings) {
        for (const Side side : both_sides) {
            for (int kind = 0; kind < variant_.kind_count(); ++kind) {
                if (variant_.pieces[kind].in_army[side]) profiles_[side].push_back(measure(side, kind));
            }
            for (Profile<G>& profile : profiles_[side]) find_promotion(side, profile);
            for (Profile<G>& profile : profiles_[side]) {
                init_values(profile, stated[profile.kind]);
                init_mobility(profile);
                for (const Cell cell : rules.board()) profile.placement[cell] = placement(side, profile, cell);
                values_[profile.kind] = profile.value.mg();
            }
        }
    }

    const std::vector<Profile<G>>& of(Side side) const { return profiles_[side]; }
    int value(Kind kind) const { return values_[kind]; }

private:
    // Through the usual values of the knight, bishop, rook and queen on 8x8.
    static int value_of_reach(int reach) {
        constexpr std::array<std::array<int, 2>, 6> known{
            {{0, 0}, {300, 140}, {525, 325}, {593, 340}, {810, 490}, {1403, 980}}};
        const int hundredths = reach * 100 / one_square;
        std::size_t above = 1;
        while (above + 1 < known.size() && known[above][0] < hundredths) ++above;
        const auto [low, high] = std::pair(known[above - 1], known[above]);
        return std::max(low[1] + (hundredths - low[0]) * (high[1] - low[1]) / (high[0] - low[0]), 80);
    }

    Profile<G> measure(Side side, Kind kind) const {
        const Piece& piece = variant_.pieces[kind];
        Profile<G> profile{.gait = &rules_.movement().gait(side, kind),
                           .kind = kind,
                           .pawn = piece.pawn && !piece.royal && piece.jumps.empty(),
                           .royal = piece.royal || uncrowned_kings_[kind]};
        // A piece that is confined is judged by the squares that it can get to.
        const Set allowed = G::set_of(piece.move_zone[side]) & rules_.board();
        int total = 0;
        for (const Cell cell : allowed) {
            const Set own_colour = Lines<G>::dark().has(cell) ? Lines<G>::dark() : ~Lines<G>::dark();
            profile.colour_bound = profile.colour_bound && (profile.gait->quiet->range(cell) - own_colour).none();
            const Set attacks = profile.gait->capture->range(cell);
            profile.is_weak = profile.is_weak && (!attacks.meets(own_colour) || (attacks - own_colour).none());
            const int captures = expected_reach(*profile.gait->capture, cell);
            const int moves =
                profile.gait->quiet == profile.gait->capture ? captures : expected_reach(*profile.gait->quiet, cell);
            // A man that takes by a rule threatens about as far as it moves.
            const bool takes_by_rule = variant_.traits.takes_elsewhere && attacks.none();
            total += profile.reach_at[cell] = takes_by_rule ? moves : (2 * captures + moves) / 3;
        }
        profile.reach = total / std::max(allowed.count(), 1);
        return profile;
    }

    void find_promotion(Side side, Profile<G>& profile) const {
        const Piece& piece = variant_.pieces[profile.kind];
        for (const Profile<G>& form : profiles_[side]) {
            if (!piece.promotions[side][form.kind]) continue;
            profile.promotion_gain =
                std::max(profile.promotion_gain, value_of_reach(form.reach) - value_of_reach(profile.reach));
        }
        const Set zone = profile.promotion_gain > 0 ? G::set_of(piece.promotion_zone.value_or(Zone{})[side]) : Set{};
        profile.moves_to_promote = moves_to(*profile.gait, zone & rules_.board());
    }

    void init_values(Profile<G>& profile, std::optional<double> stated) const {
        const Traits& traits = variant_.traits;
        const Piece& piece = variant_.pieces[profile.kind];
        const int force = value_of_reach(profile.reach);
        const int promise = std::min(profile.promotion_gain, 600);
        Tapered value =
            profile.pawn ? worths_.pawn + Tapered{promise / 24, promise / 14}
                         : Tapered{force, force + force / 16}.percent(worths_.officer_share) + untapered(promise / 6);
        // Where any man takes any other alike, only a crown makes one worth more.
        if (traits.takes_elsewhere && !has_captures(piece))
            value = untapered(piece.pawn || piece.jumps.empty() ? 100 : std::clamp(force, 140, 320));
        // Where captured men come back, a big piece is a big target and a small one can be dropped anywhere.
        if (traits.men_return && traits.hands)
            value = untapered(value.mg() < 100 ? value.mg() + 15
                                               : 100 + (value.mg() - 100) * worths_.returning_share / 100);
        if (piece.value) value = untapered(static_cast<int>(*piece.value * 100));
        if (!traits.material_is_good) value = Tapered{} - worths_.burden - value.percent(worths_.burden_share) / 8;
        if (piece.royal || !men_matter()) value = {};
        if (stated) value = untapered(static_cast<int>(std::lround(*stated * 100)));
        profile.value = value;
        profile.in_hand = traits.men_return ? value + untapered(worths_.in_hand) + value / 16 : value;
        profile.king_attack_weight = profile.pawn || profile.royal ? 0 : std::min(14 + force / 40, 40);
        profile.phase_weight = profile.pawn || profile.royal ? 0 : force;
    }

    bool is_confined(Kind kind) const {
        const Zone& zone = variant_.pieces[kind].move_zone;
        return (variant_.shape.squares() - (zone[Side::White] & zone[Side::Black])).any();
    }

    static bool has_captures(const Piece& piece) { return std::ranges::any_of(piece.routes, &Route::captures); }

    bool men_matter() const {
        return variant_.aims.most_men != Verdict::Draw || variant_.traits.takes_elsewhere ||
               std::ranges::any_of(variant_.pieces, has_captures);
    }

    // The first few moves count for most.
    void init_mobility(Profile<G>& profile) const {
        // Men that never take by moving are many or cheap, and their room means less for each.
        const Traits& traits = variant_.traits;
        const double scale = !has_captures(variant_.pieces[profile.kind]) && traits.takes_elsewhere ? 0.3 : 1;
        const Tapered worth = profile.phase_weight > 700 ? worths_.queen_mobility : worths_.mobility;
        const double usual = std::sqrt(0.8 * profile.reach / one_square + 0.5);
        for (int moves = 0; moves < G::cells; ++moves) {
            const double excess = (std::sqrt(moves + 0.5) - usual) * scale;
            profile.mobility[moves] = {static_cast<int>(excess * worth.mg()), static_cast<int>(excess * worth.eg())};
        }
    }

    Tapered placement(Side side, const Profile<G>& profile, Cell cell) const {
        const Shape& shape = variant_.shape;
        const Square own = side == Side::White ? G::square(cell) : shape.mirrored(G::square(cell));
        // On a hexagon each file lies half a cell higher than the one before.
        const int rank = shape.grid == Grid::Hexagon ? (2 * own.rank + own.file - shape.first_rank(0)) / 2 : own.rank;
        const int central_file = shape.wraps ? 33 : centrality(own.file, shape.width);
        const int central = (central_file + centrality(rank, shape.height)) / 2;
        const int advance = 100 * rank / std::max(shape.height - 1, 1);
        if (!variant_.traits.material_is_good || profile.reach == 0) return {};
        const Piece& piece = variant_.pieces[profile.kind];
        // A jumper's home rank guards against crowning; otherwise it gains by going up the middle.
        if (!piece.jumps.empty() && profile.promotion_gain > 0)
            return {(rank == 0 ? 12 : advance / 10) + central_file / 12, advance * advance / 250};
        if (!has_captures(piece) && (variant_.traits.takes_elsewhere || variant_.traits.walls))
            return untapered(central / 16);
        if (profile.royal) return royal_placement(side, profile, rank, central_file, central);

        // Short-range pieces depend most on where they stand.
        const int extra_reach =
            100 * (profile.reach_at[cell] - profile.reach) / std::max(profile.reach, 2 * one_square);
        if (profile.pawn) {
            const int claim = std::min(std::max(advance - 15, 0), 32) * std::max(central_file - 33, 0) / 85;
            const bool promotes = profile.promotion_gain > 0;
            return Tapered{claim, advance / 10}.percent(worths_.pawn_placement_share) +
                   (promotes ? Tapered{extra_reach / 6, 0} : untapered(extra_reach * 2 / 3));
        }
        const bool is_minor = profile.phase_weight < 420 && !is_confined(profile.kind);
        const Tapered development = !is_minor ? Tapered{}
                                    : rank == 0
                                        ? Tapered{} - worths_.undeveloped
                                        : untapered(std::min(advance, 65) / 5).percent(worths_.development_share);
        return untapered(extra_reach / 4).percent(worths_.reach_share) + development +
               (profile.phase_weight < 700 && !is_minor ? Tapered{central_file / 10, advance / 10} : Tapered{});
    }

    // Early a king hides at home, away from the centre; late it comes out, if it is free to.
    Tapered royal_placement(Side side, const Profile<G>& profile, int rank, int central_file, int central) const {
        const bool races = std::ranges::any_of(variant_.aims.goals,
                                               [&](const Aims::Goal& goal) { return goal.kinds[side][profile.kind]; });
        if (is_confined(profile.kind)) return Tapered{-30, -12} * std::min(rank, 3) + untapered(central_file / 4);
        const int exposure = (races ? 12 : 26) * std::min(rank, 4) + std::abs(central_file - 33) * 2 / 5;
        return Tapered{-exposure, central * 3 / 5}.percent(worths_.king_placement_share);
    }

    const Rules<G>& rules_;
    const Worths& worths_;
    const Variant& variant_;
    KindSet uncrowned_kings_;
    BySide<std::vector<Profile<G>>> profiles_;
    std::array<int, max_kinds> values_{};
};

}  // namespace boardwright::classic
