#pragma once

#include <bit>

#include "core/rules/rules.hpp"
#include "evaluators/learned/network/architecture.hpp"

namespace boardwright::learned {

// Counts what each side's men attack and how they stand: ArmyCount and GroupCount. A network could learn all this from
// the squares alone, but only from a hundred times the games. What each count means is part of the file format.
template <class G>
class ArmyCounter {
public:
    using Set = typename G::Set;

    ArmyCounter(const Rules<G>& rules, const Architecture& architecture)
        : rules_(rules), board_(rules.board()), groups_(architecture.groups) {
        const Variant& variant = rules.variant();
        for (int kind = 0; kind < architecture.kinds(); ++kind) {
            const PieceRole& piece = architecture.pieces[kind];
            if (piece.role == PieceRole::Pawn) pawn_kinds_.push_back(kind);
            if (piece.role == PieceRole::King) king_kinds_.push_back(kind);
            for (const Side side : both_sides) {
                if (variant.pieces[kind].in_army[side])
                    members_[side].push_back({&rules.movement().later_gait(side, kind), piece.group,
                                              piece.role == PieceRole::Officer && rules.traits().material_is_good});
            }
        }
        for (const Side side : both_sides) {
            far_half_[side] =
                G::set_of(variant.shape.own_ranks(architecture.height / 2, architecture.height - 1)[side]);
            for (Cell cell = 0; cell < G::cells; ++cell) {
                const int rank = side == Side::White ? G::square(cell).rank : G::height - 1 - G::square(cell).rank;
                for (int step = 0; step < fill_steps; ++step)
                    beyond_[side][step] |= Set::of(cell).only_if(rank >= 1 << step);
            }
        }
    }

    // Takes in a position, which the other methods then tell of.
    void survey(const Position<G>& position) {
        survey_pawns(position);
        survey_attacks<Side::White>(position);
        survey_attacks<Side::Black>(position);
    }
    const BySide<Set>& passed_pawns() const { return passed_; }
    // One cell, or none.
    Set king(Side side) const { return armies_[side].king; }

    template <Side Own>
    void count(const Position<G>& position, std::int16_t* counts) const {
        count_army<Own>(position, counts);
        count_groups<Own>(position, counts + ArmyCounts);
    }

private:
    static constexpr int fill_steps = std::bit_width(static_cast<unsigned>(std::max(G::height - 1, 1)));

    struct Member {
        const Gait<G>* gait;
        int group;
        bool gives_checks;
    };

    struct Group {
        Set men;
        Set attacks;
        // With the moves that cannot capture.
        Set reach;
    };

    struct Army {
        std::array<Group, max_groups> groups;
        Set attacks;
        Set attacked_by2;
        Set king;
        Set king_ring;
    };

    struct Pawns {
        Set men;
        Set files;
        // ArmyCount's, which only a pawn's move changes.
        int phalanxes;
        int isolated;
        int doubled;
    };

    static std::int16_t size_of(Set cells) {
        return static_cast<std::int16_t>(G::cells > max_count ? std::min(cells.count(), max_count) : cells.count());
    }
    Set ahead(Side side, Set cells, int step = 0) const {
        return cells.shifted(sign_of(side) * (G::width << step)) & beyond_[side][step];
    }
    // All the cells in front of these.
    Set front_of(Side side, Set cells) const {
        Set front = ahead(side, cells);
        for (int step = 0; step < fill_steps; ++step) front |= ahead(side, front, step);
        return front;
    }
    static Set right_of(Set cells) { return (cells - Lines<G>::file(G::width - 1)).shifted(1); }
    static Set beside(Set cells) { return right_of(cells) | (cells - Lines<G>::file(0)).shifted(-1); }
    static Set men_of(const Position<G>& position, const std::vector<Kind>& kinds) {
        Set men{};
        for (const Kind kind : kinds) men |= position.men(kind);
        return men;
    }
    // The one that has come furthest from this side's end of the board.
    static Cell foremost(Side side, Set cells) { return side == Side::White ? cells.highest() : cells.lowest(); }

    void survey_pawns(const Position<G>& position) {
        const Set all = men_of(position, pawn_kinds_);
        const BySide<Set> men{{all & position.men(Side::White), all & position.men(Side::Black)}};
        if (men[Side::White] == pawns_[Side::White].men && men[Side::Black] == pawns_[Side::Black].men) return;
        const BySide<Set> fronts{{front_of(Side::White, men[Side::White]), front_of(Side::Black, men[Side::Black])}};
        for (const Side side : both_sides) {
            const Set rear = front_of(~side, men[side]);
            const Set files = men[side] | fronts[side] | rear;
            pawns_[side] = {men[side], files, size_of(men[side] & right_of(men[side])),
                            size_of(men[side] - beside(files)), size_of(men[side] & rear)};
            passed_[side] = men[side] - (fronts[~side] | beside(fronts[~side]) | rear);
        }
    }

    template <Side Own>
    void survey_attacks(const Position<G>& position) {
        Army& army = armies_[Own];
        const Set occupied = position.occupied();
        Set all{};
        Set twice{};
        for (int group = 0; group < groups_; ++group) army.groups[group] = {};
        for (const Member& member : members_[Own]) {
            const Gait<G>& gait = *member.gait;
            const Set men = position.men(Own, gait.kind);
            Set attacks{};
            Set moves{};
            const auto add = [&](Set more) __attribute__((always_inline)) {
                twice |= (all | attacks) & more;
                attacks |= more;
            };
            for (const auto& stride : gait.strides) {
                const Set landings = men.shifted(stride.length);
                add(landings & stride.capture_targets);
                moves |= (landings & stride.quiet_targets) -
                         occupied.shifted(stride.after_gate).only_if(stride.after_gate != 0);
            }
            for (const Cell cell : men.only_if(gait.strides.empty())) {
                add(gait.capture->from(cell, occupied));
                if (gait.quiet != gait.capture) moves |= gait.quiet->from(cell, occupied);
            }
            all |= attacks;
            Group& group = army.groups[member.group];
            group.men |= men;
            group.attacks |= attacks;
            group.reach |= gait.quiet == gait.capture ? attacks : (moves - occupied) | (attacks & occupied);
        }
        army.attacks = all;
        army.attacked_by2 = twice;
        // Of several kings the rearmost is guarded.
        const Set kings = men_of(position, king_kinds_) & position.men(Own);
        army.king = army.king_ring = {};
        if (kings.none()) return;
        army.king = Set::of(foremost(~Own, kings));
        army.king_ring = (Lines<G>::around(foremost(~Own, kings)) & board_) | army.king;
    }

    // From a king to the cell in front of a side's best passed pawn.
    std::int16_t steps_to_passer(Set king, Side side) const {
        if (king.none() || passed_[side].none()) return 0;
        const Square from = G::square(king.lowest());
        const Square to = G::square(foremost(side, passed_[side])) + Offset{0, sign_of(side)};
        return static_cast<std::int16_t>(std::max(std::abs(from.file - to.file), std::abs(from.rank - to.rank)));
    }

    template <Side Own>
    void count_army(const Position<G>& position, std::int16_t* counts) const {
        const Army& own = armies_[Own];
        const Army& enemy = armies_[~Own];
        const Pawns& pawns = pawns_[Own];
        const Set besieged = own.attacks & enemy.king_ring;
        counts[Space] = size_of((own.attacks & far_half_[Own]) - enemy.attacks);
        counts[RingAttacks] = size_of(besieged);
        counts[WeakRingAttacks] = size_of(besieged - enemy.attacked_by2);
        counts[DoubleRingAttacks] = size_of((besieged & own.attacked_by2) - enemy.attacked_by2);
        counts[Guards] = size_of(own.king_ring & position.men(Own));
        counts[Shelter] = size_of(ahead(Own, own.king_ring) & pawns.men);
        counts[BlockedPawns] = size_of(ahead(Own, pawns.men) & position.occupied());
        counts[Phalanxes] = pawns.phalanxes;
        counts[DefendedPawns] = size_of(pawns.men & own.groups[0].attacks);
        counts[IsolatedPawns] = pawns.isolated;
        counts[DoubledPawns] = pawns.doubled;
        counts[FreePassers] =
            size_of((ahead(Own, passed_[Own]) & far_half_[Own]) - position.occupied() - enemy.attacks);
        counts[StepsToOwnPasser] = steps_to_passer(own.king, Own);
        counts[StepsToEnemyPasser] = steps_to_passer(own.king, ~Own);
        counts[Overloads] = size_of((own.attacked_by2 & position.men(~Own)) - enemy.attacked_by2);
        // The rules tell only the side to move.
        const bool is_told = rules_.traits().takes_elsewhere && position.turn() == Own;
        counts[CapturingCells] =
            is_told ? size_of((rules_.capturing_cells(position) & board_) - position.occupied()) : 0;
    }

    template <Side Own>
    void count_groups(const Position<G>& position, std::int16_t* counts) const {
        const Army& own = armies_[Own];
        const Army& enemy = armies_[~Own];
        Set lesser_attacks{};
        for (int index = 0; index < groups_; ++index) {
            const Group& group = own.groups[index];
            std::int16_t* of_group = counts + index * GroupCounts;
            of_group[Men] = size_of(group.men);
            of_group[Mobility] = size_of(group.reach - position.men(Own) - lesser_attacks);
            of_group[KingPressure] = size_of(group.attacks & enemy.king_ring);
            of_group[Hanging] = size_of((group.men & enemy.attacks) - own.attacks);
            of_group[Harried] = size_of(group.men & lesser_attacks);
            of_group[SafeChecks] = 0;
            of_group[OnOpenFiles] = size_of(group.men - pawns_[Own].files);
            of_group[Targets] = size_of(group.attacks & position.men(~Own));
            lesser_attacks |= enemy.groups[index].attacks;
        }
        if (enemy.king.any()) count_checks<Own>(position, counts);
    }

    // The kinds that can give check, by a move or a drop, from a cell where they would not be taken.
    template <Side Own>
    void count_checks(const Position<G>& position, std::int16_t* counts) const {
        const Army& own = armies_[Own];
        const Army& enemy = armies_[~Own];
        const Cell king = enemy.king.lowest();
        const Set left_to_king = enemy.king_ring - enemy.attacked_by2;
        const Set safe = (~enemy.attacks | (left_to_king & own.attacked_by2)) - position.men(Own);
        const Set drops = ((~enemy.attacks | (left_to_king & own.attacks)) & board_) - position.occupied();
        const bool has_hands = rules_.traits().hands;
        for (const auto& [gait, group, gives_checks] : members_[Own]) {
            if (!gives_checks) continue;
            const Set cells = (own.groups[group].reach & safe).only_if(position.men(Own, gait->kind).any()) |
                              drops.only_if(has_hands && position.in_hand(Own, gait->kind) > 0);
            counts[group * GroupCounts + SafeChecks] +=
                gait->threat->sources_among(cells, king, position.occupied()).any() ? 1 : 0;
        }
    }

    const Rules<G>& rules_;
    Set board_;
    int groups_;
    std::vector<Kind> pawn_kinds_;
    std::vector<Kind> king_kinds_;
    BySide<std::vector<Member>> members_;
    BySide<Set> far_half_{};
    // The cells that are at least 1, 2, 4... ranks from a side's end of the geometry.
    BySide<std::array<Set, fill_steps>> beyond_{};

    BySide<Army> armies_{};
    BySide<Pawns> pawns_{};
    BySide<Set> passed_{};
};

}  // namespace boardwright::learned
