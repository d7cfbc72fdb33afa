#include "frontends/cli/tournament_summary.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/support/strings.hpp"
#include "frontends/cli/table.hpp"
#include "lab/play/journal/outputs.hpp"
#include "lab/play/tournament/results_json.hpp"
#include "lab/statistics/intervals.hpp"
#include "lab/system/this_process.hpp"

namespace boardwright::cli {
namespace {

std::string error_text(std::optional<double> error) {
    return error ? "±" + figure_text(std::max(*error, 0.1), 1) : "n/a";
}

void print_pairings_table(const Tournament& tournament, const Results& results) {
    constexpr std::size_t most_rows = 80;
    const std::vector<PairingResult>& pairings =
        results.pairings.size() <= most_rows ? results.pairings : results.totals;
    if (pairings.empty() || pairings.size() > most_rows) return;
    TableRows rows{{"Variant", "Player", "Opponent", "W-D-L", "Elo", "Error", "nElo", "LOS"}};
    for (const PairingResult& pairing : pairings) {
        const EloEstimate& estimate = pairing.estimate;
        rows.push_back({pairing.variant ? tournament.variants[*pairing.variant].name() : "all",
                        tournament.players[pairing.players[0]].name, tournament.players[pairing.players[1]].name,
                        fmt::format("{}-{}-{}", pairing.score.wins, pairing.score.draws, pairing.score.losses),
                        elo_text(estimate.elo, estimate.bound, 1), error_text(estimate.elo_error),
                        figure_text(estimate.nelo, 1, true), percent_text(estimate.los)});
    }
    print_table(std::move(rows), 3);
}

void print_sprt_verdict(const Tournament& tournament, const SprtResult& sprt) {
    const Sprt& test = sprt.test;
    fmt::print("\nSPRT of {} against {} in {} Elo (alpha {}, beta {}): LLR {} in [{}, {}] after {} pairs.\n", test.elo0,
               test.elo1, test.model_name(), test.alpha, test.beta, figure_text(sprt.llr, 2),
               figure_text(test.lower_bound(), 2), figure_text(test.upper_bound(), 2), sprt.pairs);
    if (sprt.exhausted) return;
    if (sprt.decision == Sprt::Decision::Continue) return fmt::print("No verdict yet; more games carry the test on.\n");
    const bool h1 = sprt.decision == Sprt::Decision::AcceptH1;
    fmt::print("{} is accepted: the lead of {} is nearer {} than {}.\n", h1 ? "H1" : "H0",
               printable(tournament.players[0].name), h1 ? test.elo1 : test.elo0, h1 ? test.elo0 : test.elo1);
}

void print_results_text(const Tournament& tournament, const Results& results) {
    const std::string limit = tournament.limit_text();
    fmt::print("{}: {}, {}{} games{}{}\n", printable(tournament.name), tournament.format_name(), results.games,
               results.complete ? "" : fmt::format(" of {}", tournament.total_games()), limit.empty() ? "" : ", ",
               limit);
    for (const std::string& sentence : evaluator_sentences(tournament, results))
        fmt::print("{}\n", printable(sentence));
    print_standings(tournament.player_names(), results.standings);
    print_pairings_table(tournament, results);
    if (results.sprt) print_sprt_verdict(tournament, *results.sprt);
    if (!results.warnings.empty()) fmt::print("\n");
    print_warnings(results.warnings);
}

}  // namespace

void print_standings(const std::vector<std::string>& names, const Standings& standings) {
    constexpr std::size_t longest_name = 100;
    const bool grouped = has_several_groups(standings);
    TableRows rows{{"#", "Player", "Elo", "Error", "Games", "Wins", "Draws", "Losses", "Points", "Score"}};
    if (grouped) rows.back().emplace_back("Group");
    int place = 0;
    int group = 0;
    for (const Standing& row : standings) {
        const WinsDrawsLosses& score = row.score;
        const Rating& rating = row.rating;
        if (std::exchange(group, rating.group) != rating.group) place = 0;
        rows.push_back({score.games() > 0 ? std::to_string(++place) : "", names[row.player].substr(0, longest_name),
                        elo_text(rating.elo, rating.bound, 1), error_text(rating.error), std::to_string(score.games()),
                        std::to_string(score.wins), std::to_string(score.draws), std::to_string(score.losses),
                        figure_text(score.points(), 1),
                        percent_text(score.games() > 0 ? std::optional(score.share()) : std::nullopt)});
        if (grouped) rows.back().push_back(rating.group < 0 ? "" : std::to_string(rating.group + 1));
    }
    print_table(std::move(rows), 2);
    fmt::print("\nElo is measured from the mean of the field. Errors are 95% intervals.\n");
    for (const std::string& caveat : rating_caveats(standings)) fmt::print("{}\n", caveat);
}

void print_warnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) fmt::print("Warning: {}\n", printable(warning));
}

void publish_results(const Journal& journal, const Results& results, bool as_json) {
    write_outputs(journal, results);
    if (as_json) {
        fmt::print("{}", results_json(journal.tournament(), results));
    } else {
        print_results_text(journal.tournament(), results);
    }
    std::fflush(stdout);
    print_notes({fmt::format("The games, the results and report.html are in {}.", journal.folder().string())});
}

void print_notes(const std::vector<std::string>& notes, std::FILE* stream) {
    const bool survived = survive_closed_pipes();
    for (const std::string& note : notes) std::fputs((printable(note) + '\n').c_str(), stream);
    std::fflush(stream);
    survive_closed_pipes(survived);
}

}  // namespace boardwright::cli
