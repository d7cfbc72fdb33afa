#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/game.hpp"
#include "core/rules/rules.hpp"
#include "evaluators/learned/network/inputs.hpp"

namespace boardwright::learned {

// Turns all that a network sees of a position into a few bytes, which are the same on any geometry and for any order
// of the pieces: the side to move, a bit for each square, a byte for each man or wall, and any hands and checks left.
class PositionPacker {
public:
    // `variant` must outlive it.
    explicit PositionPacker(const Variant& variant);

    void pack(const Game& game, std::string& bytes) const;
    template <class G>
    void pack(const Position<G>& position, std::string& bytes) const {
        bytes += static_cast<char>(position.turn());
        const std::size_t bitmap = bytes.size();
        bytes.append(bitmap_bytes_, 0);
        for (std::size_t number = 0; number < squares_.size() && squares_[number] != off_board; ++number) {
            const Cell cell = G::cell(squares_[number]);
            if (!position.occupied().has(cell)) continue;
            bytes[bitmap + number / 8] = static_cast<char>(bytes[bitmap + number / 8] | 1 << number % 8);
            bytes += static_cast<char>(position.at(cell) ? bytes_of_men_[position.at(cell).index()] : 0);
        }
        for (const Man man : in_hands_) bytes += static_cast<char>(position.in_hand(man.side(), man.kind()));
        for (const int slot : slots_) bytes += static_cast<char>(position.slot(slot));
    }
    // The length of the position at the start of `bytes`, or none if they hold none. It marks where each kind stands.
    std::optional<std::size_t> check(std::string_view bytes, std::span<Zone> visited) const;

    // `bytes` must have passed check().
    template <class G>
    Position<G> unpack(const char* bytes) const {
        Position<G> position;
        if (*bytes != 0) position.pass_turn();
        const auto* next = reinterpret_cast<const std::uint8_t*>(bytes) + 1 + bitmap_bytes_;
        for_each_square(bytes, [&](Square square) {
            const Man man = men_[*next++];
            man ? position.put(G::cell(square), man)
                : position.set_walls(position.walls() | G::Set::of(G::cell(square)));
        });
        for (const Man man : in_hands_) position.set_in_hand(man.side(), man.kind(), *next++);
        for (const int slot : slots_) position.set_slot(slot, *next++);
        return position;
    }

private:
    static constexpr Square off_board{-1, -1};

    void for_each_square(const char* bytes, auto&& visit) const {
        for (std::size_t first = 0; first < bitmap_bytes_; first += 8) {
            std::uint64_t bits = 0;
            for (std::size_t place = 0; place < 8 && first + place < bitmap_bytes_; ++place)
                bits |= std::uint64_t{static_cast<std::uint8_t>(bytes[1 + first + place])} << (8 * place);
            for (; bits != 0; bits &= bits - 1) visit(squares_[8 * first + std::countr_zero(bits)]);
        }
    }

    const Variant& variant_;
    // Past the board's, to the end of the last byte, they lie off it.
    std::vector<Square> squares_;
    std::size_t bitmap_bytes_;
    // By their byte; 0 is a wall.
    std::vector<Man> men_;
    std::array<std::uint8_t, Man::count> bytes_of_men_{};
    std::vector<Man> in_hands_;
    std::vector<int> slots_;
};

// Reads a packed position with all its features, for a trainer that knows no geometry. It is for one thread.
using PackedReader = std::function<void(const char* bytes, Inputs&)>;
PackedReader make_packed_reader(const Game& game, const Architecture& architecture);

}  // namespace boardwright::learned
