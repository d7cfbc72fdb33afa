#include "frontends/cli/check_file.hpp"

#include <fmt/format.h>

#include "core/support/strings.hpp"
#include "evaluators/formula/formula_reader.hpp"
#include "frontends/cli/check_evaluator.hpp"
#include "frontends/cli/config_kinds.hpp"
#include "lab/play/engines/process.hpp"
#include "lab/play/tournament/tournament_file.hpp"
#include "search/player_config.hpp"
#include "variants/loader.hpp"

namespace boardwright {
namespace {

void look_for_engine(const PlayerConfig& player, CheckedFile& checked) {
    try {
        if (player.engine) find_program(player.engine->command.front(), player.engine->folder);
    } catch (const InputError& error) {
        checked.warnings.push_back(
            {.file = checked.file, .message = fmt::format("{} {}", quote(player.name), error.what())});
    }
}

void check_player(CheckedFile& checked, std::span<const Game> variants) {
    const PlayerConfig player = load_player(checked.file);
    look_for_engine(player, checked);
    if (player.engine) {
        checked.summary = "It is an external engine, which was not started; \"analyse --player\" tries it.";
    } else {
        checked.summary = fmt::format("It plays by the {} search{}.", player.search,
                                      player.evaluator.empty() ? "" : " and the " + player.evaluator + " evaluator");
        checked.summary = printable(checked.summary);
    }
    if (player.formula && !player.weights) check_formula(*player.formula, variants, checked);
}

void check_tournament(CheckedFile& checked) {
    const TournamentFile loaded = load_tournament(checked.file);
    for (const PlayerConfig& player : loaded.tournament.players) {
        look_for_engine(player, checked);
        // Throws if an evaluator's file does not fit.
        for (const TournamentVariant& variant : loaded.tournament.variants) {
            if (player.formula) player.explainer(variant.game);
        }
    }
    for (const std::string& note : loaded.notes) checked.warnings.push_back({.file = checked.file, .message = note});
    checked.summary = fmt::format("It is a {} of {} players and {} games.", loaded.tournament.format_name(),
                                  loaded.tournament.players.size(), loaded.tournament.total_games());
}

}  // namespace

CheckedFile check_file(const std::string& reference, std::span<const Game> variants) {
    CheckedFile checked{.file = reference};
    try {
        if (std::error_code ignored; reference.ends_with(".json") && !std::filesystem::exists(reference, ignored)) {
            throw InputError("there is no such file");
        }
        checked.kind = guess_kind(reference);
        if (checked.kind == ConfigKind::Variant) {
            Problems problems;
            const Node config = load_config(ConfigKind::Variant, reference, {}, problems);
            checked = check_variant(config, build_variant(config, problems));
            checked.file = reference;
        }
        if (checked.kind == ConfigKind::Player) check_player(checked, variants);
        if (checked.kind == ConfigKind::Evaluator) {
            Problems problems;
            const Formula formula = load_formula_leniently(reference, problems);
            check_formula(formula, variants, checked, std::move(problems));
        }
        if (checked.kind == ConfigKind::Tournament) check_tournament(checked);
    } catch (const InputError& error) {
        checked.problems = error.problems();
        for (Problem& problem : checked.problems) {
            if (problem.file.empty()) problem.file = reference;
        }
    }
    return checked;
}

}  // namespace boardwright
