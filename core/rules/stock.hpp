#pragma once

#include <vector>

#include "core/position.hpp"
#include "core/variant.hpp"

namespace boardwright {

// One side's part of an Aims::Stock, in the form that is quick to count.
struct Stock {
    Side side;
    std::vector<Kind> kinds;
    int left;
    Verdict result;

    // How many more men must go for the result to come about.
    template <class G>
    int men_to_go(const Position<G>& position) const {
        int men = 0;
        for (const Kind kind : kinds) men += position.men(side, kind).count() + position.in_hand(side, kind);
        return men - left;
    }

    // Those on the board whose loss would lose the game.
    template <class G>
    typename G::Set vital_men(const Position<G>& position) const {
        typename G::Set men{};
        for (const Kind kind : kinds) men |= position.men(side, kind);
        return men.only_if(result == Verdict::Loss && men_to_go(position) == 1);
    }
};

inline std::vector<Stock> stocks_of(const Variant& variant, Side side) {
    std::vector<Stock> stocks;
    for (const Aims::Stock& aim : variant.aims.stocks) {
        Stock stock{side, {}, aim.left, aim.result};
        for (int kind = 0; kind < variant.kind_count(); ++kind) {
            if (aim.kinds[side][kind]) stock.kinds.push_back(kind);
        }
        if (!stock.kinds.empty()) stocks.push_back(std::move(stock));
    }
    return stocks;
}

}  // namespace boardwright
