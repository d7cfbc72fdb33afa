#include "lab/play/tournament/match.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>

#include "core/notation/moves.hpp"
#include "core/support/json/node.hpp"
#include "core/support/random.hpp"
#include "core/support/threads.hpp"
#include "lab/play/openings/book.hpp"
#include "lab/play/tournament/player_pool.hpp"
#include "lab/play/tournament/schedule.hpp"
#include "lab/system/cores.hpp"
#include "proof/tables/table_check.hpp"

namespace boardwright {
namespace {

int games_at_a_time(const Tournament& tournament, const MatchOptions& options) {
    const int threads = std::ranges::max(tournament.players, {}, &PlayerConfig::threads).threads;
    const int wanted = options.concurrency > 0 ? options.concurrency : std::max(usable_cores() / threads, 1);
    return static_cast<int>(std::min<std::int64_t>(wanted, options.shard.share_of(tournament.total_games())));
}

// Threads take games in the order of their numbers and finish them in any order; the tally gets them in order again.
class Match {
public:
    Match(const Tournament& tournament, const MatchOptions& options)
        : tournament_(tournament), options_(options), schedule_(tournament), tally_(tournament) {
        for (int index = 0; index < std::ssize(tournament.variants); ++index) {
            const TournamentVariant& variant = tournament.variants[index];
            evaluators_.push_back(tournament.evaluators_in(index));
            const auto recorded = [this, index](std::int64_t opening, Game& game) {
                return recall_opening(opening, index, game);
            };
            // Seeded by the rules, so that a variant's openings do not depend on what else is played.
            const std::uint64_t seed = derive_seed(tournament.seed, variant.game.variant().fingerprint);
            generated_.push_back(variant.book
                                     ? nullptr
                                     : generate_openings(variant.game, tournament.openings, seed, &halted_, recorded));
        }
    }

    Results play() {
        ThreadPool threads(games_at_a_time(tournament_, options_));
        threads.start([this](int /*thread*/) { work(); });
        // A signal handler cannot wake us, so the caller's flag is polled.
        while (!threads.wait_for(poll_interval)) {
            const std::lock_guard lock(mutex_);
            if (interrupted()) halt();
        }
        if (failure_) std::rethrow_exception(failure_);
        return tally_.results();
    }

private:
    static constexpr Milliseconds poll_interval{20};
    // Bounds the memory that games behind a slow one can take.
    static constexpr std::size_t most_unreported = 2048;

    struct Job {
        Fixture fixture;
        std::int64_t opening = 0;
        std::optional<GameRecord>* slot = nullptr;
    };

    bool interrupted() const { return options_.stop != nullptr && *options_.stop; }

    void work() {
        try {
            PlayerPool pool(tournament_);
            std::vector<std::optional<Game>> boards(tournament_.variants.size());
            while (const std::optional<Job> job = take()) {
                std::optional<Game>& board = boards[job->fixture.variant];
                if (!board) board = tournament_.variants[job->fixture.variant].game;
                if (auto record = play_one(*job, *board, pool)) hand_in(*job, std::move(*record));
            }
        } catch (...) {
            const std::lock_guard lock(mutex_);
            fail(std::current_exception());
        }
    }

    std::optional<GameRecord> play_one(const Job& job, Game& game, PlayerPool& pool) {
        std::string setup;
        if (const auto& book = tournament_.variants[job.fixture.variant].book) {
            book->set_up(job.opening, game);
        } else {
            setup = generated_[job.fixture.variant]->set_up(job.opening, game);
        }
        if (halted_) return std::nullopt;
        auto record = referee_game(game, pool.seats_for(job.fixture), tournament_.conditions,
                                   derive_seed(tournament_.seed, job.fixture.number), &halted_);
        if (!record) return std::nullopt;
        if (record->ending == Ending::Fault) {
            // A signal to the whole job may reach an engine first, and that must not cost it a game.
            std::this_thread::sleep_for(poll_interval);
            if (interrupted()) return std::nullopt;
        }
        record->fixture = job.fixture;
        for (const Side side : both_sides) {
            record->evaluators[side] = evaluators_[job.fixture.variant][job.fixture.players[side]];
        }
        record->setup = std::move(setup);
        return record;
    }

    // Any finished game of an opening shows what the opening is.
    std::optional<std::string> recall_opening(std::int64_t opening, int variant, Game& game) {
        if (!options_.recall) return std::nullopt;
        const std::int64_t first = tournament_.first_game_of(opening, variant);
        std::optional<GameRecord> record;
        std::unique_lock lock(mutex_);
        for (int offset = 0; offset < 2 * tournament_.pairing_count() && !record; ++offset)
            record = options_.recall(first + offset);
        lock.unlock();
        if (!record) return std::nullopt;
        game.reset(record->start_fen);
        for (int ply = 0; ply < record->opening_plies; ++ply) game.play(parse_move(game, record->moves[ply].uci));
        return record->setup;
    }

    std::optional<Job> take() {
        std::unique_lock lock(mutex_);
        while (!halted_ && !interrupted() && next_ < tournament_.total_games()) {
            const bool new_round = schedule_.needs_pairing(next_);
            if (unreported_.size() >= (new_round ? 1 : most_unreported)) {
                room_.wait(lock);
                continue;
            }
            if (new_round) schedule_.pair_round(tally_);
            const std::int64_t number = next_++;
            if (!options_.shard.holds(number)) continue;
            auto& slot = unreported_.emplace_back(options_.recall ? options_.recall(number) : std::nullopt);
            if (!slot) return Job{schedule_.fixture(number), tournament_.opening_of(number), &slot};
            guarded([&] { report(); });
        }
        return std::nullopt;
    }

    void hand_in(const Job& job, GameRecord record) {
        const std::lock_guard lock(mutex_);
        if (halted_) return;
        guarded([&] {
            if (options_.keep) options_.keep(record);
            *job.slot = std::move(record);
            report();
        });
    }

    // The functions below need the lock.

    void report() {
        while (!halted_ && !unreported_.empty() && unreported_.front()) {
            const GameRecord& record = *unreported_.front();
            tally_.add(record);
            const bool wanted = !options_.on_game || options_.on_game(record, tally_);
            if (!wanted || tally_.decided()) halt();
            unreported_.pop_front();
            room_.notify_all();
        }
    }

    // Halts before the lock is given up, so that a callback that failed is not called again.
    void guarded(const std::function<void()>& action) {
        try {
            action();
        } catch (...) {
            fail(std::current_exception());
        }
    }

    void fail(const std::exception_ptr& failure) {
        if (!failure_) failure_ = failure;
        halt();
    }

    void halt() {
        halted_ = true;
        room_.notify_all();
    }

    const Tournament& tournament_;
    const MatchOptions& options_;
    std::vector<std::unique_ptr<Openings>> generated_;
    std::vector<std::vector<std::string>> evaluators_;
    std::atomic<bool> halted_ = false;

    std::mutex mutex_;
    std::condition_variable room_;
    Schedule schedule_;
    Tally tally_;
    std::int64_t next_ = 0;
    // The games from the oldest unfinished one on; those in progress are empty.
    std::deque<std::optional<GameRecord>> unreported_;
    std::exception_ptr failure_;
};

}  // namespace

Results play_match(const Tournament& tournament, const MatchOptions& options) {
    return Match(tournament, options).play();
}

void check_players(const Tournament& tournament) {
    std::vector<Game> variants;
    variants.reserve(tournament.variants.size());
    for (const TournamentVariant& variant : tournament.variants) variants.push_back(variant.game);
    proof::require_tables(tournament.conditions.adjudication.tables.get(), variants);
    Problems problems;
    for (int player = 0; player < std::ssize(tournament.players); ++player) {
        try {
            proof::require_tables(tournament.players[player].tables.get(), variants);
            for (int variant = 0; variant < std::ssize(tournament.variants); ++variant) {
                start_entrant(tournament, player, variant);
            }
        } catch (const InputError& error) {
            for (const Problem& problem : error.problems()) problems.add(problem);
        }
    }
    problems.throw_if_any();
}

}  // namespace boardwright
