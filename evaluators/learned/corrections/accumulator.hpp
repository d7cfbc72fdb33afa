#pragma once

#include "evaluators/learned/corrections/corrections.hpp"
#include "evaluators/learned/corrections/count_features.hpp"

namespace boardwright::learned::corrections {

using classic::Tapered;

inline Tapered tapered_of(Corrections::Pair pair) {
    return {pair[0], pair[1]};
}

// The sums over a position's features. They are carried over from the position that was judged last, which in a search
// is nearly the same, so neither the search nor the rules need to tell it of moves.
template <class G>
class Accumulator {
public:
    using Set = typename G::Set;

    // `weights` must outlive it.
    Accumulator(const Rules<G>& rules, const Corrections& weights)
        : layout_(weights.layout), rows_(weights.rows), has_hands_(rules.traits().hands) {
        for (int index = 0; index < layout_.feature_count(); ++index) {
            const Feature feature = layout_.feature_at(index);
            effects_.push_back({tapered_of(weights.linear[layout_.psqt(feature)]) * sign_of(feature.side),
                                {{layout_.row_of(Side::White, feature), layout_.row_of(Side::Black, feature)}}});
        }
        for (const Cell cell : rules.board()) {
            square_of_[cell] = layout_.index_of(G::square(cell));
            spread_of_[cell] = layout_.spread(G::square(cell));
        }
        for (int plane = 0; plane < layout_.planes(); ++plane) {
            for (const Side side : both_sides) {
                groups_[group_of(side, plane)] = {
                    layout_.index_of(Feature{side, plane}),
                    static_cast<int>(std::ssize(king_relatives_[Side::White])) + layout_.index_of(Offset{})};
                for (const Side king : both_sides) add_king_relatives(weights, side, plane, king);
            }
        }
        for (const Side view : both_sides) {
            if (weights.has_network()) sums_[view] = rows_[layout_.bias_row(view)];
        }
    }

    void update(const EvalInfo<G>& info) {
        const Position<G>& position = info.position;
        update_men(position);
        for (const Side side : both_sides) {
            const Set passed = info.pawns.passed & info.pawns.pawns[side];
            if (passed != passed_[side]) update_passed(side, passed);
            if (has_hands_) update_hand(position, side);
        }
        for (const Side side : both_sides) {
            const auto& army = info.sides[side];
            if (const Cell king = army.king_ring.any() ? army.king : no_king; king != kings_[side])
                move_king(side, king);
        }
    }

    // White's less Black's.
    Tapered psqt() const { return psqt_; }
    Tapered king_relatives() const { return around_[Side::White] + around_[Side::Black]; }
    const HiddenLayer& sums(Side view) const { return sums_[view]; }

private:
    static constexpr Cell no_king = -1;

    struct Effect {
        Tapered psqt;
        BySide<int> rows;
    };

    // Where the tables of one side's plane start.
    struct Group {
        int first_feature = 0;
        int no_offset = 0;
    };

    // For a kind it is Man::index().
    static int group_of(Side side, int plane) { return 2 * plane + static_cast<int>(side); }

    void add_king_relatives(const Corrections& weights, Side side, int plane, Side king) {
        for (int index = 0; index < layout_.offsets(); ++index) {
            const int place = layout_.king_relative(side, plane, king, layout_.offset_at(index));
            king_relatives_[king].push_back(tapered_of(weights.linear[place]) * sign_of(side));
        }
    }

    template <int Sign>
    [[gnu::always_inline]] void apply(int feature) {
        const Effect& effect = effects_[feature];
        psqt_ += effect.psqt * Sign;
        if (rows_.empty()) return;
        for (const Side view : both_sides) {
            const HiddenLayer row = rows_[effect.rows[view]];
            for (int unit = 0; unit < hidden_size; ++unit)
                sums_[view][unit] = static_cast<std::int16_t>(sums_[view][unit] + Sign * row[unit]);
        }
    }

    template <int Sign>
    [[gnu::always_inline]] void apply(int group, Cell cell) {
        apply<Sign>(groups_[group].first_feature + square_of_[cell]);
        for (const Side king : both_sides) {
            if (kings_[king] != no_king) around_[king] += king_relative(king, group, cell) * Sign;
        }
    }

    Tapered king_relative(Side king, int group, Cell cell) const {
        return king_relatives_[king][groups_[group].no_offset + spread_of_[cell] - spread_of_[kings_[king]]];
    }

    void update_men(const Position<G>& position) {
        Set changed = white_ ^ position.men(Side::White);
        white_ = position.men(Side::White);
        for (int kind = 0; kind < layout_.kinds; ++kind) {
            const Set men = position.men(static_cast<Kind>(kind));
            changed |= kinds_[kind] ^ men;
            kinds_[kind] = men;
        }
        for (const Cell cell : changed& occupied_) apply<-1>(board_[cell].index(), cell);
        occupied_ = position.men();
        for (const Cell cell : changed& occupied_) {
            board_[cell] = position.at(cell);
            apply<1>(board_[cell].index(), cell);
        }
    }

    void update_passed(Side side, Set passed) {
        const int group = group_of(side, layout_.passed_pawns());
        for (const Cell cell : passed_[side] - passed) apply<-1>(group, cell);
        for (const Cell cell : passed - passed_[side]) apply<1>(group, cell);
        passed_[side] = passed;
    }

    void update_hand(const Position<G>& position, Side side) {
        for (int kind = 0; kind < layout_.kinds; ++kind) {
            const int count = std::min(position.in_hand(side, kind), hand_steps);
            int& known = hands_[side][kind];
            if (known == count) continue;
            for (; known > count; --known) apply<-1>(layout_.index_of(Feature{side, kind, {}, known}));
            for (; known < count; ++known) apply<1>(layout_.index_of(Feature{side, kind, {}, known + 1}));
        }
    }

    void move_king(Side king, Cell to) {
        kings_[king] = to;
        Tapered sum;
        if (to != no_king) {
            for (const Cell cell : occupied_) sum += king_relative(king, board_[cell].index(), cell);
            for (const Side side : both_sides) {
                for (const Cell cell : passed_[side])
                    sum += king_relative(king, group_of(side, layout_.passed_pawns()), cell);
            }
        }
        around_[king] = sum;
    }

    BySide<HiddenLayer> sums_{};
    Tapered psqt_;
    BySide<Tapered> around_{};

    // The position that the sums are of.
    Set occupied_{};
    Set white_{};
    BySide<Set> passed_{};
    BySide<Cell> kings_{{no_king, no_king}};
    std::array<Set, max_kinds> kinds_{};
    std::array<Man, G::cells> board_{};
    BySide<std::array<int, max_kinds>> hands_{};

    Layout layout_;
    std::span<const HiddenLayer> rows_;
    bool has_hands_;
    std::vector<Effect> effects_;
    BySide<std::vector<Tapered>> king_relatives_;
    std::array<Group, 2 * (max_kinds + 1)> groups_{};
    std::array<std::int16_t, G::cells> square_of_{};
    std::array<std::int16_t, G::cells> spread_of_{};
};

}  // namespace boardwright::learned::corrections
