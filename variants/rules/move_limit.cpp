#include <fmt/core.h>

#include "core/rules/rules.hpp"
#include "variants/rule_options.hpp"

namespace boardwright {
namespace {

template <class G>
class MoveLimit final : public Rule<G> {
public:
    MoveLimit(const Rules<G>& /*rules*/, int moves) : plies_(2 * moves) {}

    Outcome claim(const History<G>& history) const override {
        return history.now().notes().quiet_plies >= plies_ ? Outcome::draw("move limit") : Outcome{};
    }

private:
    int plies_;
};

void read_move_limit(RuleOptions& options) {
    Variant& variant = options.variant;
    const int moves =
        options.json.integer("moves", "Moves by each side without progress; 50 by default.", {1, 5000}).value_or(50);
    const KindSet kinds = options.pieces("reset_by", "Pieces whose every move is progress; by default the pawns.")
                              .value_or(variant.kinds_where(&Piece::pawn));
    for (int kind = 0; kind < variant.kind_count(); ++kind) variant.pieces[kind].resets_clock = kinds[kind];
    add_rule<MoveLimit>(variant, moves);
    options.explain(fmt::format("{} moves by each side without a capture{}{} are a draw.", moves,
                                variant.traits.hands ? " or drop" : "",
                                kinds.any() ? fmt::format(" or a {} move", options.words_for(kinds)) : ""));
}

}  // namespace

RuleEntry move_limit_rule() {
    return {
        .description = "Too many moves without progress draw the game.", .read = read_move_limit, .shorthand = "moves"};
}

}  // namespace boardwright
