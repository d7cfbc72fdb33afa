#include "core/movement/reach.hpp"

#include <algorithm>
#include <cstdlib>

namespace boardwright {

Path::Path(Route for_white, Side side, Region may_end_on)
    : route{.legs = std::move(for_white.legs), .total_range = for_white.total_range},
      origins(for_white.origins[side]),
      targets(may_end_on) {
    for (Leg& leg : route.legs) leg.step = leg.step.seen_by(side);
}

template <class G>
Reach<G>::Reach(const Shape& shape, const std::vector<Path>& paths) : board_(G::set_of(shape.squares())) {
    for (const Path& path : paths) add(path);
    for (const Cell cell : board_) {
        for (const Cell target : ranges_[cell]) sources_[target] |= Set::of(cell);
    }
}

template <class G>
typename G::Set Reach<G>::ray(Square start, Offset step, int length) const {
    Set cells{};
    for (Square square = start + step; length > 0; square = square + step, --length) {
        if (!G::encloses(square) || !board_.has(G::cell(square))) break;
        cells |= Set::of(G::cell(square));
    }
    return cells;
}

// Follows a route leg by leg; with no `occupied`, every cell counts as both empty and occupied.
template <class G>
typename Reach<G>::Trace Reach<G>::trace(const Route& route, Cell origin, const Set* occupied) const {
    const Set others = occupied != nullptr ? *occupied - Set::of(origin) : Set{};
    Trace result{.ends = Set::of(origin), .passed = {}};
    for (const Leg& leg : route.legs) {
        Set reached{};
        for (const Cell start : result.ends) {
            Set line = ray(G::square(start), leg.step, leg.range);
            const bool rises = line.any() && line.lowest() > start;
            line &= rises ? (line & others).through_lowest() : (line & others).from_highest();
            reached |= line;
        }
        const bool is_last = &leg == &route.legs.back();
        if (!is_last || leg.range > 1) result.passed |= reached;
        if (!is_last && occupied != nullptr && leg.stop != Leg::Stop::Either) {
            reached &= leg.stop == Leg::Stop::Hurdle ? others : ~others;
        }
        result.ends = reached;
    }
    result.ends -= Set::of(origin);
    return result;
}

template <class G>
typename Reach<G>::BeamTable& Reach<G>::table_for(const Route& route) {
    const Leg& first = route.legs.front();
    const Leg& last = route.legs.back();
    const int stride = last.step.rank * G::width + last.step.file;
    const bool rises = last.step.rank != 0 ? last.step.rank > 0 : last.step.file > 0;
    const bool gated = std::all_of(route.legs.begin(), route.legs.end() - 1,
                                   [](const Leg& leg) { return leg.range == 1 && leg.stop == Leg::Stop::Empty; });
    const bool hops = route.legs.size() == 2 && route.is_straight() && first.stop == Leg::Stop::Hurdle;

    Form form = Form::Walk;
    if (gated && !route.doubles_back()) {
        form = last.range == 1 ? Form::Lame : rises ? Form::RideUp : Form::RideDown;
    } else if (hops && last.range == 1) {
        form = rises ? Form::LandUp : Form::LandDown;
    } else if (hops && std::min(first.range, last.range) >= route.total_range) {
        form = rises ? Form::HopUp : Form::HopDown;
    }

    // Lame leaps through the same cells share a table.
    for (BeamTable& table : tables_) {
        const std::vector<Leg>& legs = table.route.legs;
        if (form == Form::Lame && table.form == form &&
            std::equal(legs.begin(), legs.end() - 1, route.legs.begin(), route.legs.end() - 1)) {
            return table;
        }
    }
    return tables_.emplace_back(BeamTable{form, stride, route, {}});
}

template <class G>
void Reach<G>::add(const Path& path) {
    const Route& route = path.route;
    const Offset step = route.legs.front().step;
    const bool leaps = route.legs.size() == 1 && route.legs.front().range == 1;
    const bool slides = !leaps && route.is_slide();
    BeamTable* table = leaps || slides ? nullptr : &table_for(route);
    if (slides) parts_ |= step.file == 0 || step.rank == 0 ? Straight : Diagonal;
    if (table != nullptr) parts_ |= Exotic;
    const bool on_a_line = step.file == 0 || step.rank == 0 || std::abs(step.file) == std::abs(step.rank);
    on_lines_ = on_lines_ && (leaps || (on_a_line && route.is_straight()));

    const Set targets = G::set_of(path.targets);
    for (const Cell cell : G::set_of(path.origins) & board_) {
        const Trace possible = trace(route, cell, nullptr);
        Set allowed = possible.ends & targets;
        if (route.total_range < Leg::unlimited) allowed &= ray(G::square(cell), step, route.total_range);
        if (allowed.none()) continue;

        ranges_[cell] |= allowed;
        if (leaps) rows_[cell].leaps |= allowed;
        if (slides) rows_[cell].slides |= allowed;
        passes_from_[cell] |= possible.passed;
        for (const Cell target : allowed) passes_to_[target] |= possible.passed;
        if (table == nullptr) continue;

        Beam& beam = table->beams[cell];
        beam.allowed |= allowed;
        const bool rides = table->form == Form::RideUp || table->form == Form::RideDown;
        beam.gate = rides ? possible.passed - possible.ends : possible.passed;
        beam.ray = rides ? possible.ends : possible.passed;
    }
}

template <class G>
typename G::Set Reach<G>::exotic_from(Cell cell, Set occupied) const {
    Set reached{};
    for (const BeamTable& table : tables_) {
        const Beam& beam = table.beams[cell];
        const Set blockers = beam.ray & occupied;
        const Set past_gate = beam.gate.meets(occupied) ? Set{} : beam.allowed;
        switch (table.form) {
            case Form::Lame:
                reached |= past_gate;
                break;
            case Form::RideUp:
                reached |= past_gate & blockers.through_lowest();
                break;
            case Form::RideDown:
                reached |= past_gate & blockers.from_highest();
                break;
            case Form::HopUp:
                reached |= beam.allowed & (blockers.without_lowest().through_lowest() - blockers.through_lowest());
                break;
            case Form::HopDown:
                reached |=
                    beam.allowed & ((blockers - blockers.from_highest()).from_highest() - blockers.from_highest());
                break;
            case Form::LandUp:
                reached |= beam.allowed & (blockers & blockers.through_lowest()).shifted(table.stride);
                break;
            case Form::LandDown:
                reached |= beam.allowed & (blockers & blockers.from_highest()).shifted(table.stride);
                break;
            case Form::Walk:
                if (beam.allowed.any()) reached |= beam.allowed & trace(table.route, cell, &occupied).ends;
                break;
        }
    }
    return reached;
}

BOARDWRIGHT_INSTANTIATE(Reach);

}  // namespace boardwright
