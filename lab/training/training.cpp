#include "lab/training/training.hpp"

#include <chrono>

#include "lab/training/fit.hpp"

namespace boardwright::training {
namespace {

using learned::Weights;

// Fewer examples than this teach a network nothing that tables cannot hold.
constexpr std::size_t examples_for_network = 100'000;

class Run {
public:
    Run(const Game& game, Workshop& workshop, Checkpoint checkpoint, const Plan& plan)
        : game_(game), workshop_(workshop), state_(std::move(checkpoint)), plan_(plan) {}

    bool complete(const std::function<void(const Yield&)>& deliver) {
        workshop_.keep(state_);
        recall_games();
        if (stopped()) return false;
        started_ = std::chrono::steady_clock::now() - std::chrono::duration<double>(state_.seconds);
        learn();
        save();
        const Yield yield = stopped() ? Yield() : test_best();
        if (stopped()) return false;
        deliver(yield);
        workshop_.keep(Checkpoint{state_.origin, yield.weights, yield.weights, 0, state_.earlier_seconds + seconds(),
                                  state_.rounds});
        return true;
    }

private:
    using Time = std::chrono::time_point<std::chrono::steady_clock, std::chrono::duration<double>>;

    double seconds() const { return (Time(std::chrono::steady_clock::now()) - started_).count(); }
    bool stopped() const { return plan_.stop != nullptr && *plan_.stop; }
    std::int64_t positions() const { return forgotten_ + (pool_ ? pool_->total() : 0); }
    // No two matches in a workshop share their openings.
    std::uint64_t fresh_seed() const { return derive_seed(plan_.seed, forgotten_ + games_); }

    void save() {
        state_.seconds = seconds();
        workshop_.keep(state_);
    }

    bool report(std::string_view doing) const {
        if (plan_.on_progress) plan_.on_progress({seconds(), doing, positions()});
        return !stopped();
    }

    void recall_games() {
        if (state_.best->odds_scale > 0) pool_.emplace(game_, state_.origin->layout, state_.best->odds_scale);
        workshop_.recall_games([&](const GameRecord& record) {
            absorb(record);
            if (plan_.on_progress) plan_.on_progress({state_.seconds, "reading", positions()});
            return !stopped();
        });
        if (!state_.rounds.empty())
            forgotten_ = std::max<std::int64_t>(state_.rounds.back().positions - positions(), 0);
    }

    // The first games wait, because they decide the scale on which all are read.
    void absorb(const GameRecord& record) {
        constexpr std::size_t games_for_scale = 400;
        ++games_;
        if (pool_) return pool_->add(record);
        first_games_.push_back(record);
        if (first_games_.size() == games_for_scale) open_pool();
    }

    void open_pool() {
        if (pool_) return;
        pool_.emplace(game_, state_.origin->layout, find_odds_scale(first_games_));
        for (const GameRecord& record : std::exchange(first_games_, {})) pool_->add(record);
    }

    // Rounds grow with the games in store, since it takes ever more to make a difference. The last is short, for the
    // games of its match come too late to be learned from.
    void learn() {
        constexpr double longest_round = 120;
        const double end = plan_.seconds - std::min(0.1 * plan_.seconds, 60.0);
        const double shortest_round = std::min(0.03 * plan_.seconds, 10.0);
        const double last_round = std::min(0.09 * plan_.seconds, 40.0);
        if (games_ == 0 || state_.seconds == 0) play(state_.best, seconds() + shortest_round);
        open_pool();
        while (!stopped() && !pool_->examples().empty() &&
               (state_.rounds.empty() || end - seconds() > last_round / 2)) {
            const double left = std::max(end - seconds(), last_round / 2);
            double length = std::clamp(0.4 * (state_.earlier_seconds + seconds()), shortest_round, longest_round);
            if (left < last_round + 1.5 * length) length = left - last_round;
            const bool is_last = length < shortest_round / 2;
            play_round(is_last ? left : length, is_last ? 0.5 : 0.25);
        }
    }

    void play_round(double length, double fitting_share) {
        const double end = seconds() + length;
        Round round{
            .positions = positions(), .seconds = state_.earlier_seconds + seconds(), .network = tries_network()};
        Weights start = *state_.origin;
        start.odds_scale = pool_->odds_scale();
        auto candidate = std::make_shared<const Weights>(fit(
            start, *pool_,
            {round.network, fitting_share * length, plan_.threads, fresh_seed(), [&] { return report("fitting"); }}));
        round.result = play(candidate, end);
        if (stopped()) return;

        round.accepted = round.result.elo > 0;
        if (round.accepted) state_.best = candidate;
        state_.rounds.push_back(round);
        save();
        if (plan_.on_round) plan_.on_round(round);
    }

    // Until a network has won a round, it takes turns with plain tables.
    bool tries_network() const {
        if (state_.best->has_network()) return true;
        return pool_->examples().size() >= examples_for_network && !state_.rounds.empty() &&
               !state_.rounds.back().network;
    }

    // Many shallow games teach more than a few deep ones, until there are more than the pool holds.
    double sparring_nodes() const { return 150 * std::max(1.0, positions() / 2e6); }

    DuelResult play(const SharedWeights& challenger, double until) {
        const auto on_game = [&](const GameRecord& record) {
            workshop_.keep(record);
            absorb(record);
            return report("playing") && seconds() < until;
        };
        return spar({game_, challenger, state_.best, fresh_seed(), plan_.threads, plan_.stop, on_game},
                    sparring_nodes(), pool_ ? pool_->fens() : std::span<const std::string>());
    }

    Yield test_best() const {
        Yield yield{.weights = state_.start, .positions = positions(), .rounds = state_.rounds};
        if (state_.best != state_.start) {
            constexpr std::int64_t most_games = 10'000;
            const double end = std::max(plan_.seconds, seconds() + std::min(0.05 * plan_.seconds, 30.0));
            std::int64_t games = 0;
            const auto on_game = [&](const GameRecord&) {
                return report("testing") && seconds() < end && ++games < most_games;
            };
            yield.test =
                examine({game_, state_.best, state_.start, scramble(fresh_seed()), plan_.threads, plan_.stop, on_game});
            yield.improved = yield.test->elo > 0;
        }
        if (yield.improved) yield.weights = state_.best;
        if (!stopped()) yield.pieces = learned::study_pieces(game_, yield.weights, pool_->fens());
        return yield;
    }

    const Game& game_;
    Workshop& workshop_;
    Checkpoint state_;
    const Plan& plan_;
    Time started_;
    std::int64_t games_ = 0;
    // Positions of games that the workshop no longer keeps.
    std::int64_t forgotten_ = 0;
    std::vector<GameRecord> first_games_;
    std::optional<ExamplePool> pool_;
};

}  // namespace

bool train(const Game& game, Workshop& workshop, Checkpoint checkpoint, const Plan& plan,
           const std::function<void(const Yield&)>& deliver) {
    return Run(game, workshop, std::move(checkpoint), plan).complete(deliver);
}

}  // namespace boardwright::training
