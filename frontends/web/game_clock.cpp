#include "frontends/web/game_clock.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/support/json/whole_number.hpp"

namespace boardwright::web {
namespace {

Milliseconds milliseconds_of(const Json& number) {
    return Milliseconds(std::max(whole_number<int>(number), 0));
}

}  // namespace

GameClock GameClock::of_request(const Json& request) {
    GameClock clock{.control = request.value("clock", ""), .has_fallen = request.value("flagged", false)};
    if (!request.contains("times")) return clock;
    for (const Json& time : request.at("times")) clock.times.push_back(milliseconds_of(time));
    return clock;
}

Outcome GameClock::outcome(const Game& game) const {
    if (const Outcome on_board = game.outcome(); on_board || !has_fallen) return on_board;
    if (game.can_win(~game.turn())) return Outcome::win(~game.turn(), "time ran out");
    return {game.variant().traits.drawn, "time ran out against too few pieces to win"};
}

void GameClock::add_notes(const Game& game, PgnNotes& notes) const {
    if (control.empty()) return;
    notes.tags.push_back({"TimeControl", control});
    if (has_fallen && !game.outcome()) notes.tags.push_back({"Termination", "time forfeit"});
    for (const Milliseconds time : times) {
        const std::chrono::hh_mm_ss left(time);
        notes.comments.push_back(
            fmt::format("[%clk {}:{:02}:{:02}]", left.hours().count(), left.minutes().count(), left.seconds().count()));
    }
}

std::optional<Clock> time_left(const Json& request) {
    if (!request.contains("timeLeft")) return std::nullopt;
    const Json& left = request.at("timeLeft");
    return Clock{.remaining = {{milliseconds_of(left.at("white")), milliseconds_of(left.at("black"))}},
                 .increment = milliseconds_of(left.at("increment"))};
}

}  // namespace boardwright::web
