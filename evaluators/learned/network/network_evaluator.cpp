#include "evaluators/learned/network/network_evaluator.hpp"

#include <numeric>

namespace boardwright::learned {

template <class G>
NetworkEvaluator<G>::NetworkEvaluator(const Rules<G>& rules, SharedWeights weights)
    : rules_(rules),
      weights_(std::move(weights)),
      architecture_(weights_->network()->architecture),
      reader_(rules, architecture_),
      inputs_(architecture_),
      accumulator_(*weights_->network()),
      only_mate_wins_(rules.traits().judges_material && rules.traits().material_is_good && !rules.traits().other_wins &&
                      rules.variant().aims.checks == 0) {}

template <class G>
int NetworkEvaluator<G>::score(const Position<G>& position) {
    const Terms terms = evaluate(position);
    return terms[0] + terms[1] + terms[2] + terms[3];
}

template <class G>
Evaluation NetworkEvaluator<G>::explain(const Position<G>& position) {
    Evaluation evaluation{.score = static_cast<double>(score(position)), .pawn = 100};
    constexpr std::array names{"placement", "counts", "network", "finishing"};
    for (const int value : evaluate(position))
        evaluation.terms.push_back({names[evaluation.terms.size()], 1.0 * value});
    return evaluation;
}

template <class G>
double NetworkEvaluator<G>::weighted_score(const Position<G>& position, std::span<const double> weights) {
    const Terms terms = evaluate(position);
    return std::inner_product(terms.begin(), terms.end(), weights.begin(), 0.0);
}

template <class G>
[[gnu::always_inline]] inline auto NetworkEvaluator<G>::evaluate(const Position<G>& position) -> Terms {
    for (const Side side : both_sides) {
        if (!only_mate_wins_ || position.men(~side).several()) continue;
        if (const std::optional<int> score = finishing_score(position, side)) return {0, 0, 0, *score * sign_of(side)};
    }
    reader_.read_counts(position, inputs_);
    const bool starts_anew = !accumulator_.fits(inputs_.wings);
    if (starts_anew) accumulator_.clear(inputs_.wings);
    reader_.read_features(position, starts_anew, inputs_);
    const Accumulator::Output output = accumulator_.advance(inputs_);

    const std::int64_t scale = weights_->eval_scale * sign_of(position.turn());
    const auto in_points = [&](int part) { return static_cast<int>(part * scale / Accumulator::Output::one); };
    return {in_points(output.placement), in_points(output.counts), in_points(output.hidden), 0};
}

// Results cannot teach the way to mate a bare king, since all ways win. It is driven to the edge, and followed.
template <class G>
std::optional<int> NetworkEvaluator<G>::finishing_score(const Position<G>& position, Side winner) const {
    // More than any one minor piece.
    constexpr int least_force = 420;
    // Taking the last man must not look like a loss.
    constexpr int head_start = 500;
    const typename G::Set bare_king = rules_.royals(position, ~winner);
    const typename G::Set own_king = rules_.royals(position, winner);
    if (bare_king.none() || own_king.none()) return std::nullopt;
    int material = 0;
    int force = 0;
    for (const Cell cell : position.men(winner)) {
        const PieceRole& piece = architecture_.pieces[position.at(cell).kind()];
        const int rank = G::square(cell).rank;
        const int advance = winner == Side::White ? rank : architecture_.height - 1 - rank;
        material += piece.value + (piece.role == PieceRole::Pawn ? 8 * advance : 0);
        force += piece.role == PieceRole::Officer ? piece.value : 0;
    }
    if (force < least_force || !rules_.has_winning_material(position, winner)) return std::nullopt;
    const Square hunted = G::square(bare_king.lowest());
    const Square hunter = G::square(own_king.lowest());
    const int off_centre =
        std::abs(2 * hunted.file + 1 - architecture_.width) + std::abs(2 * hunted.rank + 1 - architecture_.height);
    const int apart = std::abs(hunted.file - hunter.file) + std::abs(hunted.rank - hunter.rank);
    return head_start + 2 * material + 10 * off_centre - 8 * apart;
}

BOARDWRIGHT_INSTANTIATE(NetworkEvaluator);

}  // namespace boardwright::learned
