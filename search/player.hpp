#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/game.hpp"

namespace boardwright {

struct PlayerConfig;

using Milliseconds = std::chrono::milliseconds;

constexpr int max_search_depth = 100;

struct Clock {
    BySide<Milliseconds> remaining{};
    Milliseconds increment{0};
    // Until the next time control; 0 if the time must last the game.
    int moves_to_go = 0;
};

// A search ends at the first limit that it meets.
struct Limits {
    std::optional<int> depth;
    std::optional<std::uint64_t> nodes;
    // No new depth is begun after so many nodes, which wastes none on an unfinished one, nor any on proofs.
    std::optional<std::uint64_t> enough_nodes;
    // Ends once a win within so many moves is found, or shown not to be there.
    std::optional<int> mate;
    std::optional<Milliseconds> movetime;
    std::optional<Clock> clock;
    // Set from another thread or a signal handler to end the search.
    const std::atomic<bool>* stop = nullptr;
    // If there are any, a built-in player chooses among these legal moves alone. None may be there twice.
    std::span<const Move> root_moves;

    bool any() const { return depth || nodes || movetime || clock; }
    // The ways in which the move may begin.
    std::vector<Step> first_steps(const Game& game) const {
        if (root_moves.empty()) return game.legal_steps();
        std::vector<Step> steps;
        for (const Move& move : root_moves) {
            if (std::ranges::count(steps, static_cast<const Step&>(move)) == 0) steps.push_back(move);
        }
        return steps;
    }
    // `found` if it may be played, and else the one of root_moves that agrees with it for the most steps.
    Move nearest_allowed(const Move& found) const {
        const auto agreement = [&](const Move& move) {
            if (move.packed != found.packed) return std::ptrdiff_t{-1};
            return std::ranges::mismatch(move.further, found.further).in1 - move.further.begin();
        };
        return root_moves.empty() ? found : *std::ranges::max_element(root_moves, {}, agreement);
    }
};

// One line of play with its value, from White's view.
struct Line {
    std::vector<Move> moves;
    // In the evaluator's own units, and in pawns.
    double score = 0;
    double pawns = 0;
    // Plies to the end of a forced win, if one is seen: positive when White wins.
    std::optional<int> win_in;
    // Otherwise `win_in` is only a bound: a quicker win may have been missed.
    bool win_is_shortest = false;
    // Neither side can force a win.
    bool is_proven_draw = false;

    // The same in the winner's moves, without a sign.
    int moves_to_end() const { return (std::abs(win_in.value_or(0)) + 1) / 2; }
};

struct Analysis {
    // Best first. There is always one, and it has at least one move.
    std::vector<Line> lines;
    // False for a player that gives no score, such as `random`.
    bool scored = true;
    int depth = 0;
    std::uint64_t nodes = 0;
    double seconds = 0;

    const Line& best() const { return lines.front(); }
    const Move& best_move() const { return best().moves.front(); }
};

// Something that chooses moves in one variant. It is used by one thread at a time.
class Player {
public:
    using Progress = std::function<void(const Analysis&)>;

    virtual ~Player() = default;

    // Forgets all earlier games, so that the next depends only on its moves, its limits and `seed`. It is cheap.
    virtual void new_game(std::uint64_t seed) = 0;
    // `game` must have a legal move. `progress` hears of each finished depth.
    virtual Analysis think(const Game& game, const Limits& limits, const Progress& progress = {}) = 0;
};

// A built-in player for `game`'s variant; engines in other programs are started by the laboratory.
std::unique_ptr<Player> make_player(const PlayerConfig& config, const Game& game);

}  // namespace boardwright
