#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/support/json/reader.hpp"
#include "lab/play/tournament/tournament.hpp"
#include "variants/registry.hpp"

namespace boardwright {

// What a program that embeds us lets configs name, besides what is built in.
struct Additions {
    std::vector<NamedRule> rules;
    std::vector<AddedEvaluator> evaluators;
    std::vector<Game> variants;
};

// A settled tournament, and how its file wants it run.
struct TournamentFile {
    Tournament tournament;
    // 0 for every core.
    int concurrency = 0;
    // For Shard::parse; "auto" means nothing until the tournament is run.
    std::string shard = "0/1";
    // What Tournament::settle() changed.
    std::vector<std::string> notes;
};

// `reference` is a built-in name or a path relative to `folder`. Variants, players and books are loaded too, but no
// engine is started. Throws InputError with every mistake found.
TournamentFile load_tournament(std::string_view reference, const std::filesystem::path& folder = {},
                               const Additions& additions = {});

// The same from a config whose ancestors are merged in. It throws for the mistakes already in `problems` too.
TournamentFile read_tournament(const Node& config, Problems& problems, const Additions& additions = {});

// Every key that a tournament file may have.
std::vector<KeyDescription> tournament_keys();

}  // namespace boardwright
