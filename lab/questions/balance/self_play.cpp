#include "lab/questions/balance/self_play.hpp"

#include <algorithm>
#include <thread>

#include "core/support/random.hpp"
#include "evaluators/learned/shipped.hpp"
#include "lab/play/engines/players.hpp"
#include "lab/system/cores.hpp"

namespace boardwright {

std::int64_t default_self_play_games(std::int64_t setups) {
    constexpr std::int64_t games_per_setup = 200;
    return games_per_setup * std::max<std::int64_t>(setups, 2);
}

// Colours are not swapped here, so nothing cancels a trap that the filter misses: it looks deeper than a tournament's.
RandomOpenings unbiased_openings(int plies) {
    return {.plies = plies, .odd_and_even = true, .depth = 5};
}

void level_evaluators(Tournament& study) {
    if (study.variants.size() < 2) return;
    PlayerConfig& player = study.players.front();
    const bool picks_weights = player.evaluator == "strongest" && !player.weights;
    for (int variant = 0; variant < std::ssize(study.variants); ++variant) {
        if (study.evaluators_in(variant) != study.evaluators_in(0) ||
            (picks_weights && !learned::shipped_weights(study.variants[variant].game.variant()))) {
            player.evaluator = "classic";
            return;
        }
    }
}

std::optional<GameRecord> SelfPlayTable::play(Openings& openings, std::int64_t opening,
                                              const BySide<const PlayerConfig*>& configs, const Conditions& conditions,
                                              std::uint64_t seed) {
    const std::string setup = openings.set_up(opening, board_);
    if (stopped()) return std::nullopt;
    BySide<Seat> seats{};
    for (const Side side : both_sides) {
        if (!players_[side]) players_[side] = start_player(player_, board_);
        seats[side] = {configs[side], players_[side].get()};
    }
    auto record = referee_game(board_, seats, conditions, derive_seed(seed, opening), stop_);
    // A signal to the whole job may reach an engine first, and that must not cost it a game.
    if (record && record->ending == Ending::Fault) std::this_thread::sleep_for(Milliseconds(20));
    if (!record || stopped()) return std::nullopt;
    record->setup = setup;
    for (const Side side : both_sides) record->evaluators[side] = player_.evaluator_on(board_.variant());
    return record;
}

int self_play_threads(const PlayerConfig& player, int concurrency) {
    return concurrency > 0 ? concurrency : std::max(usable_cores() / player.threads, 1);
}

}  // namespace boardwright
