#include <cmath>

#include <fmt/format.h>

#include "core/support/strings.hpp"
#include "frontends/cli/interrupt.hpp"
#include "frontends/cli/json_output.hpp"
#include "frontends/cli/progress_bar.hpp"
#include "frontends/cli/study_options.hpp"
#include "frontends/cli/table.hpp"
#include "lab/system/cores.hpp"
#include "lab/training/starting_point.hpp"
#include "variants/loader.hpp"

namespace boardwright::cli {
namespace {

using training::PlayerFiles;

void print_round(const training::Round& round) {
    fmt::print("{:>5.0f} s {:>10} positions  {:>3} units {:>+5.0f} ± {:<3.0f} Elo in {:>5} games  {}\n", round.seconds,
               round.positions, round.units, round.result.elo, round.result.elo_error, round.result.score.games(),
               round.accepted ? "kept" : "dropped");
    std::fflush(stdout);
}

void print_result(const Variant& variant, const training::TrainingResult& result, const PlayerFiles& files) {
    const training::PieceValues values = training::piece_values(variant, result);
    TableRows rows{{"piece", "worth in " + values.unit}};
    for (const auto& [name, value] : values.values) rows.push_back({name, fmt::format("{:.2f}", value)});
    if (result.improved && rows.size() > 1) print_table(rows, 1);
    fmt::print("\n{}\nThe player is {}, and {} has the details.\n", printable(training::verdict_of(result)),
               printable(files.player.string()), printable(files.page.string()));
}

void print_shard(Shard shard, std::int64_t positions, const PlayerFiles& files, bool as_json) {
    if (as_json) return print_json(training::shard_json(shard, positions));
    fmt::print("Shard {} has left {} positions in {}. The same command without --shard learns from them.\n",
               shard.text(), positions, printable(files.directory.string()));
}

ExitStatus run_train(const Arguments& arguments) {
    const Game game = load_variant(arguments.required("variant"));
    const Variant& variant = game.variant();
    const PlayerFiles files(arguments.required("out"));
    const int concurrency = read_concurrency(arguments);
    training::TrainingOptions options{
        .seconds = 60 * arguments.number("minutes", 0.01, 100'000).value_or(5),
        .threads = concurrency > 0 ? concurrency : usable_cores(),
        .seed = static_cast<std::uint64_t>(arguments.integer("seed", 0, INT64_MAX).value_or(1))};
    const std::optional<PlayerConfig> from =
        arguments.has("from") ? std::optional(load_player(arguments.required("from"))) : std::nullopt;
    training::StartOptions start = training::start_options(game, from ? &*from : nullptr);
    start.anew = arguments.has("anew");
    start.notify = [](const std::string& sentence) { fmt::print(stderr, "{}\n", printable(sentence)); };
    if (start.anew && arguments.has("shard"))
        throw InputError("--anew would set the other shards' games aside; give it to a run without --shard first");
    training::require_own_files(files);
    training::RunDirectory directory(files.directory, game, Shard::parse(arguments.text("shard").value_or("0/1")));
    const training::Checkpoint checkpoint = training::starting_point(variant, files, directory, start);

    std::optional<ProgressBar> bar(std::in_place, std::llround(options.seconds),
                                   arguments.has("shard") ? 0 : std::llround(checkpoint.seconds));
    options.stop = &catch_interrupts();
    options.on_progress = [&](const training::Progress& now) {
        bar->update(std::llround(now.seconds),
                    [&] { return fmt::format("{}, {} positions", now.doing, now.positions); });
    };
    if (arguments.has("shard")) {
        directory.admit_others();
        const std::int64_t positions = training::play_shard(game, directory, checkpoint, options);
        bar.reset();
        print_shard(directory.shard(), positions, files, arguments.json());
        return *options.stop ? Interrupted : Done;
    }
    options.on_round = [&](const training::Round& round) {
        bar->wipe();
        if (!arguments.json()) print_round(round);
    };
    const bool finished =
        training::train(game, directory, checkpoint, options, [&](const training::TrainingResult& result) {
            bar.reset();
            training::write_player_files(variant, result, files);
            arguments.json() ? print_json(training::training_json(variant, result, files))
                             : print_result(variant, result, files);
        });
    bar.reset();
    if (!finished)
        fmt::print(stderr, "Interrupted. The same command{} carries on.\n", start.anew ? " without --anew" : "");
    return finished ? Done : Interrupted;
}

}  // namespace

Command train_command() {
    return {.name = "train",
            .summary = "Learns an evaluator for a variant by self-play, and writes it as a player.",
            .example = "train -v microchess --minutes 2 --out my-player.json",
            .options = {{"variant,v", "NAME", "a built-in variant or a JSON file"},
                        {"out", "FILE", "the player to write; if it is an earlier result, training goes on from it"},
                        {"minutes", "M", "how long to take, the final test included (default: 5)"},
                        {"from", "PLAYER", "start from this player's weights (default: a related game's, or none)"},
                        {"shard", "K/N", "only play games, as share K, from 0, of N; \"auto\" under Slurm or mpirun"},
                        {"anew", "", "set the earlier games aside and start again, as after a change of the rules"},
                        {"seed", "N", "for the openings (default: 1)"},
                        {"concurrency", "N", "threads (default: one for each core)"}},
            .run = run_train};
}

}  // namespace boardwright::cli
