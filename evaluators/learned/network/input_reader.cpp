#include "evaluators/learned/network/input_reader.hpp"

namespace boardwright::learned {

template <class G>
InputReader<G>::InputReader(const Rules<G>& rules, const Architecture& architecture)
    : architecture_(architecture), armies_(rules, architecture), features_(rules, architecture) {
    if (architecture.counts_aims) aims_.emplace(rules);
    for (int men = 0; men <= G::cells; ++men)
        phases_[men] = std::min(men * Inputs::full_phase / architecture.full_board, Inputs::full_phase);
}

template <class G>
void InputReader<G>::read_counts(const Position<G>& position, Inputs& inputs) {
    inputs.turn = position.turn();
    inputs.phase = phases_[position.men().count()];
    armies_.survey(position);
    inputs.wings = {{wing_of(Side::White), wing_of(Side::Black)}};

    BySide<std::int16_t*> counts{};
    counts[position.turn()] = inputs.counts.data();
    counts[~position.turn()] = &inputs.counts[architecture_.counts_a_side()];
    armies_.template count<Side::White>(position, counts[Side::White]);
    armies_.template count<Side::Black>(position, counts[Side::Black]);
    if (!aims_) return;
    for (std::int16_t*& first : counts.values) {
        first += architecture_.first_aim_count();
        std::fill_n(first, AimCounts, 0);
    }
    aims_->count(position, counts);
}

template <class G>
void InputReader<G>::read_features(const Position<G>& position, bool wants_all, Inputs& inputs) {
    if (wants_all) features_.forget();
    features_.track(position, armies_.passed_pawns(), inputs);
}

template <class G>
Wing InputReader<G>::wing_of(Side side) const {
    if (!architecture_.symmetry.mirror || armies_.king(side).none()) return Wing::Neither;
    const int from_middle = 2 * G::square(armies_.king(side).lowest()).file + 1 - architecture_.width;
    return from_middle < 0 ? Wing::Left : from_middle > 0 ? Wing::Right : Wing::Neither;
}

BOARDWRIGHT_INSTANTIATE(InputReader);

}  // namespace boardwright::learned
