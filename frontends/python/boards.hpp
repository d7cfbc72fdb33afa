#pragma once

#include <boardwright/boardwright.hpp>
#include <pybind11/pybind11.h>

namespace boardwright::python {

// A position that Python may look at. That of a search is only lent, and is taken back when its evaluator returns.
struct Board {
    const v1::Position* position = nullptr;
    const v1::Variant* variant = nullptr;

    // Throws once the position has been taken back.
    const v1::Position& now() const;
};

// A game, and the view of it.
struct GameBoard : Board {
    v1::Game game;

    explicit GameBoard(const v1::Game& played) : game(played) {
        position = &game;
        variant = &game.variant();
    }
    GameBoard(const GameBoard& other) : GameBoard(other.game) {}
    GameBoard& operator=(const GameBoard&) = delete;
};

// Asks `score(board)` for White's score in pawns. The caller keeps `score` alive, where the collector can see it.
v1::Library::MakeEvaluator evaluator_calling(pybind11::handle score);

}  // namespace boardwright::python
