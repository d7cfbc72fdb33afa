#include "evaluators/learned/corrections/corrected_classic.hpp"

#include <numeric>

#include "evaluators/learned/corrections/accumulator.hpp"
#include "evaluators/learned/corrections/base_evaluator.hpp"

namespace boardwright::learned::corrections {
namespace {

int screlu_dot(const HiddenLayer& sums, const HiddenLayer& weights) {
    int total = 0;
    for (int unit = 0; unit < hidden_size; ++unit) {
        const auto clipped = static_cast<std::uint16_t>(std::clamp<std::int16_t>(sums[unit], 0, activation_scale));
        const auto square = static_cast<std::uint16_t>(clipped * clipped);
        total += static_cast<std::int16_t>(square / 4) * weights[unit];
    }
    return total;
}

template <class G>
class CorrectedClassic final : public Evaluator<G> {
public:
    CorrectedClassic(const Rules<G>& rules, std::shared_ptr<const Corrections> weights)
        : weights_(std::move(weights)),
          base_(rules, weights_->census),
          counts_(rules, weights_->layout, [&](int table) { return weights_->uses_counter(table); }),
          accumulator_(rules, *weights_) {
        const int counts_end = weights_->layout.first_psqt();
        std::ranges::transform(std::span(weights_->linear).first(counts_end), std::back_inserter(table_), tapered_of);
    }

    int pawn() const override { return 100; }
    int value(Kind kind) const override { return base_.classic().value(kind); }

    int score(const Position<G>& position) override { return evaluate(position).total(); }

    Evaluation explain(const Position<G>& position) override {
        const Parts parts = evaluate(position);
        Evaluation evaluation{.score = static_cast<double>(parts.total()), .pawn = 100};
        const auto add = [&](const char* name, int value) { evaluation.terms.push_back({name, 1.0 * value}); };
        add("classic", parts.classic);
        add("counts", parts.counts);
        add("placement", parts.psqt);
        add("king_bearings", parts.king_relatives);
        add("network", parts.network);
        return evaluation;
    }

    double weighted_score(const Position<G>& position, std::span<const double> weights) override {
        const Parts parts = evaluate(position);
        const std::array terms{parts.classic, parts.counts, parts.psqt, parts.king_relatives, parts.network};
        return std::inner_product(terms.begin(), terms.end(), weights.begin(), 0.0);
    }

private:
    // From White's view.
    struct Parts {
        int classic = 0;
        int counts = 0;
        int psqt = 0;
        int king_relatives = 0;
        int network = 0;

        int total() const { return classic + counts + psqt + king_relatives + network; }
    };

    // Wide enough for any weights on any board.
    static int blend(std::int64_t mg, std::int64_t eg, int phase, int parts) {
        return static_cast<int>((mg * phase + eg * (Tapered::full_phase - phase)) /
                                (std::int64_t{Tapered::full_phase} * parts));
    }

    Parts evaluate(const Position<G>& position) {
        EvalInfo<G> info = base_.classic().init_info(position);
        const auto base = base_.evaluate(info);
        if (base.endgame_score) return {.classic = *base.endgame_score};
        accumulator_.update(info);

        Tapered rescaling;
        for (int term = 0; term < classic::TermCount; ++term)
            rescaling += table_[Layout::term(term)] * std::clamp(base.terms[term], -largest_term, largest_term);
        Tapered counts;
        counts_.template for_each<Side::White>(info, [&](int place) { counts += table_[place]; });
        counts_.template for_each<Side::Black>(info, [&](int place) { counts -= table_[place]; });
        const auto at_phase = [&](Tapered sum, int parts) { return blend(sum.mg(), sum.eg(), base.phase, parts); };
        return {.classic = base.score + at_phase(rescaling, Corrections::term_scale),
                .counts = at_phase(counts, Corrections::linear_scale),
                .psqt = at_phase(accumulator_.psqt(), Corrections::linear_scale),
                .king_relatives = at_phase(accumulator_.king_relatives(), Corrections::linear_scale),
                .network = weights_->has_network() ? network(position.turn(), base.phase) : 0};
    }

    int network(Side turn, int phase) const {
        const auto output = [&](const std::array<HiddenLayer, 2>& weights) {
            return std::int64_t{screlu_dot(accumulator_.sums(turn), weights[0])} +
                   screlu_dot(accumulator_.sums(~turn), weights[1]);
        };
        return blend(output(weights_->outputs[0]), output(weights_->outputs[1]), phase, output_divisor) * sign_of(turn);
    }

    std::shared_ptr<const Corrections> weights_;
    BaseEvaluator<G> base_;
    CountFeatures<G> counts_;
    Accumulator<G> accumulator_;
    // The weights of the terms and the counts.
    std::vector<Tapered> table_;
};

}  // namespace

template <class G>
std::unique_ptr<Evaluator<G>> CorrectedClassicMaker<G>::make(const Rules<G>& rules,
                                                             std::shared_ptr<const Corrections> weights) {
    return std::make_unique<CorrectedClassic<G>>(rules, std::move(weights));
}

BOARDWRIGHT_INSTANTIATE(CorrectedClassicMaker);

}  // namespace boardwright::learned::corrections
