#pragma once

#include <nlohmann/json_fwd.hpp>

#include "proof/problem.hpp"

// What surrounds a proof: its resources, and its answer as JSON.
namespace boardwright {

constexpr std::int64_t most_proof_megabytes = 100'000'000;

// By default a thread for each core, and half of the machine's memory.
proof::Resources proof_resources(std::optional<std::int64_t> threads, std::optional<std::int64_t> megabytes);
// Throws InputError if the game is over, and so sets no problem.
void require_open_game(const Game& game);

nlohmann::ordered_json solution_json(const Game& game, const proof::Solution& solution);
nlohmann::ordered_json problem_json(const Game& game, const proof::Stipulation& stipulation,
                                    const proof::ProblemSolution& solution);

}  // namespace boardwright
