#pragma once

#include "core/game.hpp"

namespace boardwright::api {

// Gives each step of a variant a number, so that the legal steps of a position all differ. With n squares there come:
// layers of n * n for what goes from one square to another, n for each kind that is dropped, n for removals, and one
// each for a pass, a stop and a swap. Trained networks rely on these numbers, so they must not change.
class ActionSpace {
public:
    explicit ActionSpace(const Variant& variant);

    int size() const { return first_bare_ + 3; }
    int number_of(const Step& step) const;

private:
    int layer_of(const Step& step) const;
    int index_of(Square square) const { return square.rank * width_ + square.file; }

    int width_;
    int squares_;
    // By kind: what it may turn into.
    std::vector<KindSet> changes_;
    int first_way_layer_ = 1;
    int first_drop_ = 0;
    int first_removal_ = 0;
    int first_bare_ = 0;
};

}  // namespace boardwright::api
