#pragma once

#include <optional>

#include "evaluators/learned/corrections/count_features.hpp"

namespace boardwright::learned::corrections {

// What the corrections are made to.
template <class G>
class BaseEvaluator {
public:
    // One position as the classic evaluator sees it, from White's view.
    struct BaseEval {
        int phase = 0;
        std::array<int, classic::TermCount> terms{};
        int score = 0;
        // For endings that only need finishing or cannot be won, where there is nothing to learn from results.
        std::optional<int> endgame_score;
    };

    // `census` is that of the setups which the weights were trained on, so that a position scores the same in any.
    BaseEvaluator(const Rules<G>& rules, const classic::Census& census)
        : classic_(rules, census, classic::Worths(), KindSet()) {
        const Variant& variant = rules.variant();
        int men_at_start = 0;
        for (const classic::StartingMen& men : census) men_at_start += 2 * men.most;
        const bool board_fills = variant.traits.adds_men || (variant.traits.hands && !variant.traits.men_return);
        most_men_ = std::max(board_fills ? rules.board().count() : men_at_start, 1);
    }

    classic::Classic<G>& classic() { return classic_; }
    const classic::Classic<G>& classic() const { return classic_; }

    // It completes `info`.
    [[gnu::always_inline]] BaseEval evaluate(EvalInfo<G>& info) const {
        constexpr int full_phase = classic::Tapered::full_phase;
        const classic::Terms terms = classic_.evaluate(info);
        const int classic_phase = classic_.phase(info);
        BaseEval base{.phase = classic_.has_phases()
                                   ? classic_phase
                                   : std::min(info.position.men().count() * full_phase / most_men_, full_phase)};
        for (int term = 0; term < classic::TermCount; ++term) {
            base.terms[term] = terms[term].at(classic_phase);
            base.score += base.terms[term];
        }

        const int judged = classic_.scale_endgame(info, base.score);
        if (judged == base.score) return base;
        const Side behind = base.score > 0 ? Side::Black : Side::White;
        if (std::abs(judged) < std::abs(base.score)) {
            base.endgame_score = judged;
        } else if (!info.position.men(behind).several()) {
            // Learned scores run higher, and taking the last man must not look like a loss.
            base.endgame_score = 2 * judged;
        }
        base.score = judged;
        return base;
    }

private:
    classic::Classic<G> classic_;
    int most_men_ = 1;
};

}  // namespace boardwright::learned::corrections
