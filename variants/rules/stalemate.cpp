#include <fmt/format.h>

#include "variants/rule_options.hpp"

namespace boardwright {
namespace {

void read_stalemate(RuleOptions& options) {
    Traits& traits = options.variant.traits;
    const Verdict result =
        options.verdict("result", "For the side that cannot move; a draw by default.").value_or(Verdict::Draw);
    options.set_for_sides(traits.stalemate, result);
    // Where running out of moves decides the game, having to move is the whole point.
    const bool is_the_aim = !traits.check && !(traits.wall_moves && traits.royals_can_fall);
    if (result != Verdict::Draw && is_the_aim) traits.passing_is_safe = false;
    if (result == Verdict::Win && is_the_aim) traits.material_is_good = false;
    // The count has said what happens, and a game without kings knows no other stalemate.
    if (options.draft().counts_when_stuck && !traits.check && result == Verdict::Draw) return;
    options.explain(fmt::format("{} side that has no legal move{} {}.",
                                options.draft().counts_when_stuck ? "Where the pieces are not counted, a" : "A",
                                traits.check ? " and is not in check" : "", options.words_for(result)));
}

}  // namespace

RuleEntry stalemate_rule() {
    return {.description = "What it means to have no legal move, when not in check.",
            .read = read_stalemate,
            .shorthand = "result",
            .on_by_default = true};
}

}  // namespace boardwright
