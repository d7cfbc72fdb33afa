#pragma once

#include "evaluators/chains.hpp"
#include "evaluators/classic/board_metrics.hpp"

namespace boardwright::classic {

// How near a side is to joining its edges, or to uniting its men.
template <class G>
class Connections {
public:
    Connections(const Rules<G>& rules, const Aims::Connection& aim) : chains_(rules, aim) {
        const Shape& shape = rules.variant().shape;
        for (const Cell cell : rules.board()) {
            const Square square = G::square(cell);
            centrality_[cell] = centrality(square.file, shape.width) + centrality(square.rank, shape.height);
        }
    }

    int score(const Position<G>& position, Side side) const {
        const typename G::Set own = position.men(side);
        int central = 0;
        for (const Cell cell : own) central += centrality_[cell];
        if (chains_.edge_count() > 0)
            return central / 25 - 100 * chains_.distance(position, side) / chains_.edge_count();
        if (own.none()) return 0;
        return 2 * central / own.count() - 60 * Chains<G>::spread(own) / own.count() - 30 * chains_.groups(own);
    }

private:
    Chains<G> chains_;
    CellTable<G> centrality_{};
};

}  // namespace boardwright::classic
