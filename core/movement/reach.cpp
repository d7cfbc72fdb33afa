#include "core/movement/reach.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>

namespace boardwright {

Path::Path(Route for_white, Side side, Region may_end_on)
    : route{.legs = std::move(for_white.legs), .total_range = for_white.total_range},
      origins(for_white.origins[side]),
      targets(may_end_on) {
    for (Leg& leg : route.legs) leg.step = leg.step.seen_by(side);
}

template <class G>
Reach<G>::Reach(const Shape& shape, const std::vector<Path>& paths)
    : board_(G::set_of(shape.squares())), shape_(&shape) {
    for (const Path& path : paths) add(path);
    // The longer routes of a crooked rider may fit nowhere on this board.
    const auto is_idle = [](const BeamTable& table) {
        return std::ranges::all_of(table.beams, [](const Beam& beam) { return beam.allowed.none(); });
    };
    std::erase_if(lame_, is_idle);
    std::erase_if(walks_, is_idle);
    for (const Cell cell : board_) {
        for (const Cell target : ranges_[cell]) sources_[target] |= Set::of(cell);
        for (const Cell target : rows_[cell].leaps) rows_back_[target].leaps |= Set::of(cell);
        for (const Cell target : rows_[cell].slides) rows_back_[target].slides |= Set::of(cell);
    }
}

template <class G>
typename Reach<G>::Form Reach<G>::form_of(const Route& route) const {
    const Leg& first = route.legs.front();
    const Leg& last = route.legs.back();
    if (route.legs.size() == 1 && first.range == 1) return Form::Leap;
    if (!shape_->is_flat() || route.wraps()) return Form::Walk;
    if (route.is_slide()) return Form::Slide;

    if (route.legs.size() == 2 && route.is_straight() && first.step.is_unit() && first.stop == Leg::Stop::Hurdle) {
        if (last.range == 1) return Form::Land;
        if (std::min(first.range, last.range) >= route.total_range) return Form::Hop;
    }
    if (route.doubles_back() ||
        !std::all_of(route.legs.begin(), route.legs.end() - 1, std::mem_fn(&Leg::is_plain_step)))
        return Form::Walk;
    if (last.range == 1) return Form::Lame;
    return (last.step.rank != 0 ? last.step.rank > 0 : last.step.file > 0) ? Form::RideUp : Form::RideDown;
}

template <class G>
typename Reach<G>::BeamTable* Reach<G>::table_for(const Route& route, Form form) {
    if (form < Form::Lame) return nullptr;
    // Lame leaps through the same cells share a table.
    for (BeamTable& table : lame_) {
        const std::vector<Leg>& legs = table.route.legs;
        if (form == Form::Lame && std::equal(legs.begin(), legs.end() - 1, route.legs.begin(), route.legs.end() - 1))
            return &table;
    }
    auto& tables = form == Form::Lame       ? lame_
                   : form == Form::RideUp   ? rides_up_
                   : form == Form::RideDown ? rides_down_
                                            : walks_;
    return &tables.emplace_back(BeamTable{{}, route});
}

template <class G>
void Reach<G>::add(const Path& path) {
    const Route& route = path.route;
    const Form form = form_of(route);
    const Offset step = route.legs.front().step;
    const Part line = step.file == 0 || step.rank == 0 ? Straight : Diagonal;
    if (form != Form::Leap) parts_ |= form == Form::Slide ? line : form == Form::Land ? Lands : Exotic;
    if (form == Form::Hop) hop_lines_ |= line;
    keeps_to_lines_ = keeps_to_lines_ && form <= Form::Land;
    const bool on_a_line = shape_->is_flat() && !route.wraps() && route.is_straight() &&
                           (line == Straight || std::abs(step.file) == std::abs(step.rank));
    on_lines_ = on_lines_ && (form == Form::Leap || on_a_line);

    BeamTable* table = table_for(route, form);
    const RouteWalker<G> walker(*shape_);
    const Set targets = G::set_of(path.targets);
    for (const Cell cell : G::set_of(path.origins) & board_) {
        const auto possible = walker.trace(route, cell, nullptr);
        const Set allowed = possible.ends & targets & walker.within_range(route, cell);
        if (allowed.none()) continue;

        ranges_[cell] |= allowed;
        passes_from_[cell] |= possible.passed;
        for (const Cell target : allowed) passes_to_[target] |= possible.passed;
        if (form == Form::Leap) rows_[cell].leaps |= allowed;
        if (form == Form::Slide) rows_[cell].slides |= allowed;
        if (form == Form::Hop) hops_[cell] |= allowed;
        if (form == Form::Land) lands_[cell] |= allowed;
        if (table != nullptr)
            table->beams[cell] = {possible.passed - possible.ends, possible.ends, table->beams[cell].allowed | allowed};
    }
}

template <class G>
typename G::Set Reach<G>::exotic_from(Cell cell, Set occupied) const {
    Set reached{};
    // A hop is the slide that would be left if the hurdles were not there.
    if ((hop_lines_ & Straight) != 0) {
        const Set near = Lines<G>::straight(cell, occupied);
        reached |= (Lines<G>::straight(cell, occupied - near) - near) & hops_[cell];
    }
    if ((hop_lines_ & Diagonal) != 0) {
        const Set near = Lines<G>::diagonal(cell, occupied);
        reached |= (Lines<G>::diagonal(cell, occupied - near) - near) & hops_[cell];
    }

    const auto past_gate = [&](const Beam& beam) { return beam.allowed.only_if(!beam.gate.meets(occupied)); };
    for (const BeamTable& table : lame_) reached |= past_gate(table.beams[cell]);
    for (const BeamTable& table : rides_up_)
        reached |= past_gate(table.beams[cell]) & (table.beams[cell].ray & occupied).through_lowest();
    for (const BeamTable& table : rides_down_)
        reached |= past_gate(table.beams[cell]) & (table.beams[cell].ray & occupied).from_highest();
    return walks_.empty() ? reached : reached | walk_from(cell, occupied);
}

template <class G>
typename G::Set Reach<G>::exotic_sources_among(Set cells, Cell target, Set occupied) const {
    Set found{};
    for (const Cell cell : cells& sources_[target]) found |= Set::of(cell).only_if(comes_to(cell, target, occupied));
    return found;
}

template <class G>
typename G::Set Reach<G>::walk_from(Cell cell, Set occupied) const {
    Set reached{};
    for (const BeamTable& table : walks_) {
        const Set allowed = table.beams[cell].allowed;
        if (allowed.any()) reached |= allowed & RouteWalker<G>(*shape_).trace(table.route, cell, &occupied).ends;
    }
    return reached;
}

BOARDWRIGHT_INSTANTIATE(Reach);

}  // namespace boardwright
