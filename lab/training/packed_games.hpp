#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "evaluators/learned/packed_position.hpp"
#include "lab/training/targets.hpp"

// Games as training keeps them. Each move is a mark and a score of two bytes, and after the mark of a quiet one comes
// the position before it. A last mark has the result.
namespace boardwright::training {

struct PackedGames {
    std::string bytes;
    std::int64_t positions = 0;

    void append(const PackedGames& more) {
        bytes += more.bytes;
        positions += more.positions;
    }
};

struct UnpackedGame : ScoredGame {
    // For each score: where the position lies, or null.
    std::vector<const char*> positions;
};

class GamePacker {
public:
    // `variant` must outlive it.
    explicit GamePacker(const Variant& variant);

    // Before `move` is played. `score` is White's.
    void add_move(const Game& game, const Move& move, int score, PackedGames& games) const;
    // As a game of its own.
    static void add_lone_position(std::string_view position, int score, PackedGames& games);
    static void end_game(Verdict for_white, PackedGames& games);
    // Throws InputError for a game that the rules do not allow.
    void add_record(const GameRecord& record, Game& board, PackedGames& games) const;

    // Marks where each kind has stood. Throws InputError if the bytes are not whole games of this variant.
    void unpack(std::string_view bytes, std::span<Zone> visited,
                const std::function<void(const UnpackedGame&)>& visit) const;

private:
    learned::PositionPacker positions_;
    bool has_quiet_moves_;
};

}  // namespace boardwright::training
