#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/move.hpp"
#include "core/outcome.hpp"
#include "core/variant.hpp"

namespace boardwright {

class GameState;

// A variant, a start position and the moves made since: all that the laboratory and the front ends see of the
// rules. It is a value; copies share the compiled rules and may be used on different threads, one thread to a copy.
class Game {
public:
    static constexpr int max_plies = 20'000;

    // Compiles the variant, and starts from `fen`. `host` picks among hosts(variant), smallest first.
    Game(std::shared_ptr<const Variant> variant, std::string_view fen, int host = 0);
    Game(const Game& other);
    Game(Game&& other) noexcept;
    Game& operator=(const Game& other);
    Game& operator=(Game&& other) noexcept;
    ~Game();

    // The compiled geometries that can hold a variant, such as "8x8".
    static std::vector<std::string> hosts(const Variant& variant);

    const Variant& variant() const { return *variant_; }
    const std::shared_ptr<const Variant>& shared_variant() const { return variant_; }

    // Starts again from `fen`. A bad one throws InputError and leaves the game as it was.
    void reset(std::string_view fen);
    // `move` must be one of legal_moves(). Throws InputError past max_plies.
    void play(const Move& move);
    // Hands over the turn against the rules, as the null move of an annotated game does. It is recorded as a pass.
    // Throws InputError in check.
    void play_null();
    // Takes back the last of moves().
    void undo();

    const std::string& start_fen() const { return start_fen_; }
    const std::vector<Move>& moves() const { return moves_; }

    std::string fen() const;
    Side turn() const;
    int move_number() const;
    // Equal for positions that count as a repetition of each other.
    std::uint64_t key() const;
    Man man_at(Square square) const;
    int in_hand(Man man) const;
    bool in_check() const;

    // Empty once the game is decided on the board. After a result that rests on repetition, a move count or dead
    // material it is not, because real game records run on past those.
    const std::vector<Move>& legal_moves() const;
    Outcome outcome() const;
    // Whether `side` could still win by some series of moves; if not, its opponent's flag fall is a draw.
    bool can_win(Side side) const;

    // The number of move paths of length `depth`.
    std::uint64_t perft(int depth) const;

    // For the code behind the seam (core/game_state.hpp).
    const GameState& state() const { return *state_; }

private:
    void record(const Move& move);

    std::shared_ptr<const Variant> variant_;
    std::unique_ptr<GameState> state_;
    std::string start_fen_;
    std::vector<Move> moves_;
    mutable std::vector<Move> legal_moves_;
    mutable bool legal_moves_known_ = false;
};

}  // namespace boardwright
