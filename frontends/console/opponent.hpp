#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "frontends/console/language.hpp"
#include "search/player_config.hpp"

namespace boardwright::console {

// Any player, at one of RcSkak's eight levels.
class Opponent {
public:
    static constexpr int top_level = 8;

    Opponent(PlayerConfig config, const Game& game);

    const std::string& name() const { return config_.name; }
    int level() const { return level_; }
    bool expert() const { return expert_; }
    bool has_expert_style() const { return has_setting("expert"); }

    // The level and the style stay, unless the player states its own strength. An external engine is started at
    // once; if that throws, nothing is changed.
    void choose(PlayerConfig config, const Game& game);
    void set_level(int level);
    void set_expert(bool expert);
    // What the level means for this player.
    std::string strength(Language language) const;

    // Before a game that does not continue the last.
    void new_game(std::uint64_t seed);
    Analysis think(const Game& game, const std::atomic<bool>& stop, const Player::Progress& progress);

private:
    bool has_setting(std::string_view key) const;
    bool is_historic() const { return config_.is_historic(); }
    Limits limits() const;
    void start(const Game& game);

    PlayerConfig config_;
    int level_ = 1;
    bool expert_ = false;
    std::uint64_t seed_ = 0;
    // Started when it is first needed, for `variant_`.
    std::unique_ptr<Player> player_;
    std::shared_ptr<const Variant> variant_;
};

}  // namespace boardwright::console
