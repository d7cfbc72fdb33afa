#pragma once

#include <string>
#include <vector>

#include "core/game.hpp"
#include "core/notation/pgn_tags.hpp"
#include "frontends/console/language.hpp"

// Saving and loading. Both throw InputError with the file and the cause.
namespace boardwright::console {

struct LoadedGame {
    Game game;
    PgnTags tags;
    Result result = Result::Ongoing;
    bool more_follow = false;
};

// A failure leaves any older file whole.
void save_game(const std::string& path, std::string_view pgn, const Variant& variant, Language language);

// Game `number` of a PGN file, from 1, by the rules of one of the `known` variants or else of a built-in one.
LoadedGame load_game(const std::string& path, int number, const std::vector<Game>& known, Language language);

}  // namespace boardwright::console
