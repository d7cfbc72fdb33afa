#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "evaluators/evaluation.hpp"
#include "evaluators/learned/weights.hpp"

// The format is described in docs/training.md.
namespace boardwright::learned {

std::string encode_weights(const Weights& weights);
std::uint64_t checksum_of_bytes(std::string_view bytes);
std::uint64_t checksum_of(const Weights& weights);

// These throw InputError, naming `source` or the path, for anything but a whole weights file.
Weights decode_weights(std::string_view bytes, const std::string& source);
SharedWeights load_weights(const std::filesystem::path& path);
// All but the numbers, which are not checked.
Weights decode_header(std::string_view bytes, const std::string& source);

}  // namespace boardwright::learned
