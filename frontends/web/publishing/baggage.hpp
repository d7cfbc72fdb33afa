#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/game.hpp"

namespace boardwright::web {

// What a page must carry besides the engine: files that need no others, and how to name them to it.
struct Baggage {
    std::string variant;
    std::vector<std::string> players;
    // The bytes, by their path in the module's own file system.
    std::map<std::string, std::string> files;

    // Each takes a reference as the command line does, and throws InputError.
    void pack_variant(const std::string& reference);
    // It must be able to play `game`.
    void pack_player(const std::string& reference, const Game& game);

    void pack_shipped_weights_for(const Variant& rules);
    void pack_all_shipped_weights();
};

}  // namespace boardwright::web
