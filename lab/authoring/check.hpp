#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/config/library.hpp"
#include "core/game.hpp"

namespace boardwright {

struct CheckedFile {
    std::string file;
    // Unknown if the file cannot be read as JSON.
    std::optional<ConfigKind> kind;
    // A sentence on what a sound file holds.
    std::string summary;
    std::vector<Problem> problems;
    // What is allowed, but probably not meant.
    std::vector<Problem> warnings;
};

// Loads a variant, player or tournament, whichever `reference` is, and playtests a variant. No engine is started.
CheckedFile check_file(const std::string& reference);

// The warnings and the summary for `game`, which was built from `config`.
CheckedFile check_built_variant(const Node& config, const Game& game);

}  // namespace boardwright
