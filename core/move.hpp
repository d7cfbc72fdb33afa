#pragma once

#include <cstdint>

#include "core/board/types.hpp"

namespace boardwright {

enum class MoveType : std::uint8_t { Plain, Promotion, EnPassant, Castling, Drop, Pass };

constexpr int move_type_count = 6;

// A move in four bytes, in the cells of one geometry: what generation and search pass around.
// Castling goes to the partner's cell, and a drop or a pass comes from cell 0.
class PackedMove {
public:
    // `PackedMove{}` is no move.
    PackedMove() = default;
    constexpr PackedMove(MoveType type, int from, int to, Kind kind, Kind becomes)
        : code_(to | from << 8 | kind << 16 | becomes << 21 | static_cast<int>(type) << 26) {}
    constexpr PackedMove(MoveType type, int from, int to, Kind kind) : PackedMove(type, from, to, kind, kind) {}

    constexpr int to() const { return code_ & 0xFF; }
    constexpr int from() const { return code_ >> 8 & 0xFF; }
    constexpr Kind kind() const { return code_ >> 16 & (max_kinds - 1); }
    // The kind that stands on `to` afterwards.
    constexpr Kind becomes() const { return code_ >> 21 & (max_kinds - 1); }
    constexpr MoveType type() const { return static_cast<MoveType>(code_ >> 26); }

    // Fills in the cells of a move that has 0 for them.
    constexpr PackedMove completed(int from, int to) const {
        PackedMove move = *this;
        move.code_ |= to | from << 8;
        return move;
    }

    constexpr explicit operator bool() const { return code_ != 0; }
    bool operator==(const PackedMove&) const = default;

private:
    std::uint32_t code_;
};

// A legal move as Game hands it out.
struct Move {
    MoveType type = MoveType::Plain;
    // As UCI spells them. A drop has only `to`, and a pass neither.
    Square from;
    Square to;
    Kind kind = 0;
    Kind becomes = 0;
    bool captures = false;
    // For castling: where the king lands, and where its partner starts.
    Square king_to;
    Square partner;
    PackedMove packed{};

    bool operator==(const Move& other) const { return packed == other.packed; }
};

}  // namespace boardwright
