#pragma once

#include "proof/problem.hpp"

// What `solve` prints.
namespace boardwright::cli {

void print_solution(const Game& game, const proof::Solution& solution);
void print_problem(const Game& game, const proof::Stipulation& stipulation, const proof::ProblemSolution& solution);

}  // namespace boardwright::cli
