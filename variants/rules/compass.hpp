#pragma once

#include <array>

#include "core/board/geometry.hpp"
#include "core/movement/route.hpp"

namespace boardwright {

// Moves every cell of a set one step in the same direction; those that would leave the board are lost.
template <class G>
class Shift {
public:
    using Set = typename G::Set;

    Shift() = default;
    Shift(Offset step, Set board) : stride_(step.rank * G::width + step.file) {
        for (const Cell cell : board) {
            if (G::encloses(G::square(cell) + step)) landings_ |= Set::of(cell + stride_) & board;
        }
    }

    Set operator()(Set cells) const { return cells.shifted(stride_) & landings_; }

private:
    int stride_ = 0;
    Set landings_{};
};

// Questions about the eight directions, answered for whole sets of cells at once.
template <class G>
class Compass {
public:
    using Set = typename G::Set;

    explicit Compass(Set board) {
        for (std::size_t index = 0; index < steps.size(); ++index) shifts_[index] = Shift<G>(steps[index], board);
    }

    Set above(Set cells) const { return shifts_[0](cells); }
    // The cells that share an edge with one of `cells`, and those that share an edge or a corner.
    Set beside(Set cells) const {
        return shifts_[0](cells) | shifts_[1](cells) | shifts_[2](cells) | shifts_[3](cells);
    }
    Set around(Set cells) const {
        return beside(cells) | shifts_[4](cells) | shifts_[5](cells) | shifts_[6](cells) | shifts_[7](cells);
    }

    // The cells from which an unbroken row of `enemies` leads to one of `own`.
    Set enclosing(Set own, Set enemies) const {
        Set found{};
        for (const Shift<G>& shift : shifts_) {
            for (Set front = shift(own) & enemies; front.any(); front &= enemies) {
                front = shift(front);
                found |= front;
            }
        }
        return found;
    }

    // The `enemies` in unbroken rows from `cell` to one of `own`.
    Set enclosed(Cell cell, Set own, Set enemies) const {
        Set found{};
        for (const Shift<G>& shift : shifts_) {
            Set row{};
            Set front = shift(Set::of(cell));
            for (; front.meets(enemies); front = shift(front)) row |= front;
            if (front.meets(own)) found |= row;
        }
        return found;
    }

private:
    static constexpr std::array<Offset, 8> steps{
        {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}}};

    std::array<Shift<G>, steps.size()> shifts_;
};

}  // namespace boardwright
