#include "frontends/cli/check_evaluator.hpp"

#include <functional>

#include <fmt/format.h>

#include "core/support/strings.hpp"
#include "evaluators/explainer.hpp"
#include "evaluators/formula/binding.hpp"
#include "variants/loader.hpp"

namespace boardwright {
namespace {

std::vector<Problem> problems_of(const std::function<void()>& action) {
    try {
        action();
        return {};
    } catch (const InputError& error) {
        return error.problems();
    }
}

std::vector<Problem> misfits(const Formula& formula, const Variant& variant) {
    return problems_of([&] { bind_formula(formula, variant); });
}

// Chess, unless another has fewer misfits.
Game likeliest_variant(const Formula& formula) {
    Game best = load_variant("chess");
    std::size_t fewest = misfits(formula, best.variant()).size();
    for (const std::string& name : built_in_names(ConfigKind::Variant)) {
        if (fewest == 0) break;
        Game game = load_variant(name);
        if (const std::size_t count = misfits(formula, game.variant()).size(); count < fewest) {
            fewest = count;
            best = std::move(game);
        }
    }
    return best;
}

// With the same terms, and nothing that ties it to a variant.
Formula for_any_variant(Formula formula) {
    formula.skips_missing_pieces = true;
    formula.constants.clear();
    if (!formula.squares.empty() || !formula.endgame_squares.empty()) formula.terms.push_back({.name = "squares"});
    formula.squares.clear();
    formula.endgame_squares.clear();
    for (Formula::AddedTerm& term : formula.terms) term.zone = {};
    return formula;
}

// Unless they look like slips, it may be meant for a variant of the user's own.
void judge_misfits(std::vector<Problem> found, Problems& problems, CheckedFile& checked) {
    const bool has_slip = std::ranges::any_of(
        found, [](const Problem& problem) { return problem.message.find("did you mean") != std::string::npos; });
    found.push_back(
        {.file = checked.file, .message = "it fits no built-in variant; --variant tries it on one of your own"});
    for (Problem& problem : found)
        has_slip ? problems.add(std::move(problem)) : checked.warnings.push_back(std::move(problem));
}

}  // namespace

void check_formula(const Formula& formula, std::span<const Game> given, CheckedFile& checked, Problems problems) {
    const bool was_read_whole = problems.count() == 0;
    const auto add = [&](const std::vector<Problem>& more) {
        for (const Problem& problem : more) problems.add(problem);
    };
    const auto try_terms = [&](const Game& game, bool fits) {
        if (fits && was_read_whole) {
            const std::vector<std::string> names = term_names(game, formula);
            checked.summary += fmt::format("{}In {} its terms are {}.", checked.summary.empty() ? "" : " ",
                                           printable(game.variant().name), join_prose(names, "and"));
        } else if (formula.terms.size() < Formula::most_terms) {
            term_names(game, for_any_variant(formula));
        }
    };
    for (const Game& game : given) {
        const std::vector<Problem> found = misfits(formula, game.variant());
        add(found);
        add(problems_of([&] { try_terms(game, found.empty()); }));
    }
    if (given.empty()) {
        const Game game = likeliest_variant(formula);
        const std::vector<Problem> found = misfits(formula, game.variant());
        add(problems_of([&] { try_terms(found.empty() ? game : load_variant("chess"), found.empty()); }));
        if (!found.empty()) judge_misfits(found, problems, checked);
    }
    problems.throw_if_any();
}

}  // namespace boardwright
