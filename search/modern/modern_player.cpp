// The `boardwright` player: iterative deepening on one thread, while any others search the same position and
// help only by what they leave in the shared table (Lazy SMP).
#include <cmath>
#include <functional>

#include "core/support/threads.hpp"
#include "evaluators/learned/shipped.hpp"
#include "search/limited_player.hpp"
#include "search/modern/shortest_win.hpp"
#include "search/proof/proving_player.hpp"
#include "search/registry.hpp"
#include "search/spelt_line.hpp"

namespace boardwright::modern {
namespace {

template <class G>
class ModernPlayer final : public Player {
public:
    ModernPlayer(const PlayerConfig& config, const SharedWeights& weights, std::shared_ptr<const Rules<G>> rules,
                 std::shared_ptr<const proof::Tablebase> tables)
        : rules_(std::move(rules)),
          tables_(std::move(tables)),
          tt_(config.hash_mb),
          line_count_(config.multipv),
          searchers_(make_searchers(config, weights)),
          shortest_win_(*rules_, main_searcher()),
          helpers_(config.threads - 1) {}

    void new_game(std::uint64_t /*seed*/) override {
        tt_.start_game();
        for (const auto& searcher : searchers_) searcher->clear_history();
    }

    Analysis think(const Game& game, const Limits& limits, const Progress& progress) override {
        const History<G> history = on_geometry<G>(game).history();
        Limits share = limits;
        if (limits.nodes) share.nodes = std::max<std::uint64_t>(*limits.nodes / searchers_.size(), 1);
        tt_.start_search();
        main_searcher().start(history, Budget(share, game.turn()), limits.root_moves);
        shortest_win_.start(game.turn(), limits);
        const std::vector<Step> choices = limits.first_steps(game);
        lines_.assign(std::min(line_count_, choices.size()), {});

        const bool is_forced =
            limits.root_moves.size() == 1 || (choices.size() == 1 && limits.clock && game.try_legal_moves(1));
        start_helpers(history, share);
        int depth = 0;
        try {
            depth = iterate(game, limits, is_forced, progress);
        } catch (...) {
            helpers_stop_ = true;
            helpers_.wait();
            throw;
        }
        helpers_stop_ = true;
        helpers_.finish();
        adopt_proof();
        if (lines_.front().moves.empty()) lines_.front() = {{choices.front().packed}, main_searcher().root_eval()};
        return report(history.now(), limits, depth);
    }

private:
    std::vector<std::unique_ptr<Searcher<G>>> make_searchers(const PlayerConfig& config, const SharedWeights& weights) {
        std::vector<std::unique_ptr<Searcher<G>>> searchers(config.threads);
        for (auto& searcher : searchers) {
            searcher = std::make_unique<Searcher<G>>(*rules_, config.evaluator_entry().make(*rules_, weights), tt_,
                                                     tables_.get(), config.parameters);
        }
        return searchers;
    }

    void start_helpers(const History<G>& history, const Limits& share) {
        helpers_stop_ = false;
        const Budget budget({.nodes = share.nodes, .stop = &helpers_stop_}, history.now().turn());
        for (const auto& searcher : std::span(searchers_).subspan(1))
            searcher->start(history, budget, share.root_moves);
        helpers_.start([this](int helper) {
            Searcher<G>& searcher = *searchers_[helper + 1];
            RootLine line;
            // Every second one runs a ply ahead, so that the threads spread over the tree.
            for (int depth = 2 - helper % 2; depth <= max_search_depth && searcher.budget().poll(); ++depth)
                searcher.aspiration_search(depth, {}, line);
        });
    }

    Searcher<G>& main_searcher() { return *searchers_.front(); }

    // Gives the last depth that was finished.
    int iterate(const Game& game, const Limits& limits, bool is_forced, const Progress& progress) {
        Budget& budget = main_searcher().budget();
        int steady_depths = 0;
        for (int depth = 1;; ++depth) {
            const RootLine before = lines_.front();
            if (!deepen_lines(depth)) return depth - 1;
            if (!limits.enough_nodes) shortest_win_.advance(depth, lines_.front().score);
            adopt_proof();
            if (progress) progress(report(on_geometry<G>(game).position(), limits, depth));

            const RootLine& best = lines_.front();
            steady_depths = !before.moves.empty() && before.moves.front() == best.moves.front() ? steady_depths + 1 : 0;
            const double stretch = (steady_depths == 0  ? 1.5
                                    : steady_depths < 4 ? 1.0
                                                        : 0.75) *
                                   (best.score < before.score - 25 ? 1.4 : 1.0);
            const bool has_mate = limits.mate && is_win(best.score) && length_of(best.score) < 2 * *limits.mate;
            const bool is_settled =
                has_mate || (lines_.size() == 1 && !limits.depth && shortest_win_.is_shortest(best.score));
            const bool has_no_choice = limits.clock && is_forced;
            if (depth == limits.depth.value_or(max_search_depth) || is_settled || has_no_choice ||
                !budget.may_deepen(stretch))
                return depth;
        }
    }

    bool deepen_lines(int depth) {
        finished_lines_ = lines_;
        for (std::size_t index = 0; index < lines_.size(); ++index) {
            main_searcher().aspiration_search(depth, std::span(lines_).first(index), lines_[index]);
            if (main_searcher().budget().exhausted()) {
                // Half-finished lines could repeat each other's first moves.
                if (lines_.size() > 1 && depth > 1) lines_ = finished_lines_;
                return false;
            }
        }
        if (lines_.size() > 1) std::ranges::stable_sort(lines_, std::greater(), &RootLine::score);
        return true;
    }

    void adopt_proof() {
        if (!shortest_win_.is_proven_better(lines_.front().score)) return;
        const RootLine& proven = shortest_win_.proven();
        const auto replaced = std::find_if(lines_.begin(), lines_.end() - 1, [&](const RootLine& line) {
            return line.moves.empty() || line.moves.front() == proven.moves.front();
        });
        std::rotate(lines_.begin(), replaced, replaced + 1);
        lines_.front() = proven;
        for (RootLine& line : lines_) line.score = std::min(line.score, proven.score);
    }

    Line spell(const Position<G>& root, const Limits& limits, const RootLine& found) {
        const int for_white = found.score * sign_of(root.turn());
        const Evaluator<G>& evaluator = main_searcher().evaluator();
        Line line{.score = std::round(for_white * evaluator.pawn() / 100.0) / std::round(1 / evaluator.unit()),
                  .pawns = for_white / 100.0};
        if (is_decisive(found.score)) line.win_in = for_white > 0 ? mate - for_white : -mate - for_white;
        Position<G> position = root;
        line.moves = spell_line(*rules_, position, std::span(found.moves.data(), found.moves.size()),
                                std::bind_front(&Searcher<G>::guess, &main_searcher()));
        if (Move allowed = limits.nearest_allowed(line.moves.front()); allowed != line.moves.front())
            line.moves = {std::move(allowed)};
        return line;
    }

    Analysis report(const Position<G>& root, const Limits& limits, int depth) {
        Analysis analysis{.depth = depth, .seconds = main_searcher().budget().seconds()};
        analysis.nodes = main_searcher().budget().nodes();
        for (const auto& helper : std::span(searchers_).subspan(1)) analysis.nodes += helper->nodes();
        for (const RootLine& line : lines_) {
            if (!line.moves.empty()) analysis.lines.push_back(spell(root, limits, line));
        }
        analysis.lines.front().win_is_shortest = shortest_win_.is_shortest(lines_.front().score);
        return analysis;
    }

    std::shared_ptr<const Rules<G>> rules_;
    std::shared_ptr<const proof::Tablebase> tables_;
    TranspositionTable tt_;
    std::size_t line_count_;
    std::vector<std::unique_ptr<Searcher<G>>> searchers_;
    ShortestWin<G> shortest_win_;
    std::vector<RootLine> lines_;
    std::vector<RootLine> finished_lines_;
    std::atomic<bool> helpers_stop_ = false;
    ThreadPool helpers_;
};

std::unique_ptr<Player> make_modern_player(const PlayerConfig& config, const Game& game) {
    if (config.elo) return make_limited_player(config, game);
    // Built-in weights are decoded once for all threads.
    const bool needs_built_in = !config.weights && config.evaluator_on(game.variant()) == "learned";
    const SharedWeights weights = needs_built_in ? learned::default_weights(game) : config.weights;
    auto searcher = visit_geometry<std::unique_ptr<Player>>(game, [&]<class G>(const GameOn<G>& state) {
        return std::make_unique<ModernPlayer<G>>(config, weights, state.shared_rules(), config.tables_for(game));
    });
    return with_proofs(std::move(searcher), config, game);
}

}  // namespace
}  // namespace boardwright::modern

namespace boardwright {

SearchEntry modern_search() {
    return {.settings = {"evaluator", "weights", "depth", "nodes", "movetime_ms", "hash_mb", "threads", "multipv",
                         "tables", "elo", "parameters"},
            .evaluator = "strongest",
            .make = modern::make_modern_player};
}

}  // namespace boardwright
