#include <algorithm>

#include <fmt/format.h>

#include "frontends/library/configs.hpp"
#include "frontends/library/states.hpp"
#include "frontends/library/views.hpp"
#include "frontends/library/watching.hpp"
#include "lab/play/journal/outputs.hpp"
#include "lab/play/journal/recorded_match.hpp"
#include "lab/play/tournament/results_json.hpp"

namespace boardwright::v1 {
namespace {

// Without a folder, nothing is kept.
Results play_file(const TournamentFile& file, const std::optional<std::filesystem::path>& folder, const Watch& watch) {
    const Tournament& tournament = file.tournament;
    if (Shard::parse(file.shard).count > 1)
        throw Error(fmt::format("{}: only the tournament command plays shards", printable(tournament.name)));
    check_players(tournament);
    for (const std::string& sentence : file.notes) api::note(watch, sentence);

    std::int64_t done = 0;
    MatchOptions options{.concurrency = file.concurrency, .stop = watch.stop};
    options.on_game = [&](const GameRecord& /*game*/, const Tally& tally) {
        if (watch.on_progress) api::report(watch, ++done, tournament.total_games(), standing_so_far(tournament, tally));
        return true;
    };
    if (!folder) return play_match(tournament, options);

    Journal journal(*folder, tournament, Shard());
    for (const std::string& sentence : journal.notes()) api::note(watch, sentence);
    Results results = play_into(journal, options);
    write_outputs(journal, results);
    return results;
}

}  // namespace

std::vector<Standing> Library::play_tournament(std::string_view tournament, const std::filesystem::path& folder) const {
    return api::with_public_errors([&] {
        Problems problems;
        const TournamentFile file =
            read_tournament(api::tournament_from(tournament, problems), problems, state_->additions);
        const Results results = play_file(file, folder, {});
        std::vector<Standing> standings;
        for (const auto& row : results.standings) {
            const WinsDrawsLosses& score = row.score;
            standings.push_back({file.tournament.players[row.player].name, score.wins, score.draws, score.losses});
        }
        return standings;
    });
}

std::string Library::tournament(std::string_view tournament, std::string_view settings, const Watch& watch) const {
    return api::with_public_errors([&] {
        Problems problems;
        Node config = api::tournament_from(tournament, problems);
        Node changes = api::parse_text(settings, "tournament", problems);
        if (const Node* parent = changes.find("extends")) problems.add(*parent, "the tournament itself is the parent");
        std::optional<std::filesystem::path> folder;
        if (const Node* out = changes.find("out"); out != nullptr && !out->is(Node::Type::Null)) {
            if (!out->is(Node::Type::String)) problems.add(*out, "must be the path of a folder");
            folder = out->text;
        }
        changes.erase("out");
        config.merge(changes);
        for (Node& key : config.children) {
            if (equal_ignoring_case(key.key, "players")) std::ranges::for_each(key.children, api::name_player);
        }
        const TournamentFile file = read_tournament(config, problems, state_->additions);
        return results_json(file.tournament, play_file(file, folder, watch));
    });
}

}  // namespace boardwright::v1
