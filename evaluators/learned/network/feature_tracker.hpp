#pragma once

#include "core/rules/rules.hpp"
#include "evaluators/learned/network/inputs.hpp"

namespace boardwright::learned {

// Tells which features have come and gone since the position that it saw last. In a search that is nearly the same
// one, so neither the search nor the rules need to tell it of moves, and nothing is done for nodes without a score.
template <class G>
class FeatureTracker {
public:
    using Set = typename G::Set;

    FeatureTracker(const Rules<G>& rules, const Architecture& architecture)
        : kinds_(architecture.kinds()),
          squares_(architecture.squares()),
          has_hands_(rules.traits().hands),
          has_walls_(rules.traits().walls),
          aims_(rules.variant().aims) {
        for (const Cell cell : rules.board()) numbers_[cell] = architecture.number_of(G::square(cell));
        for (int plane = 0; plane < architecture.planes(); ++plane) {
            for (const Side side : both_sides) firsts_[slot_of(side, plane)] = architecture.index_of({side, plane});
        }
    }

    // Then every feature of the next position counts as added.
    void forget() {
        occupied_ = white_ = walls_ = {};
        passed_ = {};
        std::fill_n(men_.begin(), kinds_, Set{});
        std::fill_n(reserves_.begin(), 2 * (kinds_ + 1), 0);
    }

    void track(const Position<G>& position, const BySide<Set>& passed, Inputs& inputs) {
        inputs.added.clear();
        inputs.removed.clear();
        track_men(position, inputs);
        if (passed != passed_) {
            for (const Side side : both_sides) track_cells(slot_of(side, kinds_), passed_[side], passed[side], inputs);
        }
        if (has_walls_) track_cells(slot_of(Side::White, kinds_ + 1), walls_, position.walls(), inputs);
        if (has_hands_ || aims_.checks > 0) track_reserves(position, inputs);
    }

private:
    // For a kind it is Man::index().
    static int slot_of(Side side, int plane) { return 2 * plane + static_cast<int>(side); }

    void track_men(const Position<G>& position, Inputs& inputs) {
        Set changed = white_ ^ position.men(Side::White);
        white_ = position.men(Side::White);
        for (int kind = 0; kind < kinds_; ++kind) {
            changed |= men_[kind] ^ position.men(static_cast<Kind>(kind));
            men_[kind] = position.men(static_cast<Kind>(kind));
        }
        for (const Cell cell : changed& occupied_) inputs.removed.add(features_[cell]);
        occupied_ = position.men();
        for (const Cell cell : changed& occupied_) {
            features_[cell] = firsts_[position.at(cell).index()] + numbers_[cell];
            inputs.added.add(features_[cell]);
        }
    }

    void track_cells(int slot, Set& known, Set now, Inputs& inputs) const {
        for (const Cell cell : known - now) inputs.removed.add(firsts_[slot] + numbers_[cell]);
        for (const Cell cell : now - known) inputs.added.add(firsts_[slot] + numbers_[cell]);
        known = now;
    }

    void track_reserves(const Position<G>& position, Inputs& inputs) {
        const auto track_count = [&](int slot, int count) {
            int& known = reserves_[slot];
            const int first = firsts_[slot] + squares_;
            for (count = std::clamp(count, 0, reserve_places); known < count;) inputs.added.add(first + known++);
            while (known > count) inputs.removed.add(first + --known);
        };
        for (const Side side : both_sides) {
            for (int kind = 0; kind < kinds_ && has_hands_; ++kind) {
                if (const int count = position.in_hand(side, kind); count != reserves_[slot_of(side, kind)])
                    track_count(slot_of(side, kind), count);
            }
            // They are counted back from the last, which means the same however many win.
            if (aims_.checks_to_win[side] > 0)
                track_count(slot_of(side, kinds_),
                            reserve_places - position.slot(aims_.checks_slot + static_cast<int>(side)));
        }
    }

    int kinds_;
    int squares_;
    bool has_hands_;
    bool has_walls_;
    const Aims& aims_;
    std::array<std::uint16_t, G::cells> numbers_{};
    // By slot_of(): the feature of the first square.
    std::array<std::uint16_t, 2 * (max_kinds + 2)> firsts_{};

    // The position that it saw last.
    Set occupied_{};
    Set white_{};
    Set walls_{};
    BySide<Set> passed_{};
    std::array<Set, max_kinds> men_{};
    std::array<std::uint16_t, G::cells> features_{};
    std::array<int, 2 * (max_kinds + 1)> reserves_{};
};

}  // namespace boardwright::learned
