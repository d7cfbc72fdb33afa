#include "evaluators/learned/witness.hpp"

#include "evaluators/evaluator.hpp"
#include "evaluators/learned/packed_position.hpp"

namespace boardwright::learned {
namespace {

template <class G>
class Witnessed final : public Evaluator<G> {
public:
    Witnessed(const Rules<G>& rules, const SharedWeights& weights, int every, Witness witness)
        : evaluator_(make_evaluator("learned", rules, weights)),
          packer_(rules.variant()),
          every_(every),
          witness_(std::move(witness)) {}

    int pawn() const override { return evaluator_->pawn(); }
    int value(Kind kind) const override { return evaluator_->value(kind); }
    Evaluation explain(const Position<G>& position) override { return evaluator_->explain(position); }

    int score(const Position<G>& position) override {
        const int score = evaluator_->score(position);
        if (position.key() % every_ == 0) {
            bytes_.clear();
            packer_.pack(position, bytes_);
            witness_(bytes_, score);
        }
        return score;
    }

private:
    std::unique_ptr<Evaluator<G>> evaluator_;
    PositionPacker packer_;
    std::uint64_t every_;
    Witness witness_;
    std::string bytes_;
};

}  // namespace

std::shared_ptr<const EvaluatorEntry> witnessed_evaluator(int every, const Witness& witness) {
    auto entry = std::make_shared<EvaluatorEntry>(find_evaluator("learned"));
    Geometries::for_each([&]<class G>(G) {
        std::get<EvaluatorEntry::Make<G>>(entry->makers) = [=](const Rules<G>& rules, const SharedWeights& weights,
                                                               const Adjustments& /*adjustments*/) {
            return std::make_unique<Witnessed<G>>(rules, weights, every, witness);
        };
    });
    return entry;
}

}  // namespace boardwright::learned
