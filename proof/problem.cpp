#include "proof/problem.hpp"

#include <deque>

#include <fmt/format.h>

namespace boardwright::proof {
namespace {

class ProblemSolver {
public:
    ProblemSolver(const Game& game, const ProblemSettings& settings)
        : game_(game),
          settings_(settings),
          question_(settings.stipulation.question(game.turn())),
          effort_(settings.resources),
          // Looking for symmetries takes longer than a short problem does.
          prover_(game, effort_, Survey::of(game, settings.stipulation.plies() <= 5)) {
        if (settings.tables && question_.is_of_a_game()) prover_.consult(oracle_of(settings.tables));
        settings.checkpoint.attach(prover_, 1 + static_cast<int>(settings.stipulation.kind));
    }

    ProblemSolution solve() && {
        find_keys();
        for (Variation& key : solution_.keys) key.plies = 1 + shortest(extended({}, key.move), key.plies - 1);
        if (!is_cooked()) find_variations();
        solution_.nodes = effort_.nodes();
        solution_.seconds = effort_.seconds();
        return std::move(solution_);
    }

private:
    bool is_cooked() const { return !settings_.shows_cooks && solution_.keys.size() > 1; }

    // All moves get their turn, so that a hard one does not hide the others when time runs out.
    void find_keys() {
        std::vector<Move>& open = solution_.undecided;
        open = game_.legal_moves();
        const std::vector<Move> in_order = open;
        for (std::uint64_t nodes = first_try; !open.empty() && !effort_.is_spent() && !is_cooked();
             nodes = next_try(nodes)) {
            effort_.describe(fmt::format("{} moves left, {} keys so far", open.size(), solution_.keys.size()));
            std::erase_if(open, [&](const Move& move) {
                if (is_cooked()) return false;
                const auto answer =
                    prover_.attempt(question_, extended({}, move), settings_.stipulation.plies() - 1, nodes);
                if (answer && answer->is_yes) solution_.keys.push_back({move, 1 + answer->plies});
                return answer.has_value();
            });
        }
        std::ranges::sort(solution_.keys, {},
                          [&](const Variation& key) { return std::ranges::find(in_order, key.move); });
    }

    // After a line that is known to do it within `plies`. It stays a bound if the effort runs out.
    int shortest(const Steps& line, int plies) {
        for (int fewer = 0; fewer < plies;) {
            const auto answer = prover_.ask(question_, line, fewer);
            if (!answer || answer->is_yes) return answer ? answer->plies : plies;
            fewer = answer->plies + 1;
        }
        return plies;
    }

    // Level by level, so that every key gets its share of what can be shown.
    void find_variations() {
        struct Branch {
            Variation* variation;
            std::vector<Move> line;
        };
        effort_.describe("the variations");
        std::deque<Branch> open;
        for (Variation& key : solution_.keys) open.push_back({&key, {key.move}});
        for (std::size_t shown = 0; !open.empty(); open.pop_front()) {
            const auto& [variation, line] = open.front();
            if (variation->plies == 1) continue;
            if (shown >= settings_.most_moves_shown || !find_replies(*variation, line)) {
                variation->replies.clear();
                solution_.has_all_variations = false;
                return;
            }
            shown += variation->replies.size();
            for (Variation& reply : variation->replies) {
                open.push_back({&reply, line});
                open.back().line.push_back(reply.move);
            }
        }
    }

    bool find_replies(Variation& variation, const std::vector<Move>& line) {
        Game game = game_.branch();
        Steps steps;
        for (const Move& move : line) {
            game.play(move);
            steps = extended(steps, move);
        }
        const auto moves = game.try_legal_moves(settings_.most_moves_shown);
        for (const Move& move : moves.value_or(std::vector<Move>())) {
            const auto answer = prover_.ask(question_, extended(steps, move), variation.plies - 2);
            if (!answer) return false;
            if (answer->is_yes) variation.replies.push_back({move, 1 + shortest(extended(steps, move), answer->plies)});
        }
        return moves.has_value();
    }

    const Game& game_;
    const ProblemSettings& settings_;
    Question question_;
    Effort effort_;
    Prover prover_;
    ProblemSolution solution_;
};

// The winner's next step, or any of the loser's. A step that takes much to find was not the proof's.
std::optional<Step> next_step(Prover& prover, const Question& question, const Game& game, const Steps& line,
                              int plies) {
    const bool wins = game.turn() == question.winner;
    std::optional<Step> best;
    int longest = -1;
    for (std::uint64_t nodes = first_try / 8; !best && !prover.effort().is_spent(); nodes = next_try(nodes)) {
        for (const Step& step : game.legal_steps()) {
            Game trial = game.branch();
            trial.play_step(step);
            Steps longer = line;
            longer.push_back(step.packed);
            const auto answer = prover.attempt(question, longer, plies - static_cast<int>(trial.moves().size()), nodes);
            if (!answer || !answer->is_yes || answer->plies <= longest) continue;
            if (wins) return step;
            best = step;
            longest = answer->plies;
        }
    }
    return best;
}

}  // namespace

Question Stipulation::question(Side mover) const {
    if (kind == Kind::Helpmate) return {~mover, for_both(true)};
    return {kind == Kind::Mate ? mover : ~mover, Question::can_win(mover).strives};
}

std::string Stipulation::text() const {
    return fmt::format("{} in {}",
                       kind == Kind::Mate       ? "mate"
                       : kind == Kind::Helpmate ? "helpmate"
                                                : "selfmate",
                       moves);
}

ProblemSolution solve_problem(const Game& game, const ProblemSettings& settings) {
    return ProblemSolver(game, settings).solve();
}

MateSearch find_mate(const Game& game, int moves, const Resources& resources) {
    const int plies = std::min(2 * moves - 1, max_plies);
    Effort effort(resources);
    Prover prover(game, effort, Survey::of(game, true));
    const Question question = Question::can_win(game.turn());
    Bounds bounds{.no_within = 0};
    // Ever longer mates are looked for, and beside that any one within the limit.
    for (std::uint64_t nodes = first_try; bounds.is_open(plies) && !effort.is_spent(); nodes = next_try(nodes)) {
        while (bounds.is_open(plies) &&
               bounds.add(prover.attempt(Prover::Method::AlphaBeta, question, {}, bounds.no_within + 1, nodes))) {
        }
        if (bounds.is_open(plies)) bounds.add(prover.attempt(Prover::Method::ProofNumbers, question, {}, plies, nodes));
    }

    const std::optional<int> yes_within = bounds.yes_within;
    Game played = game.branch();
    for (Steps line; yes_within && std::ssize(played.moves()) < *yes_within && played.has_legal_move();) {
        const auto step =
            next_step(prover, question, played, line, *yes_within - static_cast<int>(played.moves().size()));
        if (!step) break;
        played.play_step(*step);
        line.push_back(step->packed);
    }
    return {.is_settled = !played.moves().empty() || bounds.no_within >= plies,
            .line = played.moves(),
            .plies = yes_within.value_or(0),
            .is_shortest = yes_within == bounds.no_within + 1,
            .nodes = effort.nodes()};
}

}  // namespace boardwright::proof
