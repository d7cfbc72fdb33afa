#pragma once

#include <functional>
#include <vector>

#include "core/game.hpp"
#include "core/notation/fen.hpp"
#include "plain_rules.hpp"

namespace boardwright::test {

// For castling, `to` is the partner's square.
struct PlainMove {
    MoveType type = MoveType::Plain;
    Square from;
    Square to;
    Kind kind = 0;
    Kind becomes = 0;

    static PlainMove of(const Move& move);
    std::string text() const;
};

// A second opinion on which moves are legal and what they do to the board. It uses no tables: routes are walked
// square by square, and every move is played to see whether the king is safe.
class PlainGame {
public:
    // `game` must be at a setup. What captures add to the hands is taken on trust from it, in follow().
    PlainGame(const Game& game, const PlainRules& rules);

    std::vector<PlainMove> legal_moves() const;
    bool in_check(Side side) const;
    Man at(Square square) const { return state_.men[square.index()]; }
    // Plays the move that `game` has just played.
    void follow(const Game& game);

private:
    using Visit = std::function<void(Square)>;

    const Shape& shape() const { return variant_->shape; }
    const Piece& piece_at(Square square) const { return variant_->pieces[at(square).kind()]; }
    Man& place(Square square) { return state_.men[square.index()]; }
    std::vector<Square> squares_of(Side side) const;
    int royals(Side side) const;

    // Walking routes. With `ideal`, every square holds whatever the route would like.
    void walk(const Route& route, Side side, Square origin, bool ideal, const Visit& visit) const;
    void reach(const Route& route, Square origin, const Visit& visit) const;
    bool could_move_from(Man man, Square square) const;
    bool is_attacked(Square king) const;
    std::vector<Square> flipped_from(Square square, Side mover, bool adjacent) const;

    void add_board_moves(Square from, std::vector<PlainMove>& moves) const;
    void add_promotions(PlainMove move, std::vector<PlainMove>& moves) const;
    void add_castling(std::vector<PlainMove>& moves) const;
    void add_drops(std::vector<PlainMove>& moves) const;
    bool is_open_to_drops(Square square) const;
    bool is_safe(const PlainMove& move) const;
    bool is_allowed(const PlainMove& move) const;
    bool captures(const PlainMove& move) const;
    std::pair<Square, Square> castling_ends(const PlainMove& move) const;

    PlainGame after(const PlainMove& move) const;
    void lift(Square square);
    void set_down(Square square, Man man);
    void explode(Square centre);

    const Variant* variant_;
    const PlainRules* rules_;
    Diagram state_;
    BySide<int> royals_at_start_{};
    Region moved_{};
    Region castlers_{};
    // The squares that the last move ran past, and where it ended.
    Region passed_{};
    Square runner_;
};

}  // namespace boardwright::test
