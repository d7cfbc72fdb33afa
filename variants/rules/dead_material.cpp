// A draw when neither side has the men to win. What can mate is worked out from how the pieces move, as on an
// open board: to mate a bare king with only the king's help, a piece must attack two squares side by side.
#include <algorithm>
#include <cstdlib>

#include "core/rules/rules.hpp"
#include "variants/rule_options.hpp"

namespace boardwright {
namespace {

bool keeps_colour(const Piece& piece) {
    return std::ranges::all_of(piece.routes, [](const Route& route) {
        return std::ranges::all_of(route.legs, [](const Leg& leg) { return (leg.step.file + leg.step.rank) % 2 == 0; });
    });
}

template <class G>
class DeadMaterial final : public Rule<G> {
public:
    using Set = typename G::Set;

    DeadMaterial(const Rules<G>& rules, int /*no options*/) : rules_(rules) {
        for (const Side side : both_sides) {
            for (int kind = 0; kind < rules.variant().kind_count(); ++kind) {
                if (rules.variant().pieces[kind].in_army[side]) classify(side, kind);
            }
        }
    }

    Outcome claim(const History<G>& history) const override {
        const Position<G>& now = history.now();
        if (can_win(now, Side::White) || can_win(now, Side::Black)) return {};
        return rules_.can_win(now, Side::White) || rules_.can_win(now, Side::Black) ? Outcome{}
                                                                                    : Outcome::draw("dead material");
    }

    bool can_win(const Position<G>& position, Side side) const override {
        const Traits& traits = rules_.traits();
        // Where being mated or stalemated wins, it takes the other side's men.
        const bool mates =
            traits.checkmate != Verdict::Draw && can_mate(position, traits.checkmate == Verdict::Loss ? side : ~side);
        return mates || (traits.stalemate != Verdict::Draw &&
                         has_force(position, traits.stalemate == Verdict::Loss ? side : ~side));
    }

private:
    // Whether it can ever attack a square that the enemy king can stand on. A king cannot check its own like.
    bool can_check(Side side, Kind kind) const {
        const Variant& variant = rules_.variant();
        const Piece& piece = variant.pieces[kind];
        const Reach<G>& captures = *rules_.movement().gait(side, kind).capture;
        for (const Gait<G>& enemy : rules_.movement().gaits(~side)) {
            if (!enemy.royal) continue;
            const Set haunts = G::set_of(variant.pieces[enemy.kind].move_zone[~side]);
            for (const Cell cell : G::set_of(piece.move_zone[side]) & rules_.board()) {
                const Set answered = piece.royal ? enemy.threat->sources(cell) : Set{};
                if ((captures.range(cell) - answered).meets(haunts)) return true;
            }
        }
        return false;
    }

    bool mates_alone(Side side, Kind kind) const {
        const Shape& shape = rules_.variant().shape;
        if (std::min(shape.width, shape.height) < 3) return true;
        for (const Cell cell : rules_.board()) {
            const Set attacks = rules_.movement().gait(side, kind).capture->from(cell, {});
            const Set right = attacks.shifted(1) - Lines<G>::file(0);
            const Set above = attacks.shifted(G::width) - Lines<G>::rank(0);
            if (attacks.meets(right | above)) return true;
        }
        return false;
    }

    // A piece counts as the best of what it can become.
    void classify(Side side, Kind kind) {
        const Variant& variant = rules_.variant();
        KindSet forms = KindSet().set(kind);
        for (int round = 0; round < variant.kind_count(); ++round) {
            for (int form = 0; form < variant.kind_count(); ++form) {
                if (forms[form]) forms |= variant.pieces[form].promotions[side];
            }
        }
        bool checks = false;
        bool mates = false;
        for (int form = 0; form < variant.kind_count(); ++form) {
            if (!forms[form] || !can_check(side, form)) continue;
            checks = true;
            mates = mates || mates_alone(side, form);
        }
        if (checks) (mates ? maters_ : checkers_)[side].push_back(kind);
        if (forms.count() == 1 && keeps_colour(variant.pieces[kind])) colour_bound_.push_back(kind);
    }

    static Set men_of(const Position<G>& position, const std::vector<Kind>& kinds) {
        Set men{};
        for (const Kind kind : kinds) men |= position.men(kind);
        return men;
    }

    bool holds_men(const Position<G>& position) const {
        for (int kind = 0; rules_.traits().hands && kind < rules_.variant().kind_count(); ++kind) {
            if (position.in_hand(Side::White, kind) + position.in_hand(Side::Black, kind) > 0) return true;
        }
        return false;
    }

    bool has_force(const Position<G>& position, Side side) const {
        return position.men(side).meets(men_of(position, maters_[side]) | men_of(position, checkers_[side]));
    }

    bool can_mate(const Position<G>& position, Side side) const {
        for (const Kind kind : maters_[side]) {
            if (position.men(side, kind).any()) return true;
        }
        if (holds_men(position)) return true;
        if (!has_force(position, side)) return false;
        // A weak piece needs a second man, of either side, that can stand on or attack the other colour.
        const Set men =
            position.occupied() - rules_.royals(position, Side::White) - rules_.royals(position, Side::Black);
        const bool on_one_colour = !men.meets(Lines<G>::dark()) || (men - Lines<G>::dark()).none();
        return men.several() && !(on_one_colour && (men - men_of(position, colour_bound_)).none());
    }

    const Rules<G>& rules_;
    // Kinds that can mate with the king's help alone, and those that can check but need more help.
    BySide<std::vector<Kind>> maters_;
    BySide<std::vector<Kind>> checkers_;
    std::vector<Kind> colour_bound_;
};

void read_dead_material(RuleOptions& options) {
    Traits& traits = options.variant.traits;
    // Material is never dead where any man can win in another way, or where men come back.
    if (!traits.check || traits.other_wins || traits.men_return || traits.adds_men || traits.men_change_sides) return;
    traits.judges_material = true;
    add_rule<DeadMaterial>(options.variant, 0);
    options.explain("The game is a draw when neither side has the pieces left to win.");
}

}  // namespace

RuleEntry dead_material_rule() {
    return {.description = "A draw when neither side has the pieces to win.", .read = read_dead_material};
}

}  // namespace boardwright
