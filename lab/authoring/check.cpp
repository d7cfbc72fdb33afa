#include "lab/authoring/check.hpp"

#include <fmt/core.h>

#include "core/text/strings.hpp"
#include "lab/authoring/config_kinds.hpp"
#include "lab/authoring/playtest.hpp"
#include "lab/engines/guardian.hpp"
#include "lab/records/variant_tag.hpp"
#include "lab/tournament/tournament_file.hpp"
#include "search/player_config.hpp"
#include "variants/loader.hpp"

namespace boardwright {
namespace {

const Node& place_of_doubt(const Node& config, const Playtest::Doubt& doubt) {
    const Node* place = &config;
    for (const std::string& key : doubt.keys) {
        if (const Node* inner = place->find(key)) place = inner;
    }
    return *place;
}

void examine_variant(const Node& config, const Game& game, CheckedFile& checked) {
    for (const std::string& name : built_in_names(ConfigKind::Variant)) {
        if (tag_names_variant(game.variant().name, name) &&
            load_variant(name).variant().fingerprint != game.variant().fingerprint) {
            checked.warnings.push_back(
                place_of_doubt(config, {.keys = {"name"}})
                    .place.problem(
                        fmt::format("a built-in variant is called {}, and saved games would be taken for that one's",
                                    quote(name))));
        }
    }
    const Playtest test = playtest(game);
    for (const Playtest::Doubt& doubt : test.doubts) {
        checked.warnings.push_back(place_of_doubt(config, doubt).place.problem(doubt.message));
    }
    checked.summary =
        fmt::format("In {} random games White won {}, Black won {} and {} drawn{}; the mean length in plies was {}.",
                    Playtest::games, test.white_wins, test.black_wins,
                    fmt::format("{} {}", test.draws, test.draws == 1 ? "was" : "were"),
                    test.unfinished() > 0 ? fmt::format(", with {} unfinished", test.unfinished()) : "",
                    test.plies / Playtest::games);
}

void check_variant(CheckedFile& checked) {
    Problems problems;
    const Node config = load_config(ConfigKind::Variant, checked.file, {}, problems);
    examine_variant(config, build_variant(config, problems), checked);
}

void look_for_engine(const PlayerConfig& player, CheckedFile& checked) {
    try {
        if (player.engine) find_program(player.engine->command.front(), player.engine->folder);
    } catch (const InputError& error) {
        checked.warnings.push_back(
            {.file = checked.file, .message = fmt::format("{} {}", quote(player.name), error.what())});
    }
}

void check_player(CheckedFile& checked) {
    const PlayerConfig player = load_player(checked.file);
    look_for_engine(player, checked);
    if (player.engine) {
        checked.summary = "It is an external engine, which was not started; \"analyse --player\" tries it.";
    } else {
        checked.summary = fmt::format("It plays by the {} search{}.", player.search,
                                      player.evaluator.empty() ? "" : " and the " + player.evaluator + " evaluator");
    }
}

void check_tournament(CheckedFile& checked) {
    const TournamentFile loaded = load_tournament(checked.file);
    for (const PlayerConfig& player : loaded.tournament.players) look_for_engine(player, checked);
    for (const std::string& note : loaded.notes) checked.warnings.push_back({.file = checked.file, .message = note});
    checked.summary = fmt::format("It is a {} of {} players and {} games.", loaded.tournament.format_name(),
                                  loaded.tournament.players.size(), loaded.tournament.total_games());
}

}  // namespace

CheckedFile check_built_variant(const Node& config, const Game& game) {
    CheckedFile checked{.kind = ConfigKind::Variant};
    examine_variant(config, game, checked);
    return checked;
}

CheckedFile check_file(const std::string& reference) {
    CheckedFile checked{.file = reference};
    try {
        if (std::error_code ignored; reference.ends_with(".json") && !std::filesystem::exists(reference, ignored)) {
            throw InputError("there is no such file");
        }
        checked.kind = guess_kind(reference);
        if (checked.kind == ConfigKind::Variant) check_variant(checked);
        if (checked.kind == ConfigKind::Player) check_player(checked);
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
