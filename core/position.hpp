#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <span>

#include "core/board/hash_keys.hpp"
#include "core/board/lines.hpp"
#include "core/move.hpp"

namespace boardwright {

// A fact about a man that the board does not show. It goes when the man leaves its square.
enum class Mark : std::uint8_t { Castler, Promoted, Moved };

using hash_keys::slot_count;
constexpr int counter_count = 4;

// How far a turn of several steps has got. Between turns it is all 0.
struct Progress {
    // Which module offers the next step, from 1; 0 when any move may come next.
    std::uint8_t phase = 0;
    // The moves of this turn that are complete.
    std::uint8_t moves = 0;
    // Where the man that is moving started, and now stands. They are the same for one that was dropped.
    std::uint8_t from = 0;
    std::uint8_t to = 0;

    explicit operator bool() const { return (phase | moves) != 0; }
};

// A position is a value: a move is made on a copy. Whatever goes into the key changes only through functions.
template <class G>
class alignas(32) Position {
public:
    using Set = typename G::Set;

    // Where a man that may be taken en passant came from and stands.
    struct DoubleStep {
        std::uint8_t origin;
        std::uint8_t victim;
    };

    // Bookkeeping that is no part of the key.
    struct Notes {
        PackedMove last_move{};
        std::uint32_t ply = 0;
        // The half-move clock.
        std::uint16_t quiet_plies = 0;
        // How far back a repetition can lie.
        std::uint16_t reversible_plies = 0;
        // Claimed by rule modules.
        std::array<std::uint16_t, counter_count> counters{};
        // What the last move took.
        Man captured;
        BySide<bool> castled{};
        // How many moves in a row have been passes.
        std::uint8_t passes = 0;
    };

    Position() : kinds_{} {}
    // One that is only fit to succeed() another, and is much quicker to make.
    struct Blank {};
    // NOLINTNEXTLINE(*-member-init): succeed() writes the kinds that are read
    explicit Position(Blank /*tag*/) {}

    Side turn() const { return turn_; }
    std::uint64_t key() const { return key_; }
    // A pass changes what may follow, but not what counts as a repetition.
    std::uint64_t table_key() const { return key_ + notes_.passes * hash_keys::passed; }
    // Right for most plain moves, which is good enough for fetching memory early.
    std::uint64_t likely_key_after(PackedMove move) const {
        const auto key_at = [](Man man, Cell cell) {
            return hash_keys::at_cell<G>(hash_keys::men + man.index(), cell);
        };
        const Man victim = board_[move.to()];
        return key_ ^ hash_keys::black_to_move ^ key_at(Man(turn_, move.kind()), move.from()) ^
               key_at(Man(turn_, move.becomes()), move.to()) ^ (victim ? key_at(victim, move.to()) : 0);
    }
    Man at(Cell cell) const { return board_[cell]; }
    Set men() const { return sides_[Side::White] | sides_[Side::Black]; }
    // Neutral men, which block and cannot be taken. at() gives no man for them.
    Set walls() const { return walls_; }
    Set occupied() const { return men() | walls_; }
    // The cells on which no man of `side` can land.
    Set closed_to(Side side) const { return sides_[side] | walls_; }
    Set men(Side side) const { return sides_[side]; }
    Set men(Kind kind) const { return kinds_[kind]; }
    Set men(Side side, Kind kind) const { return sides_[side] & kinds_[kind]; }
    Set marked(Mark mark) const { return marks_[static_cast<int>(mark)]; }
    int in_hand(Side side, Kind kind) const { return hands_[kind][side]; }
    // Hashed bytes, claimed by rule modules.
    int slot(int index) const { return slots_[index]; }
    // Those that are open to capture. A turn of several moves can leave more than one.
    std::span<const DoubleStep> double_steps() const { return {double_steps_.data(), double_step_count_}; }
    bool has_en_passant() const { return double_step_count_ != 0; }
    // Where the man stands that a plain or en passant capture takes.
    Cell victim_of(PackedMove capture) const {
        if (capture.type() != MoveType::EnPassant) return capture.to();
        const auto is_meant = [&](DoubleStep step) {
            return men(~turn_).has(step.victim) && Lines<G>::between(step.origin, step.victim).has(capture.to());
        };
        return std::ranges::find_if(double_steps(), is_meant)->victim;
    }
    const Progress& progress() const { return progress_; }
    bool in_mid_turn() const { return static_cast<bool>(progress_); }
    // The walls that stand for men who have been jumped, until the move ends. Only a wall in mid-turn has this mark.
    Set jumped() const { return marked(Mark::Moved) & walls_; }
    const Notes& notes() const { return notes_; }
    Notes& notes() { return notes_; }

    [[gnu::always_inline]] void put(Cell cell, Man man) {
        toggle(cell, man);
        board_[cell] = man;
    }

    [[gnu::always_inline]] void remove(Cell cell) {
        toggle(cell, board_[cell]);
        board_[cell] = Man();
        if ((marks_[0] | marks_[1] | marks_[2]).has(cell)) [[unlikely]]
            unmark(cell);
    }

    void capture(Cell cell) {
        notes_.captured = board_[cell];
        remove(cell);
    }

    void set_marked(Mark mark, Set cells) {
        const int index = static_cast<int>(mark);
        for (const Cell cell : marks_[index] ^ cells) key_ ^= hash_keys::at_cell<G>(hash_keys::marks + index, cell);
        marks_[index] = cells;
    }

    void set_in_hand(Side side, Kind kind, int count) {
        key_ ^= hash_keys::recount(hash_keys::hands + Man(side, kind).index(), hands_[kind][side], count);
        hands_[kind][side] = count;
    }

    void set_slot(int index, int value) {
        key_ ^= hash_keys::recount(hash_keys::slots + index, slots_[index], value);
        slots_[index] = value;
    }

    void set_walls(Set cells) {
        for (const Cell cell : walls_ ^ cells) key_ ^= hash_keys::at_cell<G>(hash_keys::walls, cell);
        walls_ = cells;
    }

    void set_jumped(Set cells) {
        const Set before = jumped();
        set_marked(Mark::Moved, (marked(Mark::Moved) - before) | cells);
        set_walls((walls_ - before) | cells);
    }

    void add_double_step(DoubleStep step) {
        if (double_step_count_ == double_steps_.size()) return;
        key_ ^= key_of(step);
        double_steps_[double_step_count_++] = step;
    }

    void clear_double_steps() { forget(double_steps()); }

    void set_progress(Progress progress) {
        key_ ^= key_of(progress_) ^ key_of(progress);
        progress_ = progress;
    }

    void pass_turn() {
        turn_ = ~turn_;
        key_ ^= hash_keys::black_to_move;
    }

    // A quicker assignment, of only the parts that a variant uses, which leaves nothing open to en passant capture.
    // The rest is never read.
    void succeed(const Position& other, int kind_count, bool has_hands) {
        constexpr std::size_t kinds = offsetof(Position, kinds_);
        copy_bytes<0, kinds + 8 * sizeof(Set)>(other);
        if (kind_count > 8) {
            copy_bytes<kinds + 8 * sizeof(Set), kinds + 16 * sizeof(Set)>(other);
            if (kind_count > 16) copy_further_kinds(other, kind_count);
        }
        constexpr std::size_t hands = offsetof(Position, hands_);
        if (has_hands) copy_bytes<hands, hands + 16 * sizeof(hands_[0])>(other);
        if (other.has_en_passant()) [[unlikely]]
            forget(other.double_steps());
    }

private:
    // In pieces the size of a vector register; one large copy would become a library call.
    template <std::size_t First, std::size_t End>
    [[gnu::always_inline]] void copy_bytes(const Position& other) {
        constexpr std::size_t piece = std::min<std::size_t>(32, End - First);
        std::memcpy(reinterpret_cast<char*>(this) + First, reinterpret_cast<const char*>(&other) + First, piece);
        if constexpr (First + piece < End) copy_bytes<First + piece, End>(other);
    }
    [[gnu::noinline]] void copy_further_kinds(const Position& other, int kind_count) {
        std::copy(&other.kinds_[16], other.kinds_.data() + kind_count, &kinds_[16]);
        hands_ = other.hands_;
    }
    [[gnu::noinline]] void unmark(Cell cell) {
        for (const Mark mark : {Mark::Castler, Mark::Promoted, Mark::Moved})
            set_marked(mark, marked(mark) - Set::of(cell));
    }

    [[gnu::always_inline]] void toggle(Cell cell, Man man) {
        sides_[man.side()] ^= Set::of(cell);
        kinds_[man.kind()] ^= Set::of(cell);
        key_ ^= hash_keys::at_cell<G>(hash_keys::men + man.index(), cell);
    }

    void forget(std::span<const DoubleStep> steps) {
        for (const DoubleStep step : steps) key_ ^= key_of(step);
        double_step_count_ = 0;
    }

    static std::uint64_t key_of(DoubleStep step) {
        return hash_keys::at_cell<G>(hash_keys::en_passant, step.origin) ^
               hash_keys::at_cell<G>(hash_keys::en_passant + 1, step.victim);
    }

    static std::uint64_t key_of(Progress progress) {
        const std::uint64_t moves = hash_keys::recount(hash_keys::progress + 1, 0, progress.moves);
        if (progress.phase == 0) return moves;
        return moves ^ hash_keys::recount(hash_keys::progress, 0, progress.phase) ^
               hash_keys::at_cell<G>(hash_keys::progress + 2, progress.from) ^
               hash_keys::at_cell<G>(hash_keys::progress + 3, progress.to);
    }

    BySide<Set> sides_{};
    Set walls_{};
    std::array<Set, 3> marks_{};
    std::uint64_t key_ = 0;
    Notes notes_;
    Side turn_ = Side::White;
    std::uint8_t double_step_count_ = 0;
    Progress progress_;
    std::array<std::uint8_t, slot_count> slots_{};
    std::array<Man, G::cells> board_{};
    std::array<Set, max_kinds> kinds_;
    std::array<BySide<std::uint8_t>, max_kinds> hands_{};
    std::array<DoubleStep, max_board_size> double_steps_{};
};

// The cells whose occupant differs between a position and its successor, explosions and flips included.
template <class G>
typename G::Set changed_cells(const Position<G>& before, const Position<G>& after) {
    using Set = typename G::Set;
    Set changed =
        (before.men(Side::White) ^ after.men(Side::White)) | (before.men(Side::Black) ^ after.men(Side::Black));
    // Castling men can land on each other's cells.
    const PackedMove move = after.notes().last_move;
    if (move.type() == MoveType::Castling) changed |= Set::of(move.from()) | Set::of(move.to());
    // A man may be promoted where it stands, or change sides as it captures.
    if (shifts_a_man(move.type()) && before.at(move.to()) != after.at(move.to())) changed |= Set::of(move.to());
    if (shifts_a_man(move.type()) && before.at(move.from()) != after.at(move.from())) changed |= Set::of(move.from());
    if (move.type() == MoveType::Swap) changed |= after.men();
    return changed;
}

}  // namespace boardwright
