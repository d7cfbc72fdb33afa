#include "lab/play/journal/outputs.hpp"

#include <map>
#include <span>

#include "core/support/threads.hpp"
#include "lab/play/records/record_pgn.hpp"
#include "lab/play/tournament/match.hpp"
#include "lab/play/tournament/results_json.hpp"
#include "lab/play/tournament/tally.hpp"
#include "lab/report/tournament_report.hpp"
#include "lab/system/atomic_file.hpp"
#include "lab/system/cores.hpp"

namespace boardwright {
namespace {

// Spelling moves means playing the games again, so each core takes a share of them.
std::string batch_pgn(const Tournament& tournament, std::span<const GameRecord> records) {
    const int threads = usable_cores();
    std::vector<std::map<int, Game>> boards(threads);
    std::string text;
    work_in_order(std::ssize(records), threads, [&](int thread, std::int64_t index) -> Conclusion {
        const int variant = records[index].fixture.variant;
        Game& board = boards[thread].try_emplace(variant, tournament.variants[variant].game).first->second;
        return [&text, pgn = record_pgn(tournament, records[index], board)] { text += pgn; };
    });
    return text;
}

void stream_pgn(const std::filesystem::path& path, const Tournament& tournament, const GameStream& games) {
    constexpr std::size_t batch_plies = 30'000;
    const File file(path, File::Mode::Overwrite);
    std::vector<GameRecord> batch;
    std::size_t plies = 0;
    games([&](const GameRecord& record) {
        batch.push_back(record);
        plies += record.moves.size() + 1;
        if (plies < batch_plies) return;
        file.write(batch_pgn(tournament, batch));
        batch.clear();
        plies = 0;
    });
    file.write(batch_pgn(tournament, batch));
    file.sync();
}

}  // namespace

void write_games_pgn(const Journal& journal, const GameStream& games) {
    const std::filesystem::path path = journal.folder() / "games.pgn";
    const std::filesystem::path draft = path.string() + ".tmp";
    try {
        stream_pgn(draft, journal.tournament(), games);
        journal.require_in_place();
        std::filesystem::rename(draft, path);
    } catch (...) {
        std::error_code ignored;
        std::filesystem::remove(draft, ignored);
        throw;
    }
}

Results tally_journal(const Journal& journal) {
    Tally tally(journal.tournament());
    for (std::int64_t number = 0; number < journal.tournament().total_games() && !tally.decided(); ++number) {
        if (const auto game = journal.find(number)) tally.add(*game);
    }
    return tally.results();
}

void write_outputs(const Journal& journal, const Results& results) {
    const Tournament& tournament = journal.tournament();
    // One pass over the journal serves both the PGN and the report.
    GameSample sample;
    const GameStream games = [&](const GameVisitor& visit) {
        journal.stream(results.games)([&](const GameRecord& game) {
            sample.add(game);
            visit(game);
        });
    };
    journal.require_in_place();
    write_games_pgn(journal, games);
    write_file_atomically(journal.folder() / "results.json", results_json(tournament, results));
    write_file_atomically(journal.folder() / "report.html", tournament_report(tournament, results, sample));
}

}  // namespace boardwright
