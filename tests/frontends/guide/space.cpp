#include "evaluators/army.hpp"
#include "evaluators/evaluator.hpp"

namespace boardwright {
namespace {

template <class G>
class SpaceEvaluator final : public Evaluator<G> {
public:
    explicit SpaceEvaluator(const Rules<G>& rules)
        : rules_(rules),
          material_(rules.variant(), {.pawn = 100, .knight = 320, .bishop = 330, .rook = 500, .queen = 950}) {}

    int score(const Position<G>& position) override {
        return material_.lead(position, Side::White) + space(position, Side::White) - space(position, Side::Black);
    }

    Evaluation explain(const Position<G>& position) override {
        const double total = score(position);
        const double material = material_.lead(position, Side::White);
        return {.score = total, .pawn = 100, .terms = {{"material", material}, {"space", total - material}}};
    }

    int pawn() const override { return 100; }
    int value(Kind kind) const override { return material_.value(kind); }

private:
    int space(const Position<G>& position, Side side) const {
        typename G::Set attacked{};
        for (const Cell cell : position.men(side)) attacked |= rules_.movement().attacks(position, cell);
        return 5 * attacked.count();
    }

    const Rules<G>& rules_;
    MaterialCount material_;
};

}  // namespace

EvaluatorEntry space_evaluator() {
    return evaluator_entry<SpaceEvaluator>("Material, and a little for each square attacked.");
}

}  // namespace boardwright
