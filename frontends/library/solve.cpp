#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "frontends/library/configs.hpp"
#include "frontends/library/states.hpp"
#include "frontends/library/views.hpp"
#include "frontends/library/watching.hpp"
#include "lab/play/tournament/results_json.hpp"
#include "lab/questions/proofs/checkpoint_file.hpp"
#include "lab/questions/proofs/solving.hpp"
#include "proof/tables/table_check.hpp"

namespace boardwright::v1 {
namespace {

struct ProofRequest {
    proof::SolveSettings settings;
    std::optional<proof::Stipulation> stipulation;
    std::optional<std::string> tables;
    std::optional<std::string> checkpoint;
};

ProofRequest read_proof_request(Reader& json) {
    using enum proof::Stipulation::Kind;
    ProofRequest request;
    request.settings.wants_shortest = json.flag("shortest", "").value_or(false);
    for (const auto& [key, kind] : {std::pair("mate", Mate), {"helpmate", Helpmate}, {"selfmate", Selfmate}}) {
        const auto moves = json.integer(key, "", {1, proof::Stipulation::max_moves});
        if (!moves) continue;
        if (request.stipulation || request.settings.wants_shortest)
            json.fail(key, "give only one of shortest, mate, helpmate and selfmate");
        request.stipulation = {kind, static_cast<int>(*moves)};
    }
    proof::Resources& resources = request.settings.resources;
    resources = proof_resources(api::read_concurrency(json), json.integer("memory_mb", "", {1, most_proof_megabytes}));
    if (const auto seconds = json.number("seconds", "", 0.001, 1e9)) resources.time = Seconds(*seconds);
    resources.nodes = json.integer("nodes", "", {1, INT64_MAX});
    request.tables = json.text("tables", "");
    request.checkpoint = json.text("checkpoint", "");
    return request;
}

nlohmann::ordered_json answer(const boardwright::Game& game, const ProofRequest& request) {
    const proof::SolveSettings& settings = request.settings;
    if (!request.stipulation) return solution_json(game, proof::solve(game, settings));
    require_open_game(game);
    return problem_json(game, *request.stipulation,
                        proof::solve_problem(game, {.resources = settings.resources,
                                                    .stipulation = *request.stipulation,
                                                    .tables = settings.tables,
                                                    .checkpoint = settings.checkpoint}));
}

}  // namespace

std::string Library::solve(const Game& game, std::string_view settings, const Watch& watch) const {
    return api::with_public_errors([&] {
        const boardwright::Game& own = game.state_->between_turns();
        ProofRequest request;
        api::read_settings(settings, "solve", [&](Reader& json) { request = read_proof_request(json); });
        if (request.tables) {
            const proof::TableFolder folder(*request.tables);
            proof::require_tables(&folder, own);
            request.settings.tables = folder.tables_for(own);
        }
        proof::Resources& resources = request.settings.resources;
        resources.stop = watch.stop;
        resources.on_progress = [&](const std::string& task, std::uint64_t nodes) {
            api::report(watch, nodes, resources.nodes.value_or(0), task);
        };
        std::optional<CheckpointFile> checkpoint;
        if (request.checkpoint) request.settings.checkpoint = checkpoint.emplace(*request.checkpoint, true).hooks();

        const nlohmann::ordered_json document = answer(own, request);
        if (checkpoint && checkpoint->was_resumed())
            api::note(watch, fmt::format("Carried on from {}.", *request.checkpoint));
        if (checkpoint && document.at("complete").get<bool>()) checkpoint->remove();
        return document_text(document);
    });
}

}  // namespace boardwright::v1
