#pragma once

#include <string>
#include <vector>

#include "core/notation/pgn_writer.hpp"
#include "frontends/web/views.hpp"

namespace boardwright::web {

// The page runs the clocks, and says how they have gone.
struct GameClock {
    // As PGN's TimeControl, such as "180+2"; empty for a game without clocks.
    std::string control;
    // What the mover had left after each move.
    std::vector<Milliseconds> times;
    // The side to move has run out of time.
    bool has_fallen = false;

    // From a request's "clock", "times" and "flagged", if it has them.
    static GameClock of_request(const Json& request);

    // How `game` stands, the clocks included.
    Outcome outcome(const Game& game) const;
    void add_notes(const Game& game, PgnNotes& notes) const;
};

// A request's "timeLeft", for a search.
std::optional<Clock> time_left(const Json& request);

}  // namespace boardwright::web
