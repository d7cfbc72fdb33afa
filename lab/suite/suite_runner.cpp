#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>

#include <fmt/core.h>

#include "core/notation/moves.hpp"
#include "core/text/strings.hpp"
#include "lab/engines/players.hpp"
#include "lab/suite/suite.hpp"

namespace boardwright {
namespace {

// One thread's board and player.
class SuiteSolver {
public:
    SuiteSolver(Game game, const SuiteSettings& settings) : game_(std::move(game)), settings_(settings) {}

    SuiteAnswer solve(const SuitePosition& position) {
        SuiteAnswer answer;
        game_.reset(position.fen);
        count_paths(position, answer);
        try {
            if (position.needs_search() && !answer.miscounted) search(position, answer);
        } catch (const EngineFault& fault) {
            answer.complaint = fmt::format("the engine {}", fault.what());
        }
        answer.checked = answer.checked || position.needs_search();
        return answer;
    }

private:
    void count_paths(const SuitePosition& position, SuiteAnswer& answer) const {
        for (const auto& [depth, expected] : position.path_counts) {
            if (depth > settings_.deepest_count.value_or(depth) ||
                expected > settings_.largest_count.value_or(expected))
                return;
            answer = {.checked = true, .depth = depth, .nodes = game_.perft(depth)};
            if (answer.nodes == expected) continue;
            answer.miscounted = true;
            answer.complaint = fmt::format("depth {} has {} paths, not {}", depth, answer.nodes, expected);
            return;
        }
    }

    void search(const SuitePosition& position, SuiteAnswer& answer) {
        if (!player_) player_ = start_player(settings_.player, game_);
        player_->new_game(position.line);
        const Analysis analysis = player_->think(game_, settings_.search_limits);
        answer = {.move = to_san(game_, analysis.best_move()), .depth = analysis.depth, .nodes = analysis.nodes};

        const auto among = [&](const std::vector<Move>& moves) {
            return std::find(moves.begin(), moves.end(), analysis.best_move()) != moves.end();
        };
        const int win_in = sign_of(game_.turn()) * analysis.best().win_in.value_or(0);
        if (!position.best.empty() && !among(position.best)) {
            std::vector<std::string> wanted;
            wanted.reserve(position.best.size());
            for (const Move& move : position.best) wanted.push_back(to_san(game_, move));
            answer.complaint = "best is " + join_prose(wanted, "or");
        } else if (among(position.avoid)) {
            answer.complaint = "that move is to be avoided";
        } else if (position.best.empty() && position.mate_in && (win_in <= 0 || win_in >= 2 * *position.mate_in)) {
            answer.complaint = fmt::format("there is a mate in {}", *position.mate_in);
        }
    }

    Game game_;
    const SuiteSettings& settings_;
    std::unique_ptr<Player> player_;
};

}  // namespace

void run_suite(const std::vector<SuitePosition>& positions, const Game& game, const SuiteSettings& settings,
               const std::function<void(const SuitePosition&, const SuiteAnswer&)>& report) {
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::map<std::size_t, SuiteAnswer> early;
    std::size_t reported = 0;

    const auto work = [&](Game board) {
        try {
            SuiteSolver solver(std::move(board), settings);
            for (std::size_t index = next++; index < positions.size(); index = next++) {
                SuiteAnswer answer = solver.solve(positions[index]);
                const std::lock_guard lock(mutex);
                early.emplace(index, std::move(answer));
                while (const auto due = early.extract(reported)) report(positions[reported++], due.mapped());
            }
        } catch (...) {
            next = positions.size();
            throw;
        }
    };
    std::vector<std::future<void>> workers(std::min<std::size_t>(settings.concurrency, positions.size()));
    for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work, game);
    for (std::future<void>& worker : workers) worker.get();
}

}  // namespace boardwright
