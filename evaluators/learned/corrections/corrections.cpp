#include "evaluators/learned/corrections/corrections.hpp"

namespace boardwright::learned::corrections {
namespace {

void copy_plane(const Corrections& from, int old_plane, Corrections& to, int plane, Side side) {
    const Layout& layout = from.layout;
    for (const bool has_the_move : {false, true}) {
        for (int which = 0; which < counters_per_plane; ++which) {
            std::copy_n(&from.linear[layout.counter(side, has_the_move, old_plane, which)], count_steps,
                        &to.linear[layout.counter(side, has_the_move, plane, which)]);
        }
    }
    for (const Side king : both_sides) {
        for (int index = 0; index < layout.offsets(); ++index) {
            const Offset away = layout.offset_at(index);
            to.linear[layout.king_relative(side, plane, king, away)] =
                from.linear[layout.king_relative(side, old_plane, king, away)];
        }
    }
    for (int index = layout.index_of(Feature{side, plane}); index < layout.index_of(Feature{side, plane + 1});
         ++index) {
        const Feature feature = layout.feature_at(index);
        Feature old_feature = feature;
        old_feature.plane = old_plane;
        to.linear[layout.psqt(feature)] = from.linear[layout.psqt(old_feature)];
        if (!from.has_network()) continue;
        for (const Side view : both_sides)
            to.rows[layout.row_of(view, feature)] = from.rows[layout.row_of(view, old_feature)];
    }
}

}  // namespace

Corrections reordered(const Corrections& from, std::span<const int> old_kinds) {
    Corrections to = from;
    for (int kind = 0; kind < from.layout.kinds; ++kind) {
        to.census[kind] = from.census[old_kinds[kind]];
        for (const Side side : both_sides) copy_plane(from, old_kinds[kind], to, kind, side);
    }
    return to;
}

}  // namespace boardwright::learned::corrections
