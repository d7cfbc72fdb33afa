#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/game.hpp"
#include "frontends/web/publishing/module_files.hpp"

namespace boardwright::web {

struct Publication {
    // A reference to the variant, and the position that the page opens with.
    std::string variant;
    Game game;
    // Every built-in game, the position editor and the workbench, and not just a board for the variant.
    bool is_studio = false;
    std::vector<std::string> players;
    // The opponent's at first, if it has levels.
    std::optional<int> level;
};

// Every such page has this near its start.
constexpr std::string_view published_page_mark = R"(<meta name="generator" content="Boardwright publish">)";

// The page of `serve` as one HTML file, with the engine inside it. Throws InputError.
std::string published_page(const Publication& publication, const EngineModule& engine);

}  // namespace boardwright::web
