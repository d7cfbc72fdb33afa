#include "evaluators/army.hpp"
#include "evaluators/evaluator.hpp"

namespace boardwright {
namespace {

constexpr ValueScale textbook_scale{.pawn = 100, .knight = 300, .bishop = 300, .rook = 500, .queen = 900};

template <class G>
class MaterialEvaluator final : public Evaluator<G> {
public:
    explicit MaterialEvaluator(const Rules<G>& rules) : material_(rules.variant(), textbook_scale) {}

    int score(const Position<G>& position) override { return material_.lead(position, Side::White); }

    Evaluation explain(const Position<G>& position) override {
        const double pawns = score(position) / static_cast<double>(pawn());
        return {.score = pawns, .pawn = 1, .terms = {{"material", pawns}}};
    }

    int pawn() const override { return textbook_scale.pawn; }
    double unit() const override { return 1.0 / pawn(); }
    int value(Kind kind) const override { return material_.value(kind); }

private:
    MaterialCount material_;
};

}  // namespace

EvaluatorEntry material_evaluator() {
    return evaluator_entry<MaterialEvaluator>("Counts the pieces: pawn 1, knight and bishop 3, rook 5, queen 9.");
}

}  // namespace boardwright
