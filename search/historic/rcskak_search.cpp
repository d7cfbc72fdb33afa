// RcSkak: past its depth it follows captures, and as expert also runs of checks.
#include "evaluators/evaluator.hpp"
#include "search/historic/historic_search.hpp"
#include "search/registry.hpp"

namespace boardwright {
namespace {

template <class G>
class RcSkakSearch final : public HistoricSearch<G> {
public:
    RcSkakSearch(const PlayerConfig& config, const std::shared_ptr<const Rules<G>>& rules)
        : HistoricSearch<G>(config, rules, last_ply),
          evaluator_(config.evaluator_entry().make(*rules, config.weights)),
          expert_(config.expert) {}

private:
    using typename HistoricSearch<G>::Score;

    static constexpr int last_ply = 16;
    static constexpr int most_checks = 3;

    Score standing(const Position<G>& position) override {
        return sign_of(position.turn()) * evaluator_->score(position);
    }

    Score follow(int ply, Score alpha, Score beta) override {
        const Position<G>& position = this->position(ply);
        const bool is_root_side = ply % 2 == 0;
        if (expert_ && !is_root_side && is_check(position)) {
            if (const auto result = this->generate(ply)) return *result;
            return this->try_every_move(ply, alpha, beta);
        }
        if (const auto result = this->claimed(ply)) return *result;
        const Score stand = standing(position);
        if (stand >= beta) return stand;

        MoveSets<G>& legal = this->level(ply).legal;
        this->rules().generate(position, legal);
        const bool follows_checks = expert_ && is_root_side && may_check(ply);
        for (const MoveSet<G>& set : legal) {
            const bool tries_all = follows_checks || set.type() == MoveType::EnPassant;
            for (const Cell target : tries_all ? set.targets : set.targets & position.men(~position.turn())) {
                const PackedMove move = set.to(target);
                if (Rules<G>::is_capture(position, move) || (follows_checks && gives_check(position, move))) {
                    this->consider(ply, move);
                }
            }
        }
        return this->try_candidates(ply, stand, alpha, beta);
    }

    bool may_check(int ply) const {
        const int turns_past_depth = (ply - this->depth()) / 2;
        return turns_past_depth == 0 || (turns_past_depth < most_checks && is_check(this->position(ply - 1)));
    }

    bool is_check(const Position<G>& position) const { return this->rules().in_check(position, position.turn()); }

    bool gives_check(const Position<G>& position, PackedMove move) {
        this->rules().play(position, move, trial_);
        return is_check(trial_);
    }

    void report(Line& line, Score value, const Position<G>& /*last*/) const override {
        // Chess 0.5's score for a mate, on its scale where a pawn is 64.
        const auto mate = [&](int plies) { return (32767 - 64 * plies) * evaluator_->pawn() / 64; };
        if (line.win_in) value = value > 0 ? mate(*line.win_in) : -mate(-*line.win_in);
        line.score = static_cast<double>(value) * evaluator_->unit();
        line.pawns = static_cast<double>(value) / evaluator_->pawn();
    }

    std::unique_ptr<Evaluator<G>> evaluator_;
    bool expert_;
    Position<G> trial_;
};

}  // namespace

SearchEntry rcskak_search() {
    return {.settings = {"level", "expert", "evaluator", "weights", "nodes", "movetime_ms", "node_ceiling"},
            .evaluator = "rcskak",
            .settle = [](PlayerConfig& config, Reader& /*json*/) { set_historic_depth(config, config.level + 1); },
            .make = make_on_geometry<RcSkakSearch>};
}

}  // namespace boardwright
