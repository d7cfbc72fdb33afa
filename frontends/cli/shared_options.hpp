#pragma once

#include "core/game.hpp"
#include "frontends/cli/command.hpp"
#include "search/player_config.hpp"

// Groups of flags that several commands take.
namespace boardwright::cli {

// --variant, --setup, --fen and --moves.
Options position_options();
Game read_position(const Arguments& arguments);

// --evaluator, beside a command's own --player.
Options evaluator_option();
// --tables. Null without it; throws InputError unless the folder has tables for the game.
Options tables_option();
std::shared_ptr<const proof::TableFolder> read_tables(const Arguments& arguments, const Game& game);

// The player that --player, --evaluator and --tables describe. Throws InputError.
PlayerConfig read_player_flags(const Arguments& arguments, const std::string& usual_player);
// The same for one variant, which any tables of the player must cover.
PlayerConfig read_player_for(const Game& game, const Arguments& arguments, const std::string& usual_player);

// --depth, --nodes and --movetime.
Options limit_options();
Limits read_limits(const Arguments& arguments);
// With analysis_limits() applied.
Limits read_limits(const Arguments& arguments, const PlayerConfig& player);

}  // namespace boardwright::cli
