#include "lab/tuning/fitter.hpp"

#include <cmath>

#include "core/notation/moves.hpp"
#include "core/support/threads.hpp"
#include "evaluators/explainer.hpp"
#include "lab/training/targets.hpp"

namespace boardwright::tuning {
namespace {

// The log-odds of winning that a pawn brings: the first guess, and the bounds that keep scores fit for a search.
constexpr double usual_odds = 0.4;
constexpr double least_odds = 0.1;
constexpr double most_odds = 2;

}  // namespace

class Fitter::Probe {
public:
    Probe(const Game& game, const Parameters& parameters, const std::vector<double>& changes)
        : board_(game),
          parameters_(parameters),
          changes_(changes),
          score_(make_scorer(game, parameters.formula_at(changes))) {
        for (std::size_t index = 0; index < parameters.scalars().size(); ++index) {
            const Parameters::Scalar& scalar = parameters.scalars()[index];
            const double value = parameters.value_of(index, changes);
            std::vector<double> moved = changes;
            moved[1 + index] += value + scalar.step <= scalar.most ? scalar.step : -scalar.step;
            // The tables change both scores alike, and only take time.
            neighbours_.push_back(
                {make_scorer(game, without_tables(moved)), parameters.value_of(index, moved) - value});
        }
        plain_score_ = make_scorer(game, without_tables(changes));
    }

    SparseRows rows_of(const GameRecord& record, int eval_scale) {
        // Results count for more than in training, since the scores that are to be corrected may be far out.
        constexpr double td_lambda = 0.85;
        const std::vector<float> targets = training::targets_of(training::scores_of(record), eval_scale, td_lambda);
        const bool has_quiet_moves = training::has_quiet_moves(board_.variant());
        SparseRows rows;
        board_.reset(record.start_fen);
        for (int ply = 0; ply < std::ssize(record.moves); ++ply) {
            const auto& [uci, score] = record.moves[ply];
            const Move move = parse_move(board_, uci);
            const bool is_quiet =
                !(move.captures_any() && has_quiet_moves) && move.type != MoveType::Promotion && !board_.in_check();
            if (is_quiet && ply >= record.opening_plies && !(score && score->win_in)) add_row(targets[ply], rows);
            board_.play(move);
        }
        return rows;
    }

private:
    struct Neighbour {
        Scorer score;
        double distance;
    };

    Formula without_tables(std::span<const double> changes) const {
        Formula formula = parameters_.formula_at(changes);
        formula.squares.clear();
        formula.endgame_squares.clear();
        std::erase_if(formula.weights, [](const Formula::Number& weight) { return weight.name == "squares"; });
        return formula;
    }

    // The row's first factor is the score that the position would have without any changes, were all linear.
    void add_row(double target, SparseRows& rows) {
        const double plain = plain_score_(board_);
        double unchanged = score_(board_);
        rows.add(0, 0);
        for (std::size_t index = 0; index < neighbours_.size(); ++index) {
            const double slope = (neighbours_[index].score(board_) - plain) / neighbours_[index].distance;
            if (slope != 0) rows.add(1 + index, slope);
            unchanged -= slope * changes_[1 + index];
        }
        rows.set_first_factor(unchanged - parameters_.add_squares(board_, changes_, rows));
        rows.end_row(target);
    }

    Game board_;
    const Parameters& parameters_;
    std::vector<double> changes_;
    Scorer score_;
    Scorer plain_score_;
    std::vector<Neighbour> neighbours_;
};

Fitter::Fitter(const Game& game, const Parameters& parameters, int threads, const std::atomic<bool>* stop)
    : game_(game),
      parameters_(parameters),
      stop_(stop),
      changes_(parameters.size()),
      odds_per_pawn_(usual_odds),
      probes_(threads) {
    changes_[0] = 1;
}

Fitter::Probe& Fitter::probe(int thread) {
    if (!probes_[thread]) probes_[thread] = std::make_shared<Probe>(game_, parameters_, changes_);
    return *probes_[thread];
}

void Fitter::add(std::vector<GameRecord> games) {
    if (games.empty()) return;
    std::vector<training::ScoredGame> scored;
    std::ranges::transform(games, std::back_inserter(scored), training::scores_of);
    const int eval_scale = training::find_eval_scale(scored);
    Batch batch{std::move(games), eval_scale};
    batch.rows.resize(batch.games.size());
    measure(batch);
    batches_.push_back(std::move(batch));
}

void Fitter::measure(Batch& batch) {
    work_in_order(std::ssize(batch.games), static_cast<int>(probes_.size()), [&](int thread, std::int64_t game) {
        if (stopped()) return Conclusion();
        batch.rows[game] = probe(thread).rows_of(batch.games[game], batch.eval_scale);
        return Conclusion([] {});
    });
}

void Fitter::keep_newest(std::size_t games) {
    std::size_t held = 0;
    for (const Batch& batch : batches_) held += batch.games.size();
    for (; !batches_.empty() && held - batches_.front().games.size() >= games; batches_.pop_front())
        held -= batches_.front().games.size();
}

std::int64_t Fitter::positions() const {
    std::int64_t count = 0;
    for (const Batch& batch : batches_) {
        for (const SparseRows& rows : batch.rows) count += static_cast<std::int64_t>(rows.size());
    }
    return count;
}

// Rows hold for good where the score is linear in the numbers. Elsewhere they go stale as the numbers move.
bool Fitter::has_drifted(const Batch& batch) {
    constexpr std::size_t games_tried = 6;
    constexpr double tolerated_pawns = 0.05;
    double excess = 0;
    for (std::size_t game = 0; game < std::min(games_tried, batch.games.size()); ++game) {
        const SparseRows fresh = probe(0).rows_of(batch.games[game], batch.eval_scale);
        const SparseRows& stored = batch.rows[game];
        for (std::size_t row = 0; row < stored.size(); ++row)
            excess += std::abs(fresh.sum(row, changes_) - stored.sum(row, changes_)) - tolerated_pawns;
    }
    return excess > 0;
}

void Fitter::fit() {
    constexpr int most_passes = 3;
    for (int pass = 0; pass < most_passes && positions() > 0; ++pass) {
        bool has_news = pass == 0;
        for (Batch& batch : batches_) {
            if (stopped() || !has_drifted(batch)) continue;
            measure(batch);
            has_news = true;
        }
        if (!has_news) return;
        regress();
    }
}

void Fitter::regress() {
    // The positions of a game tell much the same, and the more so if its result is all that is known of them.
    const auto is_scored = [](const RecordedMove& move) { return move.score.has_value(); };
    Regression regression{.weight = std::ranges::any_of(batches_.back().games.front().moves, is_scored) ? 0.5 : 0.04};
    for (const Batch& batch : batches_) {
        for (const SparseRows& rows : batch.rows) regression.observations.push_back(&rows);
    }
    parameters_.add_prior(regression, odds_per_pawn_);

    std::vector<double> unknowns = changes_;
    for (double& unknown : unknowns) unknown *= odds_per_pawn_;
    const auto solve_with_odds = [&](double odds, double spread) {
        regression.prior.add(0, 1 / spread);
        regression.prior.end_row(odds / spread);
        regression.solve(unknowns, stopped() ? 2 : 6);
    };
    solve_with_odds(usual_odds, 0.3);
    if (const double bounded = std::clamp(unknowns[0], least_odds, most_odds); bounded != unknowns[0])
        solve_with_odds(bounded, 1e-5);
    odds_per_pawn_ = std::clamp(unknowns[0], least_odds, most_odds);

    for (std::size_t index = 1; index < unknowns.size(); ++index) changes_[index] = unknowns[index] / odds_per_pawn_;
    parameters_.tidy(changes_);
    std::ranges::fill(probes_, nullptr);
}

}  // namespace boardwright::tuning
