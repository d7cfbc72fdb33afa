#pragma once

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "core/rules/rules.hpp"

namespace boardwright::modern {

// How well moves have done so far in this game's searches. The tables are sized by the variant and indexed by its
// own squares, so they are small and the same on every geometry.
template <class G>
class MoveHistory {
public:
    using Counter = std::int16_t;

    // Names the counters for moves made one and two plies after a certain move.
    using ContinuationRow = int;

    // All that bears on a quiet move in one node.
    struct Context {
        Counter* butterfly;
        Counter* counter_moves;
        Counter* follow_ups;
        ContinuationRow last;
        ContinuationRow before_last;
        // By the other side. A move from or to such a cell is another move.
        typename G::Set attacked;
    };

    explicit MoveHistory(const Variant& variant)
        : squares_(variant.shape.width * variant.shape.height),
          kinds_(variant.kind_count() + 1),
          piece_tos_(squares_ * kinds_),
          rows_(std::min(2 * piece_tos_, max_continuation_entries / piece_tos_)),
          butterfly_history_(2 * threat_cases * squares_ * squares_),
          capture_history_(2 * piece_tos_ * (kinds_ + 1)),
          continuation_history_(2 * (rows_ + 1) * piece_tos_),
          is_used_(rows_ + 1) {
        for (Cell cell = 0; cell < G::cells; ++cell)
            index_[cell] = G::square(cell).rank * variant.shape.width + G::square(cell).file;
    }

    // Short games touch few rows, and clearing all would take longer than playing one.
    void clear() {
        std::ranges::fill(butterfly_history_, 0);
        std::ranges::fill(capture_history_, 0);
        for (ContinuationRow row = 0; row <= rows_; ++row) {
            if (std::exchange(is_used_[row], 0) != 0)
                std::fill_n(&continuation_history_[2 * row * piece_tos_], 2 * piece_tos_, 0);
        }
    }

    // On the largest boards several moves share a row.
    ContinuationRow row_after(Side mover, PackedMove move) const {
        const ContinuationRow row = 2 * piece_to(move) + static_cast<int>(mover);
        return row < rows_ ? row : row % rows_;
    }
    ContinuationRow row_after_nothing() const { return rows_; }

    Context context(Side side, ContinuationRow last, ContinuationRow before_last, typename G::Set attacked) {
        return {&butterfly_history_[static_cast<int>(side) * threat_cases * squares_ * squares_],
                &continuation_history_[2 * last * piece_tos_],
                &continuation_history_[(2 * before_last + 1) * piece_tos_],
                last,
                before_last,
                attacked};
    }

    int quiet(const Context& context, PackedMove move) const {
        const int index = piece_to(move);
        return butterfly(context, move) + context.counter_moves[index] + context.follow_ups[index];
    }
    void update_quiet(const Context& context, PackedMove move, int bonus) {
        is_used_[context.last] = is_used_[context.before_last] = 1;
        update_butterfly(context, move, bonus);
        apply_bonus(context.counter_moves[piece_to(move)], bonus);
        apply_bonus(context.follow_ups[piece_to(move)], bonus);
    }

    void update_butterfly(const Context& context, PackedMove move, int bonus) {
        apply_bonus(butterfly(context, move), bonus);
    }

    int noisy(const Position<G>& position, PackedMove move) const { return capture_history_[capture(position, move)]; }
    void update_noisy(const Position<G>& position, PackedMove move, int bonus) {
        apply_bonus(capture_history_[capture(position, move)], bonus);
    }

private:
    static constexpr int max_continuation_entries = 1 << 20;
    static constexpr int max_history = 8192;
    // Whether a move starts on an attacked cell, and whether it ends on one.
    static constexpr int threat_cases = 4;

    // The nearer a counter is to max_history, the less it moves toward it.
    static void apply_bonus(Counter& counter, int bonus) { counter += bonus - counter * std::abs(bonus) / max_history; }

    int piece_to(PackedMove move) const { return move.becomes() * squares_ + index_[move.to()]; }
    Counter& butterfly(const Context& context, PackedMove move) const {
        const Cell from = move.type() == MoveType::Drop ? move.to() : move.from();
        const int threats = 2 * context.attacked.has(from) + context.attacked.has(move.to());
        return context.butterfly[threat_cases * (index_[from] * squares_ + index_[move.to()]) + threats];
    }
    int capture(const Position<G>& position, PackedMove move) const {
        const Man victim = position.at(move.to());
        return (static_cast<int>(position.turn()) * piece_tos_ + piece_to(move)) * (kinds_ + 1) +
               (victim ? victim.kind() : kinds_);
    }

    int squares_;
    // With the spare one, of steps that move no man.
    int kinds_;
    int piece_tos_;
    int rows_;

    std::array<std::uint8_t, G::cells> index_{};
    std::vector<Counter> butterfly_history_;
    std::vector<Counter> capture_history_;
    std::vector<Counter> continuation_history_;
    std::vector<Counter> is_used_;
};

}  // namespace boardwright::modern
