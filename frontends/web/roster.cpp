#include "frontends/web/roster.hpp"

#include <algorithm>
#include <mutex>
#include <random>

#include <fmt/format.h>

#include "core/support/json/config_loader.hpp"
#include "core/support/strings.hpp"
#include "lab/play/engines/players.hpp"
#include "proof/tables/table_check.hpp"
#include "search/limited_player.hpp"
#include "search/registry.hpp"

namespace boardwright::web {
namespace {

constexpr const char* usual_opponent = "boardwright";

bool takes_setting(const PlayerConfig& player, const std::string& key) {
    return player.engine || std::ranges::count(find_search(player.search).settings, key) > 0;
}

std::string plies_text(int plies) {
    return fmt::format("{} {}", plies, plies == 1 ? "ply" : "plies");
}

void add_levels(Opponent& opponent, PlayerConfig player) {
    constexpr std::array<const char*, level_count> names{"beginner", "novice", "casual", "club", "expert", "master"};
    for (int level = 0; level < level_count; ++level) {
        player.elo = least_elo + level * (most_elo - least_elo) / (level_count - 1);
        opponent.strengths.push_back({fmt::format("level {}: {}", level + 1, names[level]), player});
    }
    opponent.levels = level_count;
}

// For a player that would think for ever: a few shallow depths, then more and more time.
void add_limit_strengths(Opponent& opponent, PlayerConfig player) {
    constexpr Milliseconds usual_time{1000};
    for (const int depth : {1, 2, 4, 6}) {
        player.limits = {.depth = depth};
        opponent.strengths.push_back({plies_text(depth), player});
    }
    for (const Milliseconds time : {usual_time / 10, usual_time, 3 * usual_time, 10 * usual_time, longest_search}) {
        player.limits = {.movetime = time};
        if (time == usual_time) opponent.usual_strength = opponent.strengths.size();
        opponent.strengths.push_back({fmt::format("{} s a move", static_cast<double>(time.count()) / 1000), player});
    }
}

// For a built-in player with a level or a depth: each value of it that the player accepts.
void add_setting_strengths(Opponent& opponent, const PlayerConfig& player, const std::string& key) {
    constexpr int highest = 8;
    for (int value = 1; value <= highest; ++value) {
        try {
            PlayerConfig config = load_player(fmt::format("{}:{}={}", player.name, key, value));
            if (config.fingerprint == player.fingerprint) opponent.usual_strength = opponent.strengths.size();
            opponent.strengths.push_back(
                {key == "depth" ? plies_text(value) : fmt::format("{} {}", key, value), std::move(config)});
        } catch (const InputError&) {
            continue;
        }
    }
}

Opponent opponent_of(const PlayerConfig& player, bool built_in) {
    Opponent opponent{.name = player.name, .description = player.description};
    if (!player.limits_itself() && takes_setting(player, "movetime_ms")) {
        if (has_levels(player)) add_levels(opponent, player);
        add_limit_strengths(opponent, player);
    } else if (built_in && (takes_setting(player, "level") || takes_setting(player, "depth"))) {
        add_setting_strengths(opponent, player, takes_setting(player, "level") ? "level" : "depth");
    } else {
        opponent.strengths.push_back({"fixed", player});
    }
    return opponent;
}

}  // namespace

bool has_levels(const PlayerConfig& player) {
    return !player.limits_itself() && !player.engine && !player.elo && takes_setting(player, "elo");
}

// An external engine that all requests share. It is not started again after a fault, as no request starts a program.
class Roster::RunningEngine {
public:
    RunningEngine(const PlayerConfig& config, const Game& game)
        : name_(config.name), variant_(game.shared_variant()), player_(start_player(config, game)) {
        player_->new_game(0);
    }

    Analysis think(const Game& game, const Limits& limits, const Player::Progress& progress) {
        if (game.variant().fingerprint != variant_->fingerprint) {
            throw InputError(fmt::format("{} was started for {}, and plays nothing else", name_, variant_->name));
        }
        const std::scoped_lock lock(mutex_);
        try {
            if (player_) return player_->think(game, limits, progress);
        } catch (const EngineFault& fault) {
            if (fault.kind() == EngineFault::Kind::Resignation) throw InputError(name_ + " resigns");
            fault_ = fault.what();
            player_.reset();
        }
        throw InputError(fmt::format("{} {}; it plays again once the server is restarted", name_, fault_));
    }

private:
    std::string name_;
    std::shared_ptr<const Variant> variant_;
    std::mutex mutex_;
    std::unique_ptr<Player> player_;
    std::string fault_;
};

Roster::Roster(const std::vector<std::string>& given, const Game& game, Milliseconds longest) : longest_(longest) {
    const auto is_listed = [&](const std::string& name) {
        return std::ranges::count(opponents_, name, &Opponent::name) > 0;
    };
    const std::vector<std::string> built_in = built_in_names(ConfigKind::Player);
    const auto is_built_in = [&](const std::string& name) { return std::ranges::count(built_in, to_lower(name)) > 0; };
    const auto add = [&](const std::string& reference) {
        if (is_built_in(reference) && is_listed(to_lower(reference))) return;
        PlayerConfig player = load_player(reference);
        // One that does not fit the variant is refused now, and not at its first move.
        if (player.formula) player.explainer(game);
        proof::require_tables(player.tables.get(), game);
        const std::string name = player.name;
        for (int copy = 2; !is_built_in(reference) && (is_listed(player.name) || is_built_in(player.name)); ++copy) {
            player.name = fmt::format("{} ({})", name, copy);
        }
        opponents_.push_back(opponent_of(player, is_built_in(reference)));
        engines_.push_back(player.engine ? std::make_unique<RunningEngine>(player, game) : nullptr);
    };
    std::ranges::for_each(given, add);
    // The first on the list is the usual opponent.
    add(usual_opponent);
    std::ranges::for_each(built_in, add);
}

Roster::~Roster() = default;

const Opponent& Roster::find(const std::string& name) const {
    const auto opponent = std::ranges::find(opponents_, name, &Opponent::name);
    if (opponent == opponents_.end()) {
        throw InputError(fmt::format("the player {} is neither built in nor given on the command line", quote(name)));
    }
    return *opponent;
}

Analysis Roster::analyse(const std::string& name, int lines, const Game& game, const std::atomic<bool>& stop,
                         const Player::Progress& progress) const {
    if (lines < 1 || lines > most_lines) throw InputError(fmt::format("an analysis has 1 to {} lines", most_lines));
    PlayerConfig config = find(name).strengths.back().config;
    if (config.engine || !takes_setting(config, "multipv")) config = find(usual_opponent).strengths.back().config;
    config.elo.reset();
    config.multipv = lines;
    return make_player(config, game)->think(game, {.movetime = longest_, .stop = &stop}, progress);
}

Analysis Roster::think(const std::string& name, std::size_t strength, const Game& game, const std::atomic<bool>& stop,
                       const Player::Progress& progress, const std::optional<Clock>& clock) const {
    const Opponent& opponent = find(name);
    if (strength >= opponent.strengths.size()) throw InputError(fmt::format("{} has no such strength", name));
    const PlayerConfig& config = opponent.strengths[strength].config;
    const Limits limits = config.limits_in_match({.movetime = longest_, .clock = clock, .stop = &stop});
    if (const auto& engine = engines_[&opponent - opponents_.data()]) return engine->think(game, limits, progress);

    const std::unique_ptr<Player> player = make_player(config, game);
    player->new_game(std::random_device()());
    return player->think(game, limits, progress);
}

}  // namespace boardwright::web
