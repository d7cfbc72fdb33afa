#pragma once

#include <algorithm>
#include <cstdlib>

#include "evaluators/classic/tapered.hpp"
#include "evaluators/learned/symmetry.hpp"

namespace boardwright::learned::corrections {

// The network's units in each side's view.
constexpr int hidden_size = 32;

// What is counted for each kind of piece, and for each army, has this many places in the tables.
constexpr int counters_per_plane = 12;
// Higher counts, and more men of a kind in hand, make no further difference.
constexpr int count_steps = 16;
constexpr int hand_steps = 6;
// A classic term is rescaled only this far from 0.
constexpr int largest_term = 5000;

// A fact that a move changes in few places: a man on a square, a passed pawn on a square, or a side's nth man of a
// kind in hand. Features are the network's inputs, and are numbered from 0.
struct Feature {
    Side side = Side::White;
    // A kind, or Layout::passed_pawns().
    int plane = 0;
    Square square;
    // From 1 for a man in hand.
    int nth_in_hand = 0;
};

// Where each weight of a variant lies. It is part of the file format.
struct Layout {
    int width = 0;
    int height = 0;
    int kinds = 0;
    Symmetry symmetry;

    static Layout of(const Variant& variant) {
        return {variant.shape.width, variant.shape.height, variant.kind_count(), find_symmetry(variant)};
    }
    bool operator==(const Layout&) const = default;

    int squares() const { return width * height; }
    int passed_pawns() const { return kinds; }
    int planes() const { return kinds + 1; }
    int index_of(Square square) const { return square.rank * width + square.file; }
    Square square_at(int index) const { return {index % width, index / width}; }

    // Features.

    int feature_count() const { return 2 * planes() * places(); }
    int index_of(const Feature& feature) const {
        return (static_cast<int>(feature.side) * planes() + feature.plane) * places() + place_of(feature);
    }
    Feature feature_at(int index) const {
        const int place = index % places();
        Feature feature{static_cast<Side>(index / places() / planes()), index / places() % planes()};
        if (place < squares()) feature.square = square_at(place);
        feature.nth_in_hand = std::max(place - squares() + 1, 0);
        return feature;
    }

    // The network has a row of weights for each feature as each side sees it, and last a row of biases for each side.

    int row_count() const { return banks() * (feature_count() + 1); }
    int row_of(Side view, Feature feature) const {
        feature.side = feature.side == view ? Side::White : Side::Black;
        feature.square = seen_by(view, feature.square);
        return bank(view) * feature_count() + index_of(feature);
    }
    int bias_row(Side view) const { return banks() * feature_count() + bank(view); }

    // The linear part has a middlegame and an endgame weight for each of these, in this order. The first scale the
    // terms of the classic evaluator; the others count for the side that they name.

    static constexpr int term(int index) { return index; }
    // The first of count_steps, one for each count. The plane after the kinds stands for the whole army.
    int counter(Side side, bool has_the_move, int plane, int which) const {
        const int number = (bank(side) * planes() + plane) * counters_per_plane + which;
        return classic::TermCount + (2 * number + (has_the_move ? 1 : 0)) * count_steps;
    }
    int counter_total() const { return banks() * planes() * counters_per_plane; }
    int first_psqt() const { return classic::TermCount + 2 * counter_total() * count_steps; }
    int psqt(Feature feature) const {
        feature.square = seen_by(feature.side, feature.square);
        if (symmetry.mirror) feature.square.file = std::min(feature.square.file, width - 1 - feature.square.file);
        return first_psqt() + (bank(feature.side) * planes() + feature.plane) * places() + place_of(feature);
    }
    // A man that stands `away` from a king.
    int king_relative(Side side, int plane, Side king, Offset away) const {
        away = away.seen_by(side);
        if (symmetry.mirror) away.file = std::abs(away.file);
        const int table = (bank(side) * 2 + (king == side ? 1 : 0)) * planes() + plane;
        return first_king_relative() + table * offsets() + index_of(away);
    }
    int linear_count() const { return first_king_relative() + banks() * 2 * planes() * offsets(); }

    // Offsets between squares are numbered so that index_of(b - a) is index_of({}) + spread(b) - spread(a).
    int offsets() const { return (2 * width - 1) * (2 * height - 1); }
    int spread(Square square) const { return square.rank * (2 * width - 1) + square.file; }
    int index_of(Offset away) const { return spread({away.file + width - 1, away.rank + height - 1}); }
    Offset offset_at(int index) const {
        return {index % (2 * width - 1) - (width - 1), index / (2 * width - 1) - (height - 1)};
    }

private:
    int banks() const { return symmetry.colours ? 1 : 2; }
    int bank(Side side) const { return symmetry.colours ? 0 : static_cast<int>(side); }
    int places() const { return squares() + hand_steps; }
    int place_of(const Feature& feature) const {
        return feature.nth_in_hand > 0 ? squares() + feature.nth_in_hand - 1 : index_of(feature.square);
    }
    int first_king_relative() const { return first_psqt() + banks() * planes() * places(); }
    Square seen_by(Side view, Square square) const {
        if (view == Side::White) return square;
        return {symmetry.mirror ? square.file : width - 1 - square.file, height - 1 - square.rank};
    }
};

}  // namespace boardwright::learned::corrections
