#include "core/diagnosis/mobility.hpp"

#include "core/game_state.hpp"

namespace boardwright {

Region squares_with_a_move(const Game& game, Man man) {
    return visit_geometry<Region>(game, [&]<class G>(const GameOn<G>& state) {
        const Gait<G>& gait = state.rules().movement().gait(man.side(), man.kind());
        typename G::Set cells{};
        for (const Cell cell : state.rules().board()) {
            if ((gait.quiet->range(cell) | gait.capture->range(cell)).any()) cells |= G::Set::of(cell);
        }
        return G::region_of(cells);
    });
}

}  // namespace boardwright
