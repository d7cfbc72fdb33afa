#include "evaluators/classic/classic.hpp"

namespace boardwright {

EvaluatorEntry classic_evaluator() {
    return evaluator_entry<classic::Classic>(
        "Material, mobility, pawns, safety and goals, all derived from the rules; a pawn is 100.");
}

}  // namespace boardwright
