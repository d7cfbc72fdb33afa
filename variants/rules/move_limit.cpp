#include <algorithm>

#include <fmt/format.h>

#include "core/rules/rules.hpp"
#include "core/support/strings.hpp"
#include "variants/rule_options.hpp"
#include "variants/rules/fen_fields.hpp"
#include "variants/rules/piece_count.hpp"

namespace boardwright {
namespace {

struct MoveLimitOptions {
    int moves = 0;
    // How many of one side's checks count toward the limit, if not all.
    std::optional<int> most_checks;
    // This counter and the next hold the checks that each side had given before the start position.
    int counter = 0;
};

template <class G>
class MoveLimit final : public Rule<G> {
public:
    MoveLimit(const Rules<G>& rules, const MoveLimitOptions& options)
        : rules_(rules), plies_(2 * options.moves), most_checks_(options.most_checks), counter_(options.counter) {}

    Outcome claim(const History<G>& history) const override {
        const int plies = history.now().notes().quiet_plies;
        if (plies < plies_ || (most_checks_ && plies - 2 * surplus_checks(history) < plies_)) return {};
        return draw_or_count(rules_.variant().aims, history.now(), "move limit");
    }

    int plies_to_spare(const Position<G>& position) const override { return plies_ - position.notes().quiet_plies; }

    // A running count takes the place of the FEN's clock, which then gets a field of its own.
    void read_fen(Diagram& diagram, Position<G>& position) const override {
        auto& notes = position.notes();
        if (const int clock = take_numbers(diagram, "clock", 1, max_counted).front()) notes.quiet_plies = clock;
        if (!most_checks_) return;
        std::ranges::copy(take_numbers(diagram, "checks", 2, max_counted), &notes.counters[counter_]);
    }

    void write_history(const History<G>& history, Diagram& diagram) const override {
        if (is_digit(diagram.en_passant.front())) add_numbers(diagram, "clock", {history.now().notes().quiet_plies});
        if (!most_checks_) return;
        const BySide<int> checks = checks_given(history);
        add_numbers(diagram, "checks", {checks[Side::White], checks[Side::Black]});
    }

private:
    static constexpr int max_counted = 50'000;

    // Since the clock was reset. Looking back when it is needed costs less than looking for a check at every move.
    BySide<int> checks_given(const History<G>& history) const {
        const auto& notes = history.now().notes();
        BySide<int> checks{};
        if (notes.quiet_plies >= history.length()) {
            checks = {{notes.counters[counter_], notes.counters[counter_ + 1]}};
        }
        for (int plies = std::min<int>(notes.quiet_plies, history.length()) - 1; plies >= 0; --plies) {
            const Position<G>& position = history.plies_ago(plies);
            if (rules_.in_check(position, position.turn())) ++checks[~position.turn()];
        }
        return checks;
    }

    int surplus_checks(const History<G>& history) const {
        return std::max(std::ranges::max(checks_given(history).values) - *most_checks_, 0);
    }

    const Rules<G>& rules_;
    int plies_;
    std::optional<int> most_checks_;
    int counter_;
};

// Runs the clock on after a move that would have reset it, if the man could go straight back.
template <class G>
class OneWayProgress final : public Rule<G> {
public:
    OneWayProgress(const Rules<G>& rules, KindSet kinds) : rules_(rules), kinds_(kinds) {}

    void after_move(const Position<G>& before, PackedMove move, Position<G>& after) const override {
        if (move.type() != MoveType::Plain || !kinds_[move.kind()] || after.notes().captured) return;
        if (rules_.movement().gait(before.turn(), move.kind()).quiet->range(move.to()).has(move.from())) {
            after.notes().quiet_plies = before.notes().quiet_plies + 1;
        }
    }

private:
    const Rules<G>& rules_;
    KindSet kinds_;
};

void read_move_limit(RuleOptions& options) {
    constexpr int most_moves = 5000;
    Variant& variant = options.variant;
    MoveLimitOptions limit{
        .moves = static_cast<int>(options.json
                                      .integer("moves",
                                               "Moves by each side without progress; 50 by default, 0 for no limit.",
                                               {0, most_moves})
                                      .value_or(50)),
        .most_checks = options.json.integer("most_checks", "A side's checks beyond this many do not count as moves.",
                                            {0, most_moves})};
    const KindSet kinds = options.pieces("reset_by", "Pieces whose every move is progress; by default the pawns.")
                              .value_or(variant.kinds_where(&Piece::pawn));
    for (int kind = 0; kind < variant.kind_count(); ++kind) variant.pieces[kind].resets_clock = kinds[kind];
    const bool one_way =
        options.json.flag("one_way", "Their moves are progress only if they cannot be taken back.").value_or(false);
    if (one_way) add_rule<OneWayProgress>(variant, kinds);
    if (limit.moves == 0) return;
    if (limit.most_checks) limit.counter = options.claim_counters(2);
    variant.recall.counts_checks = limit.most_checks.has_value();
    add_rule<MoveLimit>(variant, limit);
    const char* drop = variant.kinds_where(&Piece::royal).any() ? " or drop" : " or a new piece";
    options.explain(fmt::format("After {} {} by each side without a capture{}{}, the game is {}.", limit.moves,
                                variant.traits.several_moves ? "turns" : "moves", options.follows("drops") ? drop : "",
                                kinds.any() ? fmt::format(" or a {} move{}", options.words_for(kinds),
                                                          one_way ? " that cannot be taken back" : "")
                                            : "",
                                words_for_draw(variant.aims)));
    if (limit.most_checks)
        options.explain(fmt::format("Only {} of a side's checks count among those moves.", *limit.most_checks));
}

}  // namespace

RuleEntry move_limit_rule() {
    return {.description = "Too many moves without progress draw the game.",
            .read = read_move_limit,
            .shorthand = "moves",
            .is_shared = true};
}

}  // namespace boardwright
