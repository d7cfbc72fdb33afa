#pragma once

#include <algorithm>
#include <limits>

#include "search/modern/move_history.hpp"
#include "search/modern/parameters.hpp"
#include "search/modern/threats.hpp"

namespace boardwright::modern {

struct ScoredMove {
    int score;
    PackedMove move;
};

// Hands out a node's legal moves, likeliest to be best first. Most nodes are settled by an early move, so each
// stage is unpacked from the destination sets only when it is reached.
template <class G>
class MovePicker {
public:
    using Set = typename G::Set;

    // What it works from; all of it must outlive the picker.
    struct Node {
        const Position<G>& position;
        const MoveSets<G>& moves;
        // Room for every move.
        ScoredMove* buffer;
        typename MoveHistory<G>::Context context;
        const Threats<G>& threats;
    };

    // What all nodes share.
    struct Guides {
        const Rules<G>& rules;
        const Tactics<G>& tactics;
        const MoveHistory<G>& history;
        const Parameters& parameters;
    };

    MovePicker(const Guides& guides, const Node& node, PackedMove tt_move, PackedMove killer)
        : rules_(guides.rules),
          tactics_(guides.tactics),
          history_(guides.history),
          parameters_(guides.parameters),
          node_(node),
          tt_move_(tt_move),
          killer_(killer) {}

    // Quiet moves that are still to come are left out; in quiescence, losing captures too.
    void skip_quiets() { skips_quiets_ = true; }
    void skip_bad_noisy() { skips_bad_noisy_ = true; }
    // If the quiet moves have not been unpacked yet, only the checks among them will be.
    void skip_all_but_checks() {
        wants_only_checks_ = true;
        skips_quiets_ = skips_quiets_ || stage_ == Stage::Quiet;
    }

    // No move once there are no more.
    PackedMove next() {
        switch (stage_) {
            case Stage::TTMove:
                stage_ = Stage::ScoreNoisy;
                if (node_.moves.contains(tt_move_) && (!skips_quiets_ || tactics_.is_noisy(node_.position, tt_move_))) {
                    return tt_move_;
                }
                [[fallthrough]];
            case Stage::ScoreNoisy:
                stage_ = Stage::GoodNoisy;
                score_noisy();
                [[fallthrough]];
            case Stage::GoodNoisy:
                while (next_ != end_) {
                    const ScoredMove best = pick_best();
                    if (best.move == tt_move_) continue;
                    if (best.score >= goal_score || tactics_.see(node_.position, best.move, 0)) return best.move;
                    *bad_noisy_end_++ = best;
                }
                stage_ = Stage::ScoreQuiets;
                if (!skips_quiets_ && killer_ != tt_move_ && node_.moves.contains(killer_) &&
                    !tactics_.is_noisy(node_.position, killer_)) {
                    return killer_;
                }
                [[fallthrough]];
            case Stage::ScoreQuiets:
                stage_ = Stage::Quiet;
                if (!skips_quiets_) score_quiets();
                [[fallthrough]];
            case Stage::Quiet:
                while (next_ != end_ && !skips_quiets_) {
                    const PackedMove move = pick_best().move;
                    if (move != tt_move_ && move != killer_) return move;
                }
                stage_ = Stage::BadNoisy;
                next_ = node_.buffer;
                [[fallthrough]];
            case Stage::BadNoisy:
                return next_ == bad_noisy_end_ || skips_bad_noisy_ ? PackedMove{} : next_++->move;
        }
        return {};
    }

private:
    enum class Stage { TTMove, ScoreNoisy, GoodNoisy, ScoreQuiets, Quiet, BadNoisy };

    static constexpr int goal_score = 1 << 24;
    static constexpr int most_at_stake = 1000;
    static constexpr int long_list = 200;

    void score_noisy() {
        const Position<G>& position = node_.position;
        const Set noisy_cells = tactics_.noisy_cells(position);
        for (const MoveSet<G>& set : node_.moves) {
            if (!set.targets.meets(noisy_cells) && set.type() == MoveType::Plain) continue;
            for (const Cell target : tactics_.noisy_targets(position, set)) {
                const PackedMove move = set.to(target);
                const int score = 16 * tactics_.gain(position, move) + history_.noisy(position, move) / 2 - move.kind();
                *end_++ = {tactics_.reaches_goal(position.turn(), move) ? goal_score : score, move};
            }
        }
    }

    void score_quiets() {
        const Position<G>& position = node_.position;
        const Set king = rules_.traits().check ? rules_.royals(position, ~position.turn()) : Set{};
        if (wants_only_checks_ && king.none()) return;
        const Set noisy_cells = tactics_.noisy_cells(position);
        ScoredMove* out = end_;
        for (const MoveSet<G>& set : node_.moves) {
            Set targets = set.targets;
            if (targets.meets(noisy_cells) || set.type() != MoveType::Plain)
                targets -= tactics_.noisy_targets(position, set);
            if (targets.none()) continue;
            const Set checks =
                king.any() ? tactics_.checks_among(position, set.pattern, targets, king.lowest()) : Set{};
            const Set unsafe = node_.threats.by_lesser[set.kind()];
            const Set escapes = set.leaving(unsafe).only_if(set.type() == MoveType::Plain);
            const int stake = parameters_.threat_order * std::min(tactics_.value(set.kind()), most_at_stake);
            for (const Cell target : wants_only_checks_ ? checks : targets) {
                const PackedMove move = set.to(target);
                *out++ = {history_.quiet(node_.context, move) + parameters_.check_order * checks.has(target) +
                              stake * (escapes.has(target) - unsafe.has(target)),
                          move};
            }
        }
        end_ = out;
    }

    ScoredMove pick_best() {
        // Selecting one by one is quickest for the first few, but quadratic over thousands.
        if (end_ - next_ > long_list && next_ >= sorted_end_ && ++long_picks_ > 4) [[unlikely]] {
            std::sort(next_, end_, [](ScoredMove one, ScoredMove other) { return one.score > other.score; });
            sorted_end_ = end_;
        }
        if (next_ < sorted_end_) return *next_++;
        // With the place packed under the score, one maximum finds both, and needs no branch.
        std::int64_t best = std::numeric_limits<std::int64_t>::min();
        for (std::int64_t place = 0; place < end_ - next_; ++place)
            best = std::max(best, (std::int64_t{next_[place].score} << 32) - place);
        std::swap(next_[static_cast<std::uint32_t>(-best)], *next_);
        return *next_++;
    }

    const Rules<G>& rules_;
    const Tactics<G>& tactics_;
    const MoveHistory<G>& history_;
    const Parameters& parameters_;
    Node node_;
    PackedMove tt_move_;
    PackedMove killer_;
    Stage stage_ = Stage::TTMove;
    bool skips_quiets_ = false;
    bool wants_only_checks_ = false;
    bool skips_bad_noisy_ = false;
    // Bad captures collect at the front of the buffer, over moves that are already handed out.
    ScoredMove* bad_noisy_end_ = node_.buffer;
    ScoredMove* next_ = node_.buffer;
    ScoredMove* end_ = node_.buffer;
    ScoredMove* sorted_end_ = node_.buffer;
    int long_picks_ = 0;
};

}  // namespace boardwright::modern
