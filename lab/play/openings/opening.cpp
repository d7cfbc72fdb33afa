#include "lab/play/openings/opening.hpp"

#include <algorithm>
#include <mutex>
#include <unordered_set>
#include <vector>

#include "core/setups.hpp"
#include "core/support/error.hpp"
#include "core/support/random.hpp"
#include "core/support/strings.hpp"
#include "lab/play/openings/opening_filter.hpp"

namespace boardwright {
namespace {

// The openings of one setup and one length.
struct OpeningSeries {
    // The number of its first opening.
    std::int64_t first = 0;
    const Setup* setup = nullptr;
    int plies = 0;
    double margin = 0;
    std::uint64_t seed = 0;
    bool calibrated = false;
    // Each as the seed of its random moves, or empty if it is in the run's record.
    std::vector<std::optional<std::uint64_t>> found;
    bool exhausted = false;
    // The keys of the positions found, and the hashes of the lines that the filter refused.
    std::unordered_set<std::uint64_t> taken;
    std::unordered_set<std::uint64_t> refused;
};

// Each opening has candidates of its own, and depends on the earlier ones only by differing from them. So those in a
// record need not be searched for again, and a resumed run finds the same new ones as an undisturbed run.
class GeneratedOpenings final : public Openings {
public:
    GeneratedOpenings(const Game& game, const RandomOpenings& settings, std::uint64_t seed,
                      const std::atomic<bool>* stop, RecordedOpenings recorded)
        : stop_(stop),
          recorded_(std::move(recorded)),
          filtered_(settings.filter),
          filter_(settings.depth, stop),
          board_(game) {
        for (int extra = 0; extra <= (settings.odd_and_even ? 1 : 0); ++extra) {
            for (const Setup& setup : game.variant().setups) {
                series_.push_back({.first = std::ssize(series_),
                                   .setup = &setup,
                                   .plies = settings.plies + extra,
                                   .margin = settings.margin,
                                   .seed = derive_seed(seed, series_.size())});
            }
        }
    }

    std::string set_up(std::int64_t number, Game& game) override {
        if (const auto setup = recall(number, game)) return *setup;
        OpeningSeries& series = series_[number % series_.size()];
        const std::size_t index = number / series_.size();
        // Whoever finds the generator idle works ahead, so that other threads rarely have to wait for it. It does so in
        // batches, between which the filter's player is let go: a tournament may have hundreds of variants.
        const std::size_t ahead = std::clamp<std::size_t>(index / 4, 1, 128);
        std::unique_lock generating(generator_mutex_, std::defer_lock);
        if (!is_known(series, index)) generating.lock();
        if (generating || generating.try_lock()) {
            const std::size_t last = index + (is_known(series, index + ahead) ? 0 : 2 * ahead + 1);
            while (!is_known(series, last) && !stopped()) extend(series);
            filter_.rest();
            generating.unlock();
        }
        if (stopped()) return "";

        std::unique_lock reading(found_mutex_);
        const std::size_t original = index % series.found.size();
        const std::optional<std::uint64_t> seed = series.found[original];
        reading.unlock();
        if (seed) {
            wander(series, *seed, game);
        } else {
            recall(number_of(series, original), game);
        }
        return series.setup->name;
    }

private:
    static constexpr int attempts = 400;

    bool stopped() const { return stop_ != nullptr && *stop_; }

    std::int64_t number_of(const OpeningSeries& series, std::size_t index) const {
        return series.first + static_cast<std::int64_t>(index * series_.size());
    }

    std::optional<std::string> recall(std::int64_t number, Game& game) const {
        return recorded_ ? recorded_(number, game) : std::nullopt;
    }

    bool is_known(const OpeningSeries& series, std::size_t index) {
        const std::lock_guard lock(found_mutex_);
        return index < series.found.size() || series.exhausted;
    }

    static std::uint64_t candidate(const OpeningSeries& series, std::size_t index, int attempt) {
        return derive_seed(derive_seed(series.seed, index), attempt);
    }

    // Plays the random moves that `seed` stands for, and gives a hash of the line; none if the game ends on the way.
    static std::optional<std::uint64_t> wander(const OpeningSeries& series, std::uint64_t seed, Game& game) {
        Random random(seed);
        game.reset(draw_setup(game, *series.setup, random));
        std::uint64_t hash = game.key();
        for (int ply = 0; ply < series.plies && !game.outcome(); ++ply) {
            const Move move = game.random_move(random);
            game.play(move);
            hash = derive_seed(hash, game.key());
        }
        return game.outcome() ? std::nullopt : std::optional(hash);
    }

    OpeningFilter::Drift drift(const OpeningSeries& series, double enough) {
        return filtered_ && series.plies > 0 ? filter_.drift(board_, enough) : OpeningFilter::Drift{};
    }

    // Lowers the series' demands until its first candidates hold an opening, and finding one takes few searches.
    void calibrate(OpeningSeries& series) {
        constexpr std::size_t wanted = 4;
        const std::uint64_t budget = 8 * wanted * filter_.most_nodes();
        std::vector<double> drifts;
        std::uint64_t nodes = 0;
        for (int attempt = 0; attempt < attempts && nodes < budget && !stopped(); ++attempt) {
            if (!wander(series, candidate(series, 0, attempt), board_)) continue;
            const OpeningFilter::Drift found = drift(series, 2 * OpeningFilter::won);
            nodes += found.nodes;
            drifts.insert(std::ranges::upper_bound(drifts, found.pawns), found.pawns);
            if (drifts.size() >= wanted && drifts[wanted - 1] <= series.margin) break;
        }
        if (stopped()) return;
        if (drifts.empty()) {
            if (series.plies == 0)
                throw InputError("the game is already over in the setup " + quote(series.setup->name));
            series.plies = series.plies * 3 / 4;
            return;
        }
        // Thrift is no reason to let in an opening that decides the game.
        std::size_t last_kept = nodes < budget ? 0 : std::min(wanted, drifts.size()) - 1;
        while (last_kept > 0 && drifts[last_kept] > OpeningFilter::won / 2) --last_kept;
        series.margin = std::max(series.margin, drifts[last_kept]);
        series.calibrated = true;
    }

    // Takes one step towards the series' next opening, or finds that there is none.
    void extend(OpeningSeries& series) {
        if (!series.calibrated) return calibrate(series);
        const std::size_t index = series.found.size();
        const auto keep = [&](std::optional<std::uint64_t> seed) {
            series.taken.insert(board_.key());
            const std::lock_guard lock(found_mutex_);
            series.found.push_back(seed);
        };
        if (recall(number_of(series, index), board_) && !series.taken.contains(board_.key())) return keep(std::nullopt);
        for (int attempt = 0; attempt < attempts && !stopped(); ++attempt) {
            const std::uint64_t seed = candidate(series, index, attempt);
            const std::optional<std::uint64_t> line = wander(series, seed, board_);
            if (!line || series.taken.contains(board_.key()) || series.refused.contains(*line)) continue;
            if (drift(series, series.margin).pawns <= series.margin) return keep(seed);
            series.refused.insert(*line);
        }
        const std::lock_guard lock(found_mutex_);
        series.exhausted = !stopped();
    }

    const std::atomic<bool>* stop_;
    RecordedOpenings recorded_;
    bool filtered_;
    // The first guards the making of openings, and the second each series' `found` and `exhausted`.
    std::mutex generator_mutex_;
    std::mutex found_mutex_;
    std::vector<OpeningSeries> series_;
    OpeningFilter filter_;
    Game board_;
};

}  // namespace

std::unique_ptr<Openings> generate_openings(const Game& game, const RandomOpenings& settings, std::uint64_t seed,
                                            const std::atomic<bool>* stop, RecordedOpenings recorded) {
    return std::make_unique<GeneratedOpenings>(game, settings, seed, stop, std::move(recorded));
}

}  // namespace boardwright
