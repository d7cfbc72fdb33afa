#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "lab/tournament/results.hpp"
#include "lab/tournament/tournament.hpp"

namespace boardwright {

constexpr int results_format_version = 1;

// The text of results.json.
std::string results_json(const Tournament& tournament, const Results& results);

// Parts of it.
nlohmann::ordered_json pairing_json(const Tournament& tournament, const PairingResult& pairing);
nlohmann::ordered_json sprt_json(const SprtResult& sprt);

}  // namespace boardwright
