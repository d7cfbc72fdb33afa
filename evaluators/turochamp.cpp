// Turing's paper machine as he published it in 1953.
#include "evaluators/position_play.hpp"

namespace boardwright {
namespace {

template <class G>
struct TurochampEvaluator final : PaperMachine<G> {
    explicit TurochampEvaluator(const Rules<G>& rules) : PaperMachine<G>(rules, turochamp_reading()) {}
};

}  // namespace

TuringReading turochamp_reading() {
    const auto captures_count_twice = [](int moves, int captures) { return root_in_tenths(moves + captures); };
    return {.officer_mobility = captures_count_twice,
            .king_mobility = captures_count_twice,
            .counts_exposure = true,
            .mate_threats = [](int mates) { return mates > 0 ? 10 : 0; }};
}

EvaluatorEntry turochamp_evaluator() {
    return evaluator_entry<TurochampEvaluator>("Turing's material and position-play, after his text of 1953.");
}

}  // namespace boardwright
