#pragma once

#include <optional>
#include <vector>

#include "core/rules/stock.hpp"
#include "evaluators/classic/board_metrics.hpp"
#include "evaluators/classic/census.hpp"
#include "evaluators/classic/connections.hpp"
#include "evaluators/classic/territory.hpp"
#include "evaluators/classic/worths.hpp"

namespace boardwright::classic {

// Progress toward the ways of winning that the rule modules declare (Aims), other than mate.
template <class G>
class AimProgress {
public:
    using Set = typename G::Set;

    AimProgress(const Rules<G>& rules, const Worths& worths, const Census& census)
        : rules_(rules), worths_(worths), aims_(rules.variant().aims) {
        for (const Side side : both_sides) {
            for (const Aims::Goal& goal : aims_.goals) add_runners(side, goal, census);
            stocks_[side] = stocks_of(rules.variant(), side);
        }
        if (aims_.line.length > 0) find_rows();
        const Traits& traits = rules.traits();
        counts_live_men_ =
            !traits.check && !traits.hands && !traits.moves_off_routes && traits.stalemate == for_both(Verdict::Loss) &&
            std::ranges::none_of(rules.variant().pieces,
                                 [](const Piece& piece) { return std::ranges::any_of(piece.routes, &Route::moves); });
        if (traits.men_change_sides && aims_.most_men != Verdict::Draw) find_anchors();
        if (aims_.connection) connections_.emplace(rules, *aims_.connection);
        if (traits.walls && !traits.wall_moves && traits.stalemate == for_both(Verdict::Loss) && !traits.check)
            territory_.emplace(rules);
    }

    bool any() const {
        return !aims_.goals.empty() || !aims_.stocks.empty() || !rows_.empty() || aims_.checks > 0 ||
               counts_live_men_ || anchors_.any() || connections_ || territory_ || aims_.mill.length > 0;
    }

    // The part of score() that one man gets for where it stands.
    int nearness(Man man, Cell cell) const {
        int sum = 0;
        for (const Runner& runner : runners_[man.side()]) sum += runner.kind == man.kind() ? runner.bonus[cell] : 0;
        return sum;
    }

    // Those on the board whose loss would lose the game.
    Set vital_men(const Position<G>& position, Side side) const {
        Set vital{};
        for (const Stock& stock : stocks_[side]) vital |= stock.vital_men(position);
        return vital;
    }

    int score(const Position<G>& position, Side side, Set enemy_attacks) const {
        int score = 0;
        for (const Runner& runner : runners_[side]) {
            for (const Cell cell : position.men(side, runner.kind)) score += runner.bonus[cell];
            for (const Cell cell : position.men(side, runner.kind) & enemy_attacks) score -= runner.bonus[cell] / 2;
            score += runner.guard_bonus * (runner.zone & position.men(~side)).count();
        }
        for (const Fugitive& fugitive : fugitives_[side]) score += way_out(position, side, fugitive);
        for (const Stock& stock : stocks_[side])
            score += worths_.last_man * sign(stock.result) / std::max(stock.men_to_go(position), 1);
        if (aims_.checks > 0) {
            const int left = position.slot(aims_.checks_slot + static_cast<int>(side));
            score += worths_.last_check / std::max(left * (left + 1), 1);
        }
        if (!rows_.empty()) score += open_rows(position, side) * sign(aims_.line.result);
        if (counts_live_men_) score += 40 * live_men(position, side);
        if (anchors_.any()) score += hold(position, side) * sign(aims_.most_men);
        if (connections_) score += connections_->score(position, side) * sign(aims_.connection->result);
        if (territory_ && side == Side::White) score += territory_->lead(position);
        if (aims_.mill.length > 0) score += open_mills(position, side);
        return score;
    }

private:
    struct Runner {
        Kind kind;
        Set zone;
        // For each enemy that stands in the zone; negative.
        int guard_bonus;
        CellTable<G> bonus{};
    };

    // A lone runner that rides, among men that hem it in.
    struct Fugitive {
        Kind kind;
        Set zone;
        OpenWays<G> ways;
    };

    static int sign(Verdict verdict) { return static_cast<int>(verdict) - static_cast<int>(Verdict::Draw); }

    // Where both run for the same line, that is the game. A king that must cross the enemy's army had better wait.
    int worth_of_a_step(const Aims::Goal& goal, const Gait<G>& runner) const {
        if (goal.zone[Side::White] == goal.zone[Side::Black]) return worths_.racing_step;
        return runner.royal ? worths_.royal_step : worths_.step;
    }

    void add_runners(Side side, const Aims::Goal& goal, const Census& census) {
        for (const Gait<G>& gait : rules_.movement().gaits(side)) {
            if (!goal.kinds[side][gait.kind] || gait.applies == Gait<G>::Applies::AfterMoving) continue;
            const bool is_crowd = census[gait.kind].most > 2;
            if (census[gait.kind].most == 1 && rules_.traits().takes_elsewhere && goal.result == Verdict::Win) {
                fugitives_[side].push_back(
                    {gait.kind, G::set_of(goal.zone[side]), {rules_.variant(), side, KindSet().set(gait.kind)}});
                continue;
            }
            Runner runner{gait.kind, G::set_of(goal.zone[side]) & rules_.board(),
                          is_crowd ? -14 * sign(goal.result) : 0};
            const CellTable<G> distances = moves_to(gait, runner.zone);
            const Set starts = G::set_of(census[gait.kind].squares[side] & rules_.variant().shape.squares());
            // In a long race of one man every step counts; otherwise only the last few do.
            const int per_step =
                !is_crowd && starts.any() && distances[starts.lowest()] > 4 ? worth_of_a_step(goal, gait) : 0;
            for (const Cell cell : rules_.board()) {
                const int distance = std::min(distances[cell], max_board_size);
                const int for_being_near =
                    distance == 0
                        ? 400
                        : (is_crowd ? worths_.crowd_near_goal : worths_.runner_near_goal) / (distance * distance);
                runner.bonus[cell] =
                    (for_being_near + per_step * (max_board_size - distance)) * sign(goal.result) / goal.men;
            }
            runners_[side].push_back(runner);
        }
    }

    void find_rows() {
        const Shape& shape = rules_.variant().shape;
        for (const Cell start : rules_.board()) {
            for (const Offset step : aims_.line.steps) {
                Set row{};
                std::optional<Square> square = G::square(start);
                for (int length = 0; square && length < aims_.line.length; ++length, square = shape.step(*square, step))
                    row |= Set::of(G::cell(*square));
                if (row.count() == aims_.line.length) rows_.push_back(row);
            }
        }
    }

    int open_rows(const Position<G>& position, Side side) const {
        constexpr std::array<int, 5> by_missing{400, 70, 16, 4, 1};
        Set own{};
        for (const Gait<G>& gait : rules_.movement().gaits(side)) {
            if (aims_.line.kinds[gait.kind]) own |= position.men(side, gait.kind);
        }
        int score = 0;
        for (const Set row : rows_) {
            if (row.meets(own) && !row.meets(position.closed_to(~side)))
                score += by_missing[std::min((row - own).count(), 4)];
        }
        return score;
    }

    // One open way must be stopped, and two cannot be.
    int way_out(const Position<G>& position, Side side, const Fugitive& fugitive) const {
        const Set man = position.men(side, fugitive.kind);
        if (man.none()) return 0;
        const Set empty = rules_.board() - position.occupied();
        const Set near = fugitive.ways.from(man, empty);
        const Set far = fugitive.ways.from(near, empty);
        const Set further = fugitive.ways.from(far, empty);
        const int exits = (near & fugitive.zone).count();
        const int hemmed = (fugitive.ways.from(man, rules_.board(), 1) & position.men(~side)).count();
        return (exits > 1 || (exits == 1 && position.turn() == side) ? 1500 : 120 * exits) +
               50 * std::min((far & fugitive.zone).count(), 4) + 12 * std::min((further & fugitive.zone).count(), 6) +
               4 * near.count() + (far | further).count() - 45 * hemmed;
    }

    // The rules tell only where the side to move could close one.
    int open_mills(const Position<G>& position, Side side) const {
        if (side != position.turn()) return 0;
        Position<G> passed;
        rules_.play_null(position, passed);
        const auto count = [&](const Position<G>& each) {
            return (rules_.capturing_cells(each) - each.occupied()).count();
        };
        return 22 * count(position) - 14 * count(passed);
    }

    int live_men(const Position<G>& position, Side side) const {
        int count = 0;
        for (const Gait<G>& gait : rules_.movement().gaits(side)) {
            for (const Cell cell : gait.men(position, side))
                count += gait.capture->from(cell, position.occupied()).meets(position.men(~side)) ? 1 : 0;
        }
        return count;
    }

    // Corners have the fewest neighbours from which to be turned.
    void find_anchors() {
        for (const Cell cell : rules_.board()) {
            if ((Lines<G>::around(cell) & rules_.board()).count() <= 3) anchors_ |= Set::of(cell);
        }
    }

    // Where men change sides, those next to empty squares are only borrowed. If a turn takes a man from hand,
    // the board fills to the end, and what cannot be turned counts for far more than numbers.
    int hold(const Position<G>& position, Side side) const {
        const Set own = position.men(side);
        const Set empty = rules_.board() - position.occupied();
        int exposed = 0;
        for (const Cell cell : own) exposed += Lines<G>::around(cell).meets(empty) ? 1 : 0;
        if (rules_.traits().adds_men) return 20 * (own & anchors_).count() - 15 * exposed;
        int score = 600 * (own & anchors_).count() - 35 * exposed - 80 * own.count() * std::min(empty.count(), 10) / 10;
        for (const Cell anchor : anchors_& empty) score -= 130 * (Lines<G>::around(anchor) & own).count();
        return score;
    }

    const Rules<G>& rules_;
    const Worths& worths_;
    const Aims& aims_;
    BySide<std::vector<Runner>> runners_;
    BySide<std::vector<Stock>> stocks_;
    BySide<std::vector<Fugitive>> fugitives_;
    std::optional<Connections<G>> connections_;
    std::optional<Territory<G>> territory_;
    std::vector<Set> rows_;
    Set anchors_{};
    // Every move captures and the last to move wins, so what counts is how many men can still move.
    bool counts_live_men_ = false;
};

}  // namespace boardwright::classic
