#pragma once

#include <algorithm>
#include <vector>

#include "core/variant.hpp"

namespace boardwright::classic {

// How one kind of piece stands in the setups.
struct StartingMen {
    // The most that one side has.
    int most = 0;
    Zone squares{};
};

// By kind. It is all that the classic evaluator takes from the setups.
using Census = std::vector<StartingMen>;

inline Census census_of(const Variant& variant) {
    Census census;
    for (const Piece& piece : variant.pieces) census.push_back({piece.most_at_start, piece.start_squares});
    return census;
}

// In a game without a royal piece: a lone man of short steps who must not be lost, and so needs a king's care.
inline KindSet uncrowned_kings(const Variant& variant, const Census& census) {
    const auto is_short = [](const Route& route) { return route.legs.size() == 1 && route.legs.front().range == 1; };
    KindSet kings;
    for (const Aims::Stock& stock : variant.aims.stocks) {
        const KindSet kinds = stock.kinds[Side::White] | stock.kinds[Side::Black];
        if (kinds.count() != 1 || stock.left > 0 || stock.result != Verdict::Loss) continue;
        for (int kind = 0; kind < variant.kind_count(); ++kind) {
            if (kinds[kind] && census[kind].most == 1 && std::ranges::all_of(variant.pieces[kind].routes, is_short))
                kings.set(kind);
        }
    }
    return kings.count() == 1 && variant.kinds_where(&Piece::royal).none() ? kings : KindSet();
}

}  // namespace boardwright::classic
