#include <cmath>

#include <fmt/format.h>

#include "core/support/strings.hpp"
#include "frontends/cli/interrupt.hpp"
#include "frontends/cli/progress_bar.hpp"
#include "frontends/cli/study_options.hpp"
#include "frontends/cli/table.hpp"
#include "frontends/cli/tournament_summary.hpp"
#include "lab/drawing/board_text.hpp"
#include "lab/play/openings/book.hpp"
#include "lab/play/tournament/results_json.hpp"
#include "lab/questions/compare/comparison_output.hpp"
#include "lab/questions/compare/field.hpp"
#include "variants/loader.hpp"

namespace boardwright::cli {
namespace {

std::optional<Reading> wanted_reading(const Arguments& arguments) {
    const auto text = arguments.text("as");
    if (!text) return std::nullopt;
    const std::string word = to_lower(trim(*text));
    if (word == "evaluators" || word == "evaluator") return Reading::Evaluator;
    if (word == "players" || word == "player") return Reading::Player;
    throw InputError("--as takes evaluators or players, not " + quote(*text));
}

std::vector<Game> read_variants(const Arguments& arguments) {
    arguments.required("variant");
    if (std::ssize(arguments.all("variant")) > Tournament::max_variants)
        throw InputError(fmt::format("at most {} variants can be compared at once", Tournament::max_variants));
    std::vector<Game> games;
    for (const std::string& reference : arguments.all("variant")) {
        Game game = load_variant(reference);
        const std::string& name = game.variant().name;
        if (std::ranges::any_of(games, [&](const Game& other) { return other.variant().name == name; }))
            throw InputError(fmt::format("two of the variants are called {}", quote(name)));
        games.push_back(std::move(game));
    }
    return games;
}

Contenders contenders_asked_for(const Arguments& arguments, std::span<const Game> variants) {
    const std::vector<std::string>& names = arguments.operands();
    const std::optional<Reading> wanted = wanted_reading(arguments);
    if (arguments.has("terms")) {
        if (names.size() > 1 || wanted == Reading::Player) throw InputError("--terms takes one evaluator");
        return contenders_by_term(names.front(), variants, arguments.text("search"));
    }
    if (names.size() == 1) throw InputError("give two or more to compare, or --terms to compare one with its parts");
    return read_contenders(names, wanted, arguments.text("search"));
}

// Two in one variant play until the result is clear; any other comparison is a Field.
bool is_duel(const Contenders& contenders, std::span<const Game> variants) {
    return contenders.terms.empty() && contenders.players.size() == 2 && variants.size() == 1;
}

Tournament match_between(const Contenders& contenders, std::span<const Game> variants, const Arguments& arguments) {
    Tournament match = read_study(arguments);
    match.players = contenders.players;
    if (!contenders.terms.empty()) match.format = TournamentFormat::Gauntlet;
    match.games = read_games(arguments, Tournament::max_games)
                      .value_or(is_duel(contenders, variants) ? CompareSettings::default_games : Field::default_games);
    std::vector<std::string> variant_names;
    for (const Game& game : variants) {
        TournamentVariant& variant = match.variants.emplace_back(TournamentVariant{.game = game});
        variant_names.push_back(variant.name());
        if (const auto book = arguments.text("book")) {
            if (arguments.has("random-plies")) throw InputError("give --book or --random-plies, not both");
            // Shuffled, because a match that stops early sees only the first openings.
            variant.book = std::make_shared<Book>(*book, variant.game, Book::Settings{.seed = match.seed});
        }
    }
    const std::vector<std::string> names = match.player_names();
    const std::string who = !contenders.terms.empty() ? "The terms of " + names.front()
                            : names.size() == 2       ? join(names, " against ")
                                                      : join_prose(names, "and");
    match.name = fmt::format("{} in {}", who, join_prose(variant_names, "and"));
    return match;
}

std::string score_text(const WinsDrawsLosses& score) {
    return fmt::format("{}-{}-{}", score.wins, score.draws, score.losses);
}

CompareSettings read_compare_settings(const Arguments& arguments) {
    CompareSettings settings;
    settings.within_elo = arguments.number("within", 1, 400).value_or(settings.within_elo);
    settings.positions = arguments.integer("positions", 0, 100).value_or(settings.positions);
    if (const auto minutes = arguments.number("minutes", 0.001, 1e6)) {
        settings.time = std::chrono::duration<double>(60 * *minutes);
    }
    return settings;
}

void print_disagreement(const Tournament& match, const Disagreement& found) {
    const auto pawns = [](std::optional<double> figure) { return figure ? figure_text(figure, 2, true) : "-"; };
    fmt::print("\nFrom game {} ({}): {}\n\n{}", found.round, result_text(found.result), found.position.fen(),
               draw_board_as_text(found.position));
    TableRows rows{{"", match.players[0].name, match.players[1].name},
                   {"score", pawns(found.pawns[0]), pawns(found.pawns[1])},
                   {fmt::format("{} would play", side_name(found.position.turn())), found.moves[0], found.moves[1]}};
    for (const Disagreement::Term& term : found.terms) {
        rows.push_back({"  " + term.name, pawns(term.pawns[0]), pawns(term.pawns[1])});
    }
    print_table(std::move(rows), 1);
}

void print_comparison(const Tournament& match, const Comparison& comparison, bool with_positions) {
    if (with_positions) fmt::print("\nWhere they disagree most. {}\n", disagreements_caption(match, comparison));
    for (const Disagreement& found : comparison.disagreements) print_disagreement(match, found);

    const PairingResult& pairing = comparison.pairing;
    const std::string limit = match.limit_text();
    // A perfect score has the verdict's bound, rounded outwards as there.
    EloBound bound;
    if (const auto [low, high] = comparison.elo_interval; !pairing.estimate.elo) {
        bound = {low ? std::optional(std::floor(*low)) : low, high ? std::optional(std::ceil(*high)) : high};
        if (!bound) bound = pairing.estimate.bound;
    }
    print_table({{"Player", "Opponent", "Limit", "Games", "W-D-L", "Score", "Elo"},
                 {match.players[0].name, match.players[1].name, limit.empty() ? "their own" : limit,
                  std::to_string(pairing.score.games()), score_text(pairing.score),
                  percent_text(pairing.estimate.score), elo_text(pairing.estimate.elo, bound, 0)}},
                3);
    fmt::print("\n");
    for (const std::string& sentence : evaluator_sentences(match, comparison.results))
        fmt::print("{}\n", printable(sentence));
    print_warnings(comparison.results.warnings);
    fmt::print("{}\n", printable(comparison.verdict));
}

void print_field(const Tournament& match, const Field& field) {
    constexpr std::array for_players{"unclear", "stronger", "weaker", "level"};
    constexpr std::array for_terms{"unclear", "helps", "harms", "no matter"};
    const bool by_term = !field.terms.empty();
    if (!by_term) print_standings(match.player_names(), field.results.standings);
    TableRows rows{{"Variant", "Player", "Opponent", "Finding", "W-D-L", "Score", "Elo", "Error"}};
    if (by_term) rows = {{"Variant", "Term", "Finding", "W-D-L", "Score", "Elo", "Error"}};
    for (const PairingResult& pairing : field.rows()) {
        const auto [first, second] = pairing.players;
        const EloEstimate& estimate = pairing.estimate;
        std::vector<std::string> row{pairing.variant ? match.variants[*pairing.variant].name() : "all",
                                     by_term ? field.terms[second - 1] : match.players[first].name};
        if (!by_term) row.push_back(match.players[second].name);
        row.insert(row.end(),
                   {(by_term ? for_terms : for_players)[static_cast<int>(field.finding(pairing))],
                    score_text(pairing.score), percent_text(estimate.score), elo_text(estimate.elo, estimate.bound, 0),
                    Field::has_interval(pairing) ? "±" + figure_text(std::ceil(*estimate.elo_error), 0) : "-"});
        rows.push_back(std::move(row));
    }
    print_table(std::move(rows), by_term ? 3 : 4);
    const std::string limit = match.limit_text();
    fmt::print("\n{} games, at {}. Errors are 95% intervals.\n", field.results.games,
               limit.empty() ? "the players' own limits" : limit);
    print_warnings(field.results.warnings);
    fmt::print("{}\n", printable(field.verdict));
}

ExitStatus run_compare(const Arguments& arguments) {
    const std::vector<Game> variants = read_variants(arguments);
    const Contenders contenders = contenders_asked_for(arguments, variants);
    const bool duel = is_duel(contenders, variants);
    if (!duel && arguments.has("positions")) throw InputError("--positions is for two players in one variant");
    const CompareSettings settings = read_compare_settings(arguments);
    MatchOptions options{.concurrency = read_concurrency(arguments)};
    Tournament match = match_between(contenders, variants, arguments);
    const std::vector<std::string> notes = match.settle();
    check_players(match);
    const StudyOutput output(arguments, "compare", "disagreements");

    print_notes(contenders.explanation, arguments.json() ? stderr : stdout);
    print_notes(notes);
    std::optional<ProgressBar> bar(std::in_place, match.total_games());
    options.stop = &catch_interrupts();
    options.on_game = [&](const GameRecord& /*game*/, const Tally& tally) {
        bar->update(tally.games(),
                    [&] { return match.players[0].name + ' ' + percent_text(tally.score_of(0).share()); });
        return true;
    };
    if (duel) {
        const Comparison comparison = compare_players(match, settings, options);
        bar.reset();
        output.publish(
            comparison_json(match, contenders, comparison),
            [&] { return comparison_report(match, contenders, comparison); },
            [&] { print_comparison(match, comparison, settings.positions > 0 && comparison.results.complete); });
        return comparison.results.complete ? Done : Interrupted;
    }
    const Field field = compare_field(match, contenders, settings, options);
    bar.reset();
    output.publish(
        field_json(match, contenders, field), [&] { return field_report(match, contenders, field); },
        [&] { print_field(match, field); });
    return field.results.complete ? Done : Interrupted;
}

}  // namespace

Command compare_command() {
    return {
        .name = "compare",
        .summary = "Finds out which evaluators or players are better, where they differ, and what a term is worth.",
        .example = "compare -v microchess classic turing",
        .operands = {"A B...", 1, Tournament::max_players},
        .options = Options{{"variant,v", "NAME", "a built-in variant or a JSON file; repeat for more", true},
                           {"terms", "", "switch off each term of A in turn, to see what it is worth"},
                           {"as", "KIND", "read the names as evaluators (the default if all can be) or players"},
                           {"search", "PLAYER", "whose search the evaluators get (default: boardwright)"},
                           {"games", "N", "at most N games a pairing and variant (default: 1000 for one, else 200)"},
                           {"minutes", "M", "play for at most M minutes"},
                           {"within", "ELO", "a difference below this counts as level (default: 30)"},
                           {"positions", "N", "how many disagreements to show (default: 3)"},
                           {"book", "FILE", "take openings from an EPD or PGN file"}} +
                   study_options(),
        .run = run_compare};
}

}  // namespace boardwright::cli
