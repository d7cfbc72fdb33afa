#pragma once

#include <optional>

#include "evaluators/learned/measures.hpp"

namespace boardwright::learned {

// What the learned evaluator and its trainer both take from the classic one.
template <class G>
class Groundwork {
public:
    // One position as the classic evaluator sees it, from White's view.
    struct View {
        int phase = 0;
        std::array<int, classic::TermCount> terms{};
        int score = 0;
        // For endings that only need finishing or cannot be won, where there is nothing to learn from results.
        std::optional<int> last_word;
    };

    explicit Groundwork(const Rules<G>& rules) : classic_(rules) {
        const Variant& variant = rules.variant();
        int men_at_start = 0;
        for (const Piece& piece : variant.pieces) men_at_start += 2 * piece.most_at_start;
        const bool board_fills = variant.traits.adds_men || (variant.traits.hands && !variant.traits.men_return);
        most_men_ = std::max(board_fills ? rules.board().count() : men_at_start, 1);
    }

    classic::Classic<G>& classic() { return classic_; }
    const classic::Classic<G>& classic() const { return classic_; }

    // It completes the survey.
    [[gnu::always_inline]] View view(Survey<G>& survey) const {
        constexpr int full_phase = classic::Tapered::full_phase;
        const classic::Terms terms = classic_.judge(survey);
        const int classic_phase = classic_.phase(survey);
        View view{.phase = classic_.has_phases()
                               ? classic_phase
                               : std::min(survey.position.occupied().count() * full_phase / most_men_, full_phase)};
        for (int term = 0; term < classic::TermCount; ++term) {
            view.terms[term] = terms[term].at(classic_phase);
            view.score += view.terms[term];
        }

        const int judged = classic_.with_winning_chances(survey, view.score);
        if (judged == view.score) return view;
        const Side behind = view.score > 0 ? Side::Black : Side::White;
        if (std::abs(judged) < std::abs(view.score)) {
            view.last_word = judged;
        } else if (!survey.position.men(behind).several()) {
            // Learned scores run higher, and taking the last man must not look like a loss.
            view.last_word = 2 * judged;
        }
        view.score = judged;
        return view;
    }

private:
    classic::Classic<G> classic_;
    int most_men_ = 1;
};

}  // namespace boardwright::learned
