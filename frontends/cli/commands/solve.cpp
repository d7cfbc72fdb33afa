#include "core/notation/moves.hpp"
#include "core/support/strings.hpp"
#include "frontends/cli/json_output.hpp"
#include "frontends/cli/proof_options.hpp"
#include "frontends/cli/shared_options.hpp"
#include "frontends/cli/solution_text.hpp"
#include "frontends/cli/tournament_summary.hpp"
#include "lab/questions/proofs/checkpoint_file.hpp"
#include "lab/questions/proofs/solving.hpp"

namespace boardwright::cli {
namespace {

std::optional<proof::Stipulation> read_stipulation(const Arguments& arguments) {
    using enum proof::Stipulation::Kind;
    std::optional<proof::Stipulation> stipulation;
    for (const auto& [flag, kind] : {std::pair("mate", Mate), {"helpmate", Helpmate}, {"selfmate", Selfmate}}) {
        const auto moves = arguments.integer(flag, 1, proof::Stipulation::max_moves);
        if (!moves) continue;
        if (stipulation || arguments.has("shortest"))
            throw InputError("give only one of --shortest, --mate, --helpmate and --selfmate");
        stipulation = {kind, static_cast<int>(*moves)};
    }
    return stipulation;
}

// The same command finds it again, and no other does.
std::string checkpoint_name(const Game& game, const std::optional<proof::Stipulation>& stipulation) {
    std::string question = game.start_fen() + (stipulation ? stipulation->text() : "");
    for (const Move& move : game.moves()) question += ' ' + to_uci(game.variant(), move);
    return fmt::format("solve-{:08x}.checkpoint", derive_seed(game.variant().fingerprint, hash_text(question)) >> 32);
}

ExitStatus run_solve(const Arguments& arguments) {
    const Game game = read_position(arguments);
    const std::optional<proof::Stipulation> stipulation = read_stipulation(arguments);
    if (stipulation) require_open_game(game);
    const auto folder = read_tables(arguments, game);
    const auto tables = folder ? folder->tables_for(game) : nullptr;
    ProgressBar status;
    proof::Resources resources = read_resources(arguments, status);
    if (const auto seconds = arguments.number("seconds", 0.001, 1e9))
        resources.time = std::chrono::duration<double>(*seconds);
    resources.nodes = arguments.integer("nodes", 1, INT64_MAX);
    CheckpointFile checkpoint(arguments.text("checkpoint").value_or(checkpoint_name(game, stipulation)),
                              arguments.has("checkpoint"));

    const auto conclude = [&](bool is_complete) {
        status.wipe();
        if (checkpoint.was_resumed()) print_notes({fmt::format("Carried on from {}.", checkpoint.path().string())});
        if (is_complete) checkpoint.remove();
        if (checkpoint.exists())
            print_notes(
                {fmt::format("The work is kept in {}, and the same command carries on.", checkpoint.path().string())});
    };
    if (stipulation) {
        const proof::ProblemSolution solution = proof::solve_problem(
            game,
            {.resources = resources, .stipulation = *stipulation, .tables = tables, .checkpoint = checkpoint.hooks()});
        conclude(solution.undecided.empty());
        arguments.json() ? print_json(problem_json(game, *stipulation, solution))
                         : print_problem(game, *stipulation, solution);
    } else {
        const proof::Solution solution = proof::solve(game, {.resources = resources,
                                                             .wants_shortest = arguments.has("shortest"),
                                                             .tables = tables,
                                                             .checkpoint = checkpoint.hooks()});
        conclude(solution.is_complete);
        arguments.json() ? print_json(solution_json(game, solution)) : print_solution(game, solution);
    }
    return *resources.stop ? Interrupted : Done;
}

}  // namespace

Command solve_command() {
    return {.name = "solve",
            .summary = "Proves a position won, lost or drawn, or finds every solution of a problem.",
            .example = "solve -v tictactoe",
            .options = position_options() +
                       Options{{"shortest", "", "prove the length of the quickest win too"},
                               {"mate", "N", "list every first move that wins within N moves"},
                               {"helpmate", "N", "the same for being beaten with the help of both sides"},
                               {"selfmate", "N", "the same for forcing the other side to win"},
                               {"seconds", "S", "give up after this time (default: never)"},
                               {"nodes", "N", "give up after so many nodes"},
                               {"checkpoint", "FILE",
                                "where to keep the work (default: solve-HASH.checkpoint, for long runs)"}} +
                       tables_option() + resource_options(),
            .run = run_solve};
}

}  // namespace boardwright::cli
