#include "frontends/library/configs.hpp"
#include "frontends/library/states.hpp"
#include "frontends/library/views.hpp"
#include "frontends/library/watching.hpp"
#include "lab/questions/balance/balance_output.hpp"
#include "lab/questions/balance/balance_study.hpp"

namespace boardwright::v1 {
namespace {

void read_conditions(Reader& json, Tournament& study) {
    study.conditions.limits = api::read_limits(json);
    const Node* clock = json.value("clock", "", "");
    try {
        if (clock != nullptr) study.conditions.clock = TimeControl::parse(clock->text);
    } catch (const InputError& error) {
        json.problems().add(*clock, error);
    }
    int& max_moves = study.conditions.adjudication.max_moves;
    max_moves = json.integer("max_moves", "", {1, max_moves}).value_or(study_max_moves);
    study.openings.plies = json.integer("random_plies", "", {0, most_study_plies}).value_or(study.openings.plies);
    study.seed = json.integer("seed", "", {0, INT64_MAX}).value_or(study.seed);
}

}  // namespace

std::string Library::balance(const std::vector<Game>& variants, std::string_view settings, const Watch& watch) const {
    return api::with_public_errors([&] {
        BalanceStudy::check_count(variants.size());
        Tournament match;
        for (const Game& game : variants) match.variants.push_back({.game = game.state_->fresh()});
        BalanceStudy::Question question;
        BalanceStudy::Run run{.stop = watch.stop};
        api::read_settings(settings, "balance", [&](Reader& json) {
            const auto player = api::read_player_at(json, "player", state_->additions);
            match.players = {player ? *player : api::player_from("boardwright", state_->additions)};
            read_conditions(json, match);
            question = {.games = json.integer("games", "", {2, BalanceSettings::max_games}),
                        .setup = json.text("setup", ""),
                        .win_nodes = json.integer("win_nodes", "", {1, BalanceStudy::most_win_nodes})};
            run.concurrency = api::read_concurrency(json).value_or(0);
            run.folder = json.text("out", "");
        });
        require_even(question.games);
        require_moves_after_opening(match);
        const BalanceStudy study(std::move(match), question);
        std::optional<StudyFiles> files;
        if (run.folder) files.emplace(*run.folder, BalanceStudy::file_name, BalanceStudy::telltale);

        run.on_games = [&](std::int64_t done, const std::string& variant) {
            api::report(watch, done, study.workload(), variant);
        };
        run.notify = [&](const std::string& sentence) { api::note(watch, sentence); };
        const std::vector<VariantBalance> results = study.measure(run);
        std::string json = balance_json(results, study.settings());
        if (files) files->write(json, balance_report(results, study.settings()), run.notify);
        return json;
    });
}

}  // namespace boardwright::v1
