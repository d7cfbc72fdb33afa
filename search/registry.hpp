#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/game_state.hpp"
#include "search/player_config.hpp"

namespace boardwright {

// A line of the registry of searches.
struct SearchEntry {
    // The keys of a player file that it heeds; any other setting is refused.
    std::vector<std::string> settings;
    // For a player that names none.
    std::string evaluator;
    // If given, checks the settings against each other and fills in what follows from them.
    void (*settle)(PlayerConfig& config, Reader& json) = nullptr;
    std::unique_ptr<Player> (*make)(const PlayerConfig& config, const Game& game) = nullptr;
};

// The search of a player that names none.
constexpr std::string_view default_search = "modern";

std::vector<std::string> search_names();
// Throws InputError for an unknown name.
SearchEntry find_search(std::string_view name);

// A SearchEntry::make for a player that is built as Search<G>(config, shared_rules).
template <template <class> class Search>
std::unique_ptr<Player> make_on_geometry(const PlayerConfig& config, const Game& game) {
    return visit_geometry<std::unique_ptr<Player>>(game, [&]<class G>(const GameOn<G>& state) {
        return std::make_unique<Search<G>>(config, state.shared_rules());
    });
}

}  // namespace boardwright
