#pragma once

#include "lab/play/journal/journal.hpp"
#include "lab/play/tournament/match.hpp"

namespace boardwright {

// Plays the games that the journal lacks; `options.keep` hears of each once it is in there. Unless only a shard is
// played, the results are those of the whole journal, also after a stop.
Results play_into(Journal& journal, MatchOptions options);

// A few words for a progress line: who leads, and how a sequential test stands.
std::string standing_so_far(const Tournament& tournament, const Tally& tally);

}  // namespace boardwright
