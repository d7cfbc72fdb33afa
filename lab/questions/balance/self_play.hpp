#pragma once

#include <memory>
#include <optional>

#include "lab/play/tournament/tournament.hpp"

// What `balance` and `sweep` share: one player plays itself.
namespace boardwright {

// 200 games for each setup, and at least 400.
std::int64_t default_self_play_games(std::int64_t setups);

RandomOpenings unbiased_openings(int plies);

// A stronger evaluator in some of the variants would pass for a difference between the games. So unless the first
// player has the same one in all of them, it gets `classic`. A borrowed network plays its own game best, so it
// does not count as the same.
void level_evaluators(Tournament& study);

// What one thread plays one variant with.
class SelfPlayTable {
public:
    // `player` must outlive it. `stop` may be null.
    SelfPlayTable(const PlayerConfig& player, Game game, const std::atomic<bool>* stop)
        : player_(player), board_(std::move(game)), stop_(stop) {}

    Game& board() { return board_; }

    // The `configs` may differ from the player in their limits. The record lacks only `fixture`, and is empty if the
    // game was stopped.
    std::optional<GameRecord> play(Openings& openings, std::int64_t opening, const BySide<const PlayerConfig*>& configs,
                                   const Conditions& conditions, std::uint64_t seed);

private:
    bool stopped() const { return stop_ != nullptr && *stop_; }

    const PlayerConfig& player_;
    Game board_;
    const std::atomic<bool>* stop_;
    BySide<std::unique_ptr<Player>> players_;
};

// `concurrency`, or for 0 as many games as there are cores for.
int self_play_threads(const PlayerConfig& player, int concurrency);

}  // namespace boardwright
