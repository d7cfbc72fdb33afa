#pragma once

#include <memory>
#include <string>
#include <vector>

#include "search/player_config.hpp"

namespace boardwright::web {

// No search that a request starts takes longer.
constexpr Milliseconds longest_search{30'000};
// The levels at which the modern search errs as a person does.
constexpr int level_count = 6;
bool has_levels(const PlayerConfig& player);
constexpr int most_lines = 5;

// A player at each of its strengths, the weakest first.
struct Opponent {
    struct Strength {
        std::string label;
        PlayerConfig config;
    };

    std::string name;
    std::string description;
    std::vector<Strength> strengths;
    std::size_t usual_strength = 0;
    // So many of the first strengths are levels.
    std::size_t levels = 0;
};

// The players that a request may choose from: those of the command line, then the built-in ones. All are loaded,
// and external engines started, when it is made. A request only picks from the list, and can set no key.
class Roster {
public:
    // An external engine among the `given` plays only the variant of `game`.
    Roster(const std::vector<std::string>& given, const Game& game, Milliseconds longest = longest_search);
    ~Roster();

    const std::vector<Opponent>& opponents() const { return opponents_; }

    // Any thread may call it. Throws InputError for a choice that is not on the list.
    Analysis think(const std::string& name, std::size_t strength, const Game& game, const std::atomic<bool>& stop,
                   const Player::Progress& progress, const std::optional<Clock>& clock = {}) const;
    // The best `lines`, by that player at full strength if it has the modern search, and else by the usual one.
    Analysis analyse(const std::string& name, int lines, const Game& game, const std::atomic<bool>& stop,
                     const Player::Progress& progress) const;

private:
    class RunningEngine;

    const Opponent& find(const std::string& name) const;

    Milliseconds longest_;
    std::vector<Opponent> opponents_;
    // By opponent; null for all but external engines.
    std::vector<std::unique_ptr<RunningEngine>> engines_;
};

}  // namespace boardwright::web
