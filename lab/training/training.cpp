#include "lab/training/training.hpp"

#include <chrono>

#include "evaluators/learned/network/kinship.hpp"
#include "evaluators/learned/network/lineage.hpp"
#include "lab/training/datagen.hpp"
#include "lab/training/fit.hpp"

namespace boardwright::training {
namespace {

using learned::Network;
using learned::Weights;

// More would bring in the blunders that follow in such quick games, and less would only repeat what is known.
constexpr double td_lambda = 0.75;

// Games are written this often, which is all that a kill can cost.
constexpr double seconds_between_saves = 10;

// Many shallow games teach more than a few deep ones, but less so as they pile up.
std::uint64_t nodes_after(std::int64_t positions) {
    return std::llround(100 * std::cbrt(std::max(1.0, positions / 1e6)));
}

// A wider network is slower too, so each doubling asks for four times the positions.
int units_for(const learned::Architecture& architecture, std::size_t positions) {
    constexpr double positions_a_weight = 25;
    constexpr int most_weights = 7'000'000;
    const double rows = 2.0 * architecture.banks() * architecture.kinds() * architecture.squares();
    int units = architecture.units;
    while (2 * units <= learned::max_units && 2 * units * architecture.feature_rows() <= most_weights &&
           positions >= positions_a_weight * 2 * units * std::max(rows, 500.0) * units / learned::block_units)
        units *= 2;
    return units;
}

class Stopwatch {
public:
    explicit Stopwatch(double spent = 0) : spent_(spent) {}

    double seconds() const {
        return spent_ + std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
    }

private:
    double spent_;
    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

class Run {
public:
    Run(const Game& game, RunDirectory& directory, Checkpoint checkpoint, const TrainingOptions& options)
        : game_(game),
          directory_(directory),
          state_(std::move(checkpoint)),
          options_(options),
          dataset_(game.variant(), (state_.latest ? state_.latest : state_.best)->eval_scale, td_lambda) {}

    bool complete(const std::function<void(const TrainingResult&)>& deliver) {
        load_games();
        if (stopped()) return false;
        clock_ = Stopwatch(state_.seconds);
        learn();
        save();
        const TrainingResult result = stopped() ? TrainingResult() : test_best();
        if (stopped()) return false;
        deliver(result);
        // A candidate that the test has neither proved nor refuted is what the next run plays with.
        if (!result.test || result.test->shows_loss()) state_.best = result.weights;
        state_.start = result.weights;
        state_.earlier_seconds += seconds();
        state_.seconds = 0;
        directory_.save_checkpoint(state_);
        return true;
    }

private:
    double seconds() const { return clock_.seconds(); }
    bool stopped() const { return options_.stop != nullptr && *options_.stop; }
    std::int64_t positions() const { return state_.forgotten + std::ssize(dataset_.points()) + unsaved_.positions; }
    // No two matches in a run directory share their openings.
    std::uint64_t fresh_seed() { return derive_seed(derive_seed(options_.seed, positions()), ++seeds_); }

    bool report(std::string_view doing) const {
        if (options_.on_progress) options_.on_progress({seconds(), doing, positions()});
        return !stopped();
    }

    void load_games() {
        directory_.convert_records();
        // A full disk can cut short a file of every shard, so all are named at once.
        std::vector<Problem> damage;
        for (const std::filesystem::path& file : directory_.position_files()) {
            try {
                directory_.read_positions(file, [&](std::string bytes) { take_in(file, std::move(bytes)); });
            } catch (const InputError& error) {
                damage.push_back(error.problems().front());
            }
            if (options_.on_progress) options_.on_progress({state_.seconds, "reading", positions()});
            if (stopped()) return;
        }
        if (!damage.empty()) throw InputError(std::move(damage));
    }

    void take_in(const std::filesystem::path& file, std::string bytes) {
        dataset_.add(std::move(bytes));
        files_.push_back(file);
        for (; dataset_.bytes() > Dataset::most_bytes; files_.pop_front()) {
            const std::size_t before = dataset_.points().size();
            dataset_.forget_oldest();
            state_.forgotten += static_cast<std::int64_t>(before - dataset_.points().size());
            directory_.remove_positions(files_.front());
        }
    }

    void save() {
        if (unsaved_.positions > 0) {
            const std::filesystem::path file = directory_.write_positions(unsaved_.bytes);
            take_in(file, std::exchange(unsaved_, {}).bytes);
        }
        state_.seconds = seconds();
        directory_.save_checkpoint(state_);
    }

    // Rounds grow with the games in store, since it takes ever more to make a difference.
    void learn() {
        const double end = options_.seconds - std::min(0.1 * options_.seconds, 40.0);
        const double shortest = std::min(0.04 * options_.seconds, 8.0);
        const double last_match = std::min(0.02 * options_.seconds, 10.0);
        // Shards may have left games, which come first.
        const std::int64_t fitted = state_.rounds.empty() ? 0 : state_.rounds.back().positions;
        bool has_new_games = positions() > fitted + fitted / 4;
        if (!has_new_games && state_.rounds.empty() && state_.latest && state_.latest != state_.best)
            try_latest(seconds() + shortest / 2);
        if (!state_.latest) imitate_best(std::min(0.08 * options_.seconds, 60.0));
        for (double fit_seconds = shortest / 2; !stopped() && (seconds() < end - shortest || !has_fitted_);) {
            const double last_fit = std::min(2.5 * fit_seconds, 0.15 * options_.seconds);
            const double left = end - last_match - last_fit - seconds();
            const double length =
                std::clamp(0.5 * (state_.earlier_seconds + seconds()), shortest, options_.seconds / 5);
            const bool is_last = !has_new_games && left < 1.5 * length + fit_seconds;
            if (!has_new_games)
                play(state_.best, nullptr, seconds() + std::max(is_last ? left : 0.7 * length, shortest / 4));
            save();
            if (stopped() || dataset_.points().empty()) return;

            const Stopwatch fitting;
            const double allowed = std::exchange(has_new_games, false) ? 0.6 * end : is_last ? last_fit : 0.3 * length;
            fit_latest(is_last ? 3 : 2, allowed);
            fit_seconds = fitting.seconds();
            try_latest(is_last ? std::max(end, seconds() + last_match / 2) : std::min(seconds() + 0.3 * length, end));
            if (is_last) return;
        }
    }

    FitOptions fit_options(FitOptions options) {
        options.threads = options_.threads;
        options.seed = fresh_seed();
        options.may_go_on = [this] { return report("fitting"); };
        return options;
    }

    // Results are noisy and few, but an evaluator's own scores are exact, and a search asks for a hundred at each move.
    void imitate_best(double allowed_seconds) {
        constexpr std::int64_t most_leaves = 5'000'000;
        const double end = seconds() + allowed_seconds;
        PackedGames leaves;
        play(state_.best, nullptr, seconds() + 0.55 * allowed_seconds, [&](const PackedGames& more) {
            if (leaves.positions < most_leaves) leaves.append(more);
        });
        save();
        if (stopped() || leaves.positions == 0 || dataset_.points().empty()) return;
        const int eval_scale = dataset_.eval_scale();
        Dataset scores(game_.variant(), eval_scale, 0);
        scores.add(std::move(leaves.bytes));
        const Network start =
            learned::newborn(learned::architecture_for(game_), learned::character_of(game_.variant()), eval_scale);
        Network fitted =
            fit(start, game_, scores.points(),
                fit_options(
                    {.epochs = 5, .seconds = std::max(end - seconds(), 0.3 * allowed_seconds), .memory_epochs = 3}));
        if (stopped()) return;
        state_.prior = state_.latest =
            std::make_shared<const Weights>(Weights::of(game_.variant(), std::move(fitted), eval_scale));
    }

    void fit_latest(double epochs, double allowed_seconds) {
        const int eval_scale = dataset_.eval_scale();
        // The earliest games were played by the weakest players.
        const std::span<const DataPoint> all = dataset_.points();
        const std::span<const DataPoint> points = all.subspan(all.size() / 20);
        Network start = state_.latest ? *state_.latest->network()
                                      : learned::newborn(learned::architecture_for(game_),
                                                         learned::character_of(game_.variant()), eval_scale);
        const int units = units_for(start.architecture, points.size());
        if (units > start.architecture.units) start = learned::widened(start, units, eval_scale);
        std::optional<Network> prior;
        if (state_.prior && state_.prior->network()->architecture.units <= units)
            prior = learned::widened(*state_.prior->network(), units, eval_scale);
        Network fitted = fit(start, game_, points, fit_options({prior ? &*prior : nullptr, epochs, allowed_seconds}));
        if (stopped()) return;
        state_.latest = std::make_shared<const Weights>(Weights::of(game_.variant(), std::move(fitted), eval_scale));
        has_fitted_ = true;
    }

    // It takes over unless it is clearly weaker, since it has learned from more.
    void try_latest(double until) {
        if (stopped()) return;
        Round round{.positions = positions(),
                    .seconds = state_.earlier_seconds + seconds(),
                    .units = state_.latest->network()->architecture.units};
        round.result = play(state_.latest, state_.best, until);
        if (stopped()) return;
        round.accepted = !round.result.shows_loss();
        if (round.accepted) state_.best = state_.latest;
        state_.rounds.push_back(round);
        save();
        if (options_.on_round) options_.on_round(round);
    }

    MatchResult play(SharedWeights weights, SharedWeights rival, double until,
                     std::function<void(const PackedGames&)> on_leaves = {}) {
        constexpr int enough_for_a_verdict = 2000;
        const bool is_match = rival != nullptr;
        int games = 0;
        const auto on_games = [&](const PackedGames& more, int count) {
            unsaved_.append(more);
            games += count;
            if (seconds() > state_.seconds + seconds_between_saves) save();
            return report("playing") && seconds() < until && (!is_match || games < enough_for_a_verdict);
        };
        return generate_games({game_, std::move(weights), std::move(rival), nodes_after(positions()), fresh_seed(),
                               options_.threads, options_.stop, on_games, std::move(on_leaves)});
    }

    TrainingResult test_best() {
        TrainingResult result{
            .weights = state_.start, .start = state_.start, .positions = positions(), .rounds = state_.rounds};
        if (state_.best != state_.start && state_.best->is_trained()) {
            constexpr std::int64_t most_games = 10'000;
            const double end = std::max(options_.seconds, seconds() + std::min(0.05 * options_.seconds, 30.0));
            std::int64_t games = 0;
            const auto on_game = [&](const GameRecord&) {
                return report("testing") && seconds() < end && ++games < most_games;
            };
            result.test = play_test_match(game_, state_.best, state_.start, fresh_seed(),
                                          {options_.threads, options_.stop, on_game});
            result.improved = result.test->shows_gain();
        }
        if (result.improved) result.weights = state_.best;
        if (!stopped() && result.weights->is_trained())
            result.pieces =
                learned::probe_pieces(game_, result.weights, dataset_.some_positions(2000), dataset_.visited());
        return result;
    }

    const Game& game_;
    RunDirectory& directory_;
    Checkpoint state_;
    const TrainingOptions& options_;
    Stopwatch clock_;
    std::uint64_t seeds_ = 0;
    bool has_fitted_ = false;
    Dataset dataset_;
    // Those that the dataset holds, and the games that are in none yet.
    std::deque<std::filesystem::path> files_;
    PackedGames unsaved_;
};

}  // namespace

bool train(const Game& game, RunDirectory& directory, Checkpoint checkpoint, const TrainingOptions& options,
           const std::function<void(const TrainingResult&)>& deliver) {
    return Run(game, directory, std::move(checkpoint), options).complete(deliver);
}

std::int64_t play_shard(const Game& game, RunDirectory& directory, const Checkpoint& checkpoint,
                        const TrainingOptions& options) {
    // Thousands of shards must not flood the folder.
    constexpr double seconds_a_file = 60;
    const Stopwatch clock;
    double saved = 0;
    std::int64_t positions = 0;
    PackedGames unsaved;
    const auto save = [&] {
        if (unsaved.positions > 0) directory.write_positions(std::exchange(unsaved, {}).bytes);
        saved = clock.seconds();
    };
    const auto on_games = [&](const PackedGames& more, int /*count*/) {
        unsaved.append(more);
        positions += more.positions;
        if (clock.seconds() > saved + seconds_a_file) save();
        if (options.on_progress) options.on_progress({clock.seconds(), "playing", positions});
        return clock.seconds() < options.seconds;
    };
    // Each shard has openings of its own, and new ones whenever it is run.
    const std::uint64_t seed = derive_seed(derive_seed(~options.seed, directory.shard().index),
                                           std::chrono::system_clock::now().time_since_epoch().count());
    generate_games({game, checkpoint.best, nullptr,
                    nodes_after(checkpoint.rounds.empty() ? 0 : checkpoint.rounds.back().positions), seed,
                    options.threads, options.stop, on_games});
    save();
    return positions;
}

}  // namespace boardwright::training
