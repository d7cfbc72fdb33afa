// Turing's paper machine as Ľubo Hrnčár summarises it.
#include "evaluators/position_play.hpp"

namespace boardwright {
namespace {

template <class G>
struct TuringEvaluator final : PaperMachine<G> {
    explicit TuringEvaluator(const Rules<G>& rules) : PaperMachine<G>(rules, turing_reading()) {}
};

}  // namespace

TuringReading turing_reading() {
    return {.officer_mobility = [](int moves, int captures) { return root_in_tenths(moves) + 10 * captures; },
            .king_mobility = [](int moves, int /*captures*/) { return root_in_tenths(moves); },
            .counts_exposure = false,
            .mate_threats = [](int mates) { return 3 * mates; }};
}

EvaluatorEntry turing_evaluator() {
    return evaluator_entry<TuringEvaluator>("Turing's material and position-play, after Hrnčár's summary.");
}

}  // namespace boardwright
