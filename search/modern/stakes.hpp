#pragma once

#include <vector>

#include "core/rules/rules.hpp"
#include "core/rules/stock.hpp"

namespace boardwright::modern {

// What the game itself hangs on, besides mate: the last men of a kind that must not die out, and checks that are
// counted.
template <class G>
class Stakes {
public:
    using Set = typename G::Set;

    static constexpr int priceless = 10'000;

    explicit Stakes(const Rules<G>& rules) : rules_(rules), aims_(rules.variant().aims) {
        // Where a turn goes on, or a capture does more than it shows, an attack says little.
        if (rules.traits().steps || rules.traits().side_effects) return;
        for (const Side side : both_sides) {
            for (const Stock& stock : stocks_of(rules.variant(), side)) {
                if (stock.result == Verdict::Loss) stocks_.push_back(stock);
            }
        }
    }

    bool has_vital_men() const { return !stocks_.empty(); }
    bool counts_checks() const { return aims_.checks > 0; }

    // Those of both sides whose loss would lose the game.
    Set vital_men(const Position<G>& position) const {
        Set vital{};
        for (const Stock& stock : stocks_) vital |= stock.vital_men(position);
        return vital;
    }

    // That is as good as a check.
    [[gnu::noinline]] bool is_vital_man_attacked(const Position<G>& position) const {
        for (const Cell cell : vital_men(position) & position.men(position.turn())) {
            if (rules_.attackers(position, {cell, position.at(cell), position.occupied()}).any()) return true;
        }
        return false;
    }

    // To the side to move.
    int worth_of_a_check(const Position<G>& position) const {
        if (aims_.checks_to_win[position.turn()] == 0) return 0;
        const int left = position.slot(aims_.checks_slot + static_cast<int>(position.turn()));
        return left <= 1 ? priceless : 2000 / (left * left);
    }

private:
    const Rules<G>& rules_;
    const Aims& aims_;
    std::vector<Stock> stocks_;
};

}  // namespace boardwright::modern
