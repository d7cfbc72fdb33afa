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
    using Row = int;

    // All that bears on a quiet move in one node.
    struct Context {
        Counter* by_squares;
        Counter* replies;
        Counter* follow_ups;
        Row last;
        Row before_last;
    };

    explicit MoveHistory(const Variant& variant)
        : squares_(variant.shape.width * variant.shape.height),
          kinds_(variant.kind_count()),
          arrivals_(squares_ * kinds_),
          rows_(std::min(2 * arrivals_, most_sequel_counters / arrivals_)),
          by_squares_(2 * squares_ * squares_),
          captures_(2 * arrivals_ * (kinds_ + 1)),
          sequels_(2 * (rows_ + 1) * arrivals_),
          is_used_(rows_ + 1) {
        for (Cell cell = 0; cell < G::cells; ++cell)
            index_[cell] = G::square(cell).rank * variant.shape.width + G::square(cell).file;
    }

    // Short games touch few rows, and clearing all would take longer than playing one.
    void clear() {
        std::ranges::fill(by_squares_, 0);
        std::ranges::fill(captures_, 0);
        for (Row row = 0; row <= rows_; ++row) {
            if (std::exchange(is_used_[row], 0) != 0) std::fill_n(&sequels_[2 * row * arrivals_], 2 * arrivals_, 0);
        }
    }

    // On the largest boards several moves share a row.
    Row row_after(Side mover, PackedMove move) const {
        const Row row = 2 * arrival(move) + static_cast<int>(mover);
        return row < rows_ ? row : row % rows_;
    }
    Row row_after_nothing() const { return rows_; }

    Context context(Side side, Row last, Row before_last) {
        return {&by_squares_[static_cast<int>(side) * squares_ * squares_], &sequels_[2 * last * arrivals_],
                &sequels_[(2 * before_last + 1) * arrivals_], last, before_last};
    }

    int quiet(const Context& context, PackedMove move) const {
        const int index = arrival(move);
        return context.by_squares[path(move)] + context.replies[index] + context.follow_ups[index];
    }
    void reward_quiet(const Context& context, PackedMove move, int bonus) {
        is_used_[context.last] = is_used_[context.before_last] = 1;
        nudge(context.by_squares[path(move)], bonus);
        nudge(context.replies[arrival(move)], bonus);
        nudge(context.follow_ups[arrival(move)], bonus);
    }

    int noisy(const Position<G>& position, PackedMove move) const { return captures_[capture(position, move)]; }
    void reward_noisy(const Position<G>& position, PackedMove move, int bonus) {
        nudge(captures_[capture(position, move)], bonus);
    }

private:
    static constexpr int most_sequel_counters = 1 << 20;
    static constexpr int ceiling = 8192;

    // The nearer a counter is to the ceiling, the less it moves toward it.
    static void nudge(Counter& counter, int bonus) { counter += bonus - counter * std::abs(bonus) / ceiling; }

    int arrival(PackedMove move) const { return move.becomes() * squares_ + index_[move.to()]; }
    int path(PackedMove move) const {
        return index_[move.type() == MoveType::Drop ? move.to() : move.from()] * squares_ + index_[move.to()];
    }
    int capture(const Position<G>& position, PackedMove move) const {
        const Man victim = position.at(move.to());
        return (static_cast<int>(position.turn()) * arrivals_ + arrival(move)) * (kinds_ + 1) +
               (victim ? victim.kind() : kinds_);
    }

    int squares_;
    int kinds_;
    int arrivals_;
    int rows_;

    std::array<std::uint8_t, G::cells> index_{};
    std::vector<Counter> by_squares_;
    std::vector<Counter> captures_;
    std::vector<Counter> sequels_;
    std::vector<Counter> is_used_;
};

}  // namespace boardwright::modern
