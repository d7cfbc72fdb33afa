// Games that are decided by who has more men on the board when play stops.
#include "variants/rules/piece_count.hpp"

#include <cmath>

#include <fmt/format.h>

#include "core/rules/rules.hpp"
#include "core/support/strings.hpp"
#include "variants/rule_options.hpp"

namespace boardwright {
namespace {

struct PieceCountOptions {
    bool when_full = true;
    bool when_stuck = true;
};

template <class G>
class PieceCount final : public Rule<G> {
public:
    PieceCount(const Rules<G>& rules, const PieceCountOptions& options) : rules_(rules), options_(options) {}

    Outcome end(const Position<G>& position) const override {
        if (!options_.when_full || position.occupied() != rules_.board()) return {};
        return by_piece_count(rules_.variant().aims, position);
    }

    Outcome stuck(const History<G>& history, bool in_check) const override {
        return options_.when_stuck && !in_check ? by_piece_count(rules_.variant().aims, history.now()) : Outcome{};
    }

private:
    const Rules<G>& rules_;
    PieceCountOptions options_;
};

// Gives the sentences for what it has read.
std::vector<std::string> read_points(RuleOptions& options) {
    constexpr int most_points = 1000;
    Aims& aims = options.variant.aims;
    const auto points = options.piece_numbers(
        "values", R"(What each piece counts for, as in {"chariot": 13}; 1 by default.)", {0, most_points}, 1);
    const double komi = options.json
                            .number("komi", "Points that Black gets besides, in halves; below 0 they are White's.",
                                    -most_points, most_points)
                            .value_or(0);
    if (std::floor(2 * komi) != 2 * komi) options.json.fail("komi", "must be a whole number or a half, such as 1.5");
    aims.half_points_for_black = static_cast<int>(2 * komi);

    std::vector<std::string> values;
    std::vector<std::string> sentences;
    const int kinds = options.variant.kind_count();
    if (std::count(points.begin(), points.begin() + kinds, 1) < kinds) {
        for (int kind = 0; kind < kinds; ++kind) {
            aims.half_points.push_back(2 * points[kind]);
            values.push_back(fmt::format("{} {}", options.variant.pieces[kind].name, points[kind]));
        }
        sentences.push_back(fmt::format("The pieces count as: {}.", join(values, ", ")));
    }
    if (komi != 0)
        sentences.push_back(fmt::format("{} gets {} besides.", komi > 0 ? "Black" : "White", std::abs(komi)));
    return sentences;
}

void read_piece_count(RuleOptions& options) {
    Reader& json = options.json;
    Variant& variant = options.variant;
    Aims& aims = variant.aims;
    aims.most_men =
        options.verdict("result", "For the side with more pieces; a win by default.").value_or(Verdict::Win);
    const PieceCountOptions count{
        .when_full = json.flag("when_full", "Count as soon as the board is full; true by default.").value_or(true),
        .when_stuck = json.flag("when_stuck", "Count in place of a stalemate; true by default.").value_or(true)};
    aims.count_settles_draws =
        json.flag("when_drawn", "Count where two passes, repetition or the move limit would draw; true by default.")
            .value_or(true);
    const std::vector<std::string> on_points = read_points(options);

    std::vector<std::string> occasions;
    if (count.when_full) occasions.emplace_back("the board is full");
    if (count.when_stuck)
        occasions.emplace_back(variant.traits.check ? "a side is stalemated" : "a side can neither move nor pass");
    if (aims.count_settles_draws) occasions.emplace_back("play is ended by passes, repetition or a move limit");
    if (occasions.empty()) return options.refuse("the pieces would never be counted; turn the rule off instead");

    options.draft().counts_when_stuck = count.when_stuck;
    variant.traits.other_wins = true;
    // A count that only settles draws leaves the game what it was.
    if (count.when_full || count.when_stuck) variant.traits.passing_is_safe = false;
    if (aims.most_men == Verdict::Loss) variant.traits.material_is_good = false;
    if (aims.count_settles_draws) variant.recall.limits_decide = variant.recall.counts_decide = true;
    add_rule<PieceCount>(variant, count);
    options.explain(fmt::format("When {}, the side with more {} {}.", join_prose(occasions, "or"),
                                on_points.empty() ? "pieces on the board" : "points",
                                options.words_for(aims.most_men)));
    for (const std::string& sentence : on_points) options.explain(sentence);
}

}  // namespace

RuleEntry piece_count_rule() {
    return {.description = "When play stops, the side with more pieces wins.",
            .read = read_piece_count,
            .shorthand = "result",
            .is_shared = true};
}

}  // namespace boardwright
