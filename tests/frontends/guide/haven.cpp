#include "core/rules/rules.hpp"
#include "variants/rule_options.hpp"

namespace boardwright {
namespace {

template <class G>
class Haven final : public Rule<G> {
public:
    Haven(const Rules<G>& /*rules*/, const Zone& zone) : cells_(G::sets_of(zone)) {}

    void restrict_moves(const Position<G>& position, MoveSets<G>& moves) const override {
        const Side enemy = ~position.turn();
        for (MoveSet<G>& set : moves) {
            if (set.type() <= MoveType::Promotion) set.targets -= position.men(enemy) & cells_[enemy];
        }
    }

private:
    BySide<typename G::Set> cells_;
};

void read_haven(RuleOptions& options) {
    const Zone zone = options.zone("zone", "Where a side's pieces are safe; by default its first rank.")
                          .value_or(options.variant.shape.own_ranks(0, 0));
    add_rule<Haven>(options.variant, zone);
    options.variant.traits.plain_exchanges = false;
    options.explain("A piece on " + options.words_for(zone) + " cannot be captured.");
}

}  // namespace

RuleEntry haven_rule() {
    return {.description = "Pieces in a zone cannot be captured.", .read = read_haven, .shorthand = "zone"};
}

}  // namespace boardwright
