#include "core/rules/rules.hpp"
#include "variants/rule_options.hpp"

namespace boardwright {
namespace {

template <class G>
class CompulsoryCapture final : public Rule<G> {
public:
    using Set = typename G::Set;

    CompulsoryCapture(const Rules<G>& /*rules*/, int /*no options*/) {}

    void restrict_moves(const Position<G>& position, MoveSets<G>& moves) const override {
        const Set enemies = position.men(~position.turn());
        // Until a capture is found, nothing is overwritten.
        MoveSet<G>* out = moves.begin();
        for (const MoveSet<G>& set : moves) {
            const Set captures = set.type() == MoveType::EnPassant ? set.targets : set.targets & enemies;
            if (captures.any() && set.type() != MoveType::Pass) *out++ = {captures, set.pattern, set.stride};
        }
        if (out != moves.begin()) moves.end_at(out);
    }
};

void read_compulsory_capture(RuleOptions& options) {
    Traits& traits = options.variant.traits;
    traits.passing_is_safe = traits.may_stand_pat = traits.plain_exchanges = false;
    add_rule<CompulsoryCapture>(options.variant, 0);
    options.explain("A side that can capture must do so.");
}

}  // namespace

RuleEntry compulsory_capture_rule() {
    return {.description = "A side that can capture must.", .read = read_compulsory_capture};
}

}  // namespace boardwright
