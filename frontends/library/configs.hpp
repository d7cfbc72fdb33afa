#pragma once

#include <string>
#include <string_view>

#include "core/support/json/config_loader.hpp"
#include "lab/play/tournament/tournament_file.hpp"

// What the library's calls are given as JSON: configs, and settings. All of these throw InputError.
namespace boardwright::api {

// Messages call the text `name`, in place of a file's.
Node parse_text(std::string_view json, const std::string& name, Problems& problems);
void read_settings(std::string_view json, const std::string& call, const Reader::Read& read);
// The keys depth, nodes and movetime_ms.
Limits read_limits(Reader& settings);
// The key concurrency.
std::optional<std::int64_t> read_concurrency(Reader& settings);
// An object has no file to be named after. An external engine is named after its program.
void name_player(Node& entry);
// A key that holds a player in any form.
std::optional<PlayerConfig> read_player_at(Reader& settings, std::string_view key, const Additions& additions);

// Each takes a built-in name, a path or the text of a JSON object.
Game variant_from(std::string_view given, const Additions& additions);
PlayerConfig player_from(std::string_view given, const Additions& additions);
Node tournament_from(std::string_view given, Problems& problems);

}  // namespace boardwright::api
