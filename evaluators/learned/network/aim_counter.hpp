#pragma once

#include <optional>

#include "evaluators/chains.hpp"
#include "evaluators/learned/network/architecture.hpp"
#include "evaluators/open_ways.hpp"

namespace boardwright::learned {

// Counts what spans the board in games of rows, connections, walls, escapes and flips: AimCount.
template <class G>
class AimCounter {
public:
    using Set = typename G::Set;

    explicit AimCounter(const Rules<G>& rules)
        : board_(rules.board()), compass_(rules.variant().shape), flips_(rules.traits().men_change_sides) {
        const Variant& variant = rules.variant();
        const Aims::Line& line = variant.aims.line.length > 0 ? variant.aims.line : variant.aims.mill;
        row_length_ = line.length;
        for (const Offset step : line.steps) row_steps_.emplace_back(step, variant.shape);
        if (variant.aims.connection) chains_.emplace(rules, *variant.aims.connection);
        for (const Side side : both_sides) {
            if (variant.traits.walls && !variant.traits.wall_moves) ways_[side].emplace(variant, side, KindSet().set());
            for (const Aims::Goal& goal : variant.aims.goals) add_runners(variant, side, goal);
        }
    }

    // Whether the game has anything for it to count.
    bool any() const {
        return row_length_ > 0 || chains_ || flips_ || ways_[Side::White] || runners_[Side::White] ||
               runners_[Side::Black];
    }

    // Those that the game has not stay as they are.
    void count(const Position<G>& position, BySide<std::int16_t*> counts) const {
        const Set empty = board_ - position.occupied();
        if (ways_[Side::White]) {
            count_territory(position, Leg::unlimited, TerritoryByMoves, counts);
            count_territory(position, 1, TerritoryBySteps, counts);
        }
        for (const Side side : both_sides) {
            const Set own = position.men(side);
            if (row_length_ > 0) count_rows(own, empty, counts[side]);
            if (chains_ && chains_->edge_count() > 0) {
                counts[side][StonesToConnect] = clipped(chains_->distance(position, side) / chains_->edge_count());
            } else if (chains_) {
                counts[side][StonesToConnect] = clipped(Chains<G>::spread(own) / std::max(own.count(), 1));
                counts[side][Groups] = clipped(chains_->groups(own));
            }
            if (runners_[side]) count_escapes(position, side, counts[side]);
            if (!flips_) continue;
            counts[side][Frontier] = clipped((compass_.around(empty) & own).count());
            counts[side][Enclosures] = clipped((compass_.enclosing(own, position.men(~side)) & empty).count());
            counts[side][Room] = clipped((compass_.around(own) & empty).count());
        }
    }

private:
    // Men that ride to a goal, so that their square says little of how near they are.
    struct Runners {
        std::vector<Kind> kinds;
        Set goal;
        OpenWays<G> ways;
    };

    static std::int16_t clipped(int count) { return static_cast<std::int16_t>(std::clamp(count, 0, max_count)); }

    void add_runners(const Variant& variant, Side side, const Aims::Goal& goal) {
        Runners runners{{}, G::set_of(goal.zone[side]), {variant, side, goal.kinds[side]}};
        for (int kind = 0; kind < variant.kind_count(); ++kind) {
            if (goal.kinds[side][kind]) runners.kinds.push_back(kind);
        }
        if (runners.ways.rides() && !runners_[side]) runners_[side] = std::move(runners);
    }

    // Rows are grown a cell at a time, all at once, and told apart by how many men they lack.
    void count_rows(Set own, Set empty, std::int16_t* counts) const {
        std::array<int, 4> rows{};
        for (const Shift<G>& step : row_steps_) {
            std::array<Set, 4> ends{own, empty, Set{}, Set{}};
            for (int length = 1; length < row_length_; ++length) {
                Set lacking_fewer{};
                for (Set& cells : ends) {
                    const Set next = step(cells);
                    cells = (next & own) | (lacking_fewer & empty);
                    lacking_fewer = next;
                }
            }
            for (int lacking = 1; lacking < std::min(row_length_, 4); ++lacking) rows[lacking] += ends[lacking].count();
        }
        for (int lacking = 1; lacking < 4; ++lacking) counts[RowsLackingOne + lacking - 1] = clipped(rows[lacking]);
    }

    // The cells that a side gets to before the other.
    void count_territory(const Position<G>& position, int most_steps, AimCount which,
                         BySide<std::int16_t*> counts) const {
        const Set empty = board_ - position.occupied();
        BySide<Set> fronts{{position.men(Side::White), position.men(Side::Black)}};
        BySide<Set> claimed{};
        for (Set open = empty; (fronts[Side::White] | fronts[Side::Black]).any();) {
            for (const Side side : both_sides) fronts[side] = ways_[side]->from(fronts[side], empty, most_steps) & open;
            for (const Side side : both_sides) claimed[side] |= fronts[side] - fronts[~side];
            open -= fronts[Side::White] | fronts[Side::Black];
        }
        for (const Side side : both_sides) counts[side][which] = clipped(claimed[side].count());
    }

    void count_escapes(const Position<G>& position, Side side, std::int16_t* counts) const {
        const Runners& runners = *runners_[side];
        const Set empty = board_ - position.occupied();
        Set men{};
        for (const Kind kind : runners.kinds) men |= position.men(side, kind);
        const Set near = runners.ways.from(men, empty);
        const Set far = runners.ways.from(near, empty);
        counts[GoalsInOne] = clipped((near & runners.goal).count());
        counts[GoalsInTwo] = clipped((far & runners.goal).count());
        counts[Frontier] = clipped((compass_.beside(men) & position.men(~side)).count());
        counts[Room] = clipped(far.count());
    }

    Set board_;
    Compass<G> compass_;
    bool flips_;
    int row_length_ = 0;
    std::vector<Shift<G>> row_steps_;
    std::optional<Chains<G>> chains_;
    BySide<std::optional<OpenWays<G>>> ways_;
    BySide<std::optional<Runners>> runners_;
};

}  // namespace boardwright::learned
