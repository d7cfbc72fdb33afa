// A man that is dropped or moved turns enemy men to its own side.
#include <fmt/format.h>

#include "core/board/compass.hpp"
#include "core/rules/rules.hpp"
#include "variants/rule_options.hpp"
#include "variants/rules/squad.hpp"

namespace boardwright {
namespace {

struct FlippingOptions {
    bool adjacent = false;
    KindSet immune;
    bool lone_drops = true;
};

template <class G>
class Flipping final : public Rule<G> {
public:
    using Set = typename G::Set;

    Flipping(const Rules<G>& rules, const FlippingOptions& options)
        : adjacent_(options.adjacent),
          lone_drops_(options.lone_drops),
          immune_(rules.variant(), options.immune),
          compass_(rules.variant().shape) {}

    void after_move(const Position<G>& before, PackedMove move, Position<G>& after) const override {
        const Side mover = before.turn();
        if (!lands_a_man(move.type()) || !after.men(mover).has(move.to())) return;
        if (!lone_drops_ && move.type() == MoveType::Drop &&
            !compass_.around(Set::of(move.to())).meets(before.men(mover)))
            return;
        const Set enemies = after.men(~mover);
        const Set reached = adjacent_ ? compass_.around(Set::of(move.to())) & enemies
                                      : compass_.enclosed(move.to(), after.men(mover), enemies);
        const Set promoted = after.marked(Mark::Promoted);
        for (const Cell cell : reached - immune_.men(after)) {
            const Kind kind = after.at(cell).kind();
            after.remove(cell);
            after.put(cell, Man(mover, kind));
        }
        after.set_marked(Mark::Promoted, promoted);
    }

private:
    bool adjacent_;
    bool lone_drops_;
    Squad<G> immune_;
    Compass<G> compass_;
};

void read_flipping(RuleOptions& options) {
    Variant& variant = options.variant;
    const auto which = options.json.choice(
        "which", "The enemies between the piece and another of its side, which is the default, or those next to it.",
        {"enclosed", "adjacent"});
    const KindSet named =
        options.pieces("immune", "Pieces that never change sides, besides royal ones and those that only one army has.")
            .value_or(0);
    const bool lone_drops =
        options.json.flag("lone_drops", "If false, a drop turns pieces only if it is next to one of its own side.")
            .value_or(true);
    const KindSet shared = options.army(Side::White) & options.army(Side::Black);
    const FlippingOptions flipping{
        .adjacent = which == 1,
        .immune = named | variant.kinds_where(&Piece::royal) | (options.all_kinds() & ~shared),
        .lone_drops = lone_drops};
    if (shared.any() ? flipping.immune == options.all_kinds() : variant.kind_count() > 0) {
        return options.refuse("no piece could change sides: each is royal, immune, or in one army only");
    }

    Traits& traits = variant.traits;
    traits.side_effects = traits.quiet_effects = traits.men_change_sides = true;
    traits.passing_is_safe = traits.plain_exchanges = false;
    add_rule<Flipping>(variant, flipping);
    options.explain(
        fmt::format("A piece that lands on a square turns to its own side the enemy pieces {}{}.",
                    flipping.adjacent ? "next to it" : "in each unbroken row from there to another of its own",
                    flipping.immune.any() ? ", except a " + options.words_for(flipping.immune) : ""));
    if (!lone_drops) options.explain("A new piece does so only if it is next to a piece of its own side.");
}

}  // namespace

RuleEntry flipping_rule() {
    return {
        .description = "Enclosed or adjacent enemy pieces change sides.", .read = read_flipping, .shorthand = "which"};
}

}  // namespace boardwright
