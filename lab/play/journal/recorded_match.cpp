#include "lab/play/journal/recorded_match.hpp"

#include <fmt/format.h>

#include "lab/play/journal/outputs.hpp"
#include "lab/statistics/intervals.hpp"

namespace boardwright {

Results play_into(Journal& journal, MatchOptions options) {
    options.recall = [&](std::int64_t number) { return journal.find(number); };
    options.keep = [&journal, on_kept = options.keep](const GameRecord& game) {
        journal.append(game);
        if (on_kept) on_kept(game);
    };
    Results results = play_match(journal.tournament(), options);
    journal.sync();
    journal.require_in_place();
    // Games may have finished after one that was given up.
    if (!results.complete && options.shard.count == 1) return tally_journal(journal);
    return results;
}

std::string standing_so_far(const Tournament& tournament, const Tally& tally) {
    int leader = 0;
    for (int player = 1; player < std::ssize(tournament.players) && !tally.sprt(); ++player) {
        if (tally.score_of(player).share() > tally.score_of(leader).share()) leader = player;
    }
    const std::string llr = tally.sprt() ? "LLR " + figure_text(tally.sprt()->llr, 2) + "  " : "";
    return fmt::format("{}{} {:.1f}%", llr, tournament.players[leader].name, 100 * tally.score_of(leader).share());
}

}  // namespace boardwright
