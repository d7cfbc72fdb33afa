#pragma once

#include <limits>

#include "search/modern/move_history.hpp"
#include "search/modern/tactics.hpp"

namespace boardwright::modern {

struct RankedMove {
    int rank;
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
        RankedMove* buffer;
        typename MoveHistory<G>::Context context;
    };

    MovePicker(const Rules<G>& rules, const Tactics<G>& tactics, const MoveHistory<G>& history, const Node& node,
               PackedMove remembered, PackedMove killer)
        : rules_(rules), tactics_(tactics), history_(history), node_(node), remembered_(remembered), killer_(killer) {}

    // Quiet moves that are still to come are left out; in quiescence, losing captures too.
    void skip_quiets() { skips_quiets_ = true; }
    void skip_losing() { skips_losing_ = true; }

    // No move once there are no more.
    PackedMove next() {
        switch (stage_) {
            case Stage::Remembered:
                stage_ = Stage::ListNoisy;
                if (node_.moves.contains(remembered_) &&
                    (!skips_quiets_ || tactics_.is_noisy(node_.position, remembered_))) {
                    return remembered_;
                }
                [[fallthrough]];
            case Stage::ListNoisy:
                stage_ = Stage::Winning;
                list_noisy();
                [[fallthrough]];
            case Stage::Winning:
                while (next_ != end_) {
                    const RankedMove best = take_best();
                    if (best.move == remembered_) continue;
                    if (best.rank >= goal_rank || tactics_.nets(node_.position, best.move, 0)) return best.move;
                    *losing_end_++ = best;
                }
                stage_ = Stage::ListQuiet;
                if (!skips_quiets_ && killer_ != remembered_ && node_.moves.contains(killer_) &&
                    !tactics_.is_noisy(node_.position, killer_)) {
                    return killer_;
                }
                [[fallthrough]];
            case Stage::ListQuiet:
                stage_ = Stage::Quiet;
                if (!skips_quiets_) list_quiet();
                [[fallthrough]];
            case Stage::Quiet:
                while (next_ != end_ && !skips_quiets_) {
                    const PackedMove move = take_best().move;
                    if (move != remembered_ && move != killer_) return move;
                }
                stage_ = Stage::Losing;
                next_ = node_.buffer;
                [[fallthrough]];
            case Stage::Losing:
                return next_ == losing_end_ || skips_losing_ ? PackedMove{} : next_++->move;
        }
        return {};
    }

private:
    enum class Stage { Remembered, ListNoisy, Winning, ListQuiet, Quiet, Losing };

    static constexpr int goal_rank = 1 << 24;
    static constexpr int check_bonus = 6000;

    void list_noisy() {
        const Position<G>& position = node_.position;
        const Set noisy_cells = tactics_.noisy_cells(position);
        for (const MoveSet<G>& set : node_.moves) {
            if (!set.targets.meets(noisy_cells) && set.type() == MoveType::Plain) continue;
            for (const Cell target : tactics_.noisy_targets(position, set)) {
                const PackedMove move = set.to(target);
                const int rank = 16 * tactics_.gain(position, move) + history_.noisy(position, move) / 2 - move.kind();
                *end_++ = {tactics_.reaches_goal(position.turn(), move) ? goal_rank : rank, move};
            }
        }
    }

    void list_quiet() {
        const Position<G>& position = node_.position;
        const Set king = rules_.traits().check ? rules_.royals(position, ~position.turn()) : Set{};

        RankedMove* out = end_;

        for (const MoveSet<G>& set : node_.moves) {
            const Set targets = set.targets - tactics_.noisy_targets(position, set);
            if (targets.none()) continue;
            const Set checks =
                king.any() ? tactics_.checks_among(position, set.pattern.becomes(), targets, king.lowest()) : Set{};
            for (const Cell target : targets) {
                const PackedMove move = set.to(target);
                *out++ = {history_.quiet(node_.context, move) + check_bonus * checks.has(target), move};
            }
        }
        end_ = out;
    }

    RankedMove take_best() {
        // With the place packed under the rank, one maximum finds both, and needs no branch.
        std::int64_t best = std::numeric_limits<std::int64_t>::min();
        for (std::int64_t place = 0; place < end_ - next_; ++place)
            best = std::max(best, (std::int64_t{next_[place].rank} << 32) - place);
        std::swap(next_[static_cast<std::uint32_t>(-best)], *next_);
        return *next_++;
    }

    const Rules<G>& rules_;
    const Tactics<G>& tactics_;
    const MoveHistory<G>& history_;
    Node node_;
    PackedMove remembered_;
    PackedMove killer_;
    Stage stage_ = Stage::Remembered;
    bool skips_quiets_ = false;
    bool skips_losing_ = false;
    // Losing captures collect at the front of the buffer, over moves that are already handed out.
    RankedMove* losing_end_ = node_.buffer;
    RankedMove* next_ = node_.buffer;
    RankedMove* end_ = node_.buffer;
};

}  // namespace boardwright::modern
