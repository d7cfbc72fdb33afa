#include "lab/questions/balance/balance_study.hpp"

#include <fmt/format.h>

#include "lab/play/records/record_pgn.hpp"
#include "lab/play/tournament/match.hpp"
#include "lab/questions/balance/self_play.hpp"
#include "lab/system/growing_file.hpp"

namespace boardwright {

void BalanceStudy::check_count(std::size_t variants) {
    if (variants == 0) throw InputError("there is no variant to examine");
    if (variants > Tournament::max_variants)
        throw InputError(fmt::format("at most {} variants can be examined at once", Tournament::max_variants));
}

BalanceStudy::BalanceStudy(Tournament study, const Question& question) : study_(std::move(study)) {
    study_.name = "balance";
    study_.settle();
    level_evaluators(study_);
    check_players(study_);
    settings_ = {.player = study_.players.front(),
                 .conditions = study_.conditions,
                 .games = question.games,
                 .setup = question.setup,
                 .random_plies = study_.openings.plies,
                 .seed = study_.seed};
    settings_.win_nodes = question.win_nodes.value_or(settings_.win_nodes);
    // The variants share one page.
    settings_.sampled_games /= study_.variants.size();
    for (const TournamentVariant& variant : study_.variants) workload_ += balance_workload(variant.game, settings_);
}

std::vector<VariantBalance> BalanceStudy::measure(const Run& run) const {
    std::optional<GrowingFile> games_file;
    if (run.folder) games_file.emplace(*run.folder / "balance.pgn");
    std::vector<VariantBalance> results;
    std::int64_t done = 0;
    for (const TournamentVariant& variant : study_.variants) {
        BalanceOptions options{.concurrency = run.concurrency, .stop = run.stop};
        options.on_games = [&](std::int64_t games) { run.on_games(done += games, variant.name()); };
        options.on_record = [&, board = variant.game](const GameRecord& game) mutable {
            if (games_file) games_file->append(record_pgn(study_, game, board));
        };
        results.push_back(measure_balance(variant.game, settings_, options));
        if (!results.back().complete) break;
    }
    if (const auto kept = games_file ? games_file->finish() : std::nullopt)
        run.notify(fmt::format("The earlier balance.pgn is kept as {}.", kept->string()));
    return results;
}

}  // namespace boardwright
