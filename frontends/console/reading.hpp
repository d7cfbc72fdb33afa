#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "frontends/console/notation.hpp"

namespace boardwright::console {

// One way to understand a typed move. Letter case need not be kept, so a text can have several: "BC4" may be a
// bishop's move or the b-pawn's capture.
struct Reading {
    // The first of these that fits a legal move settles what was meant.
    enum class Fit : std::uint8_t { Exact, Squares, OtherCase, LastResort };

    Fit fit = Fit::Exact;
    KindSet kinds = KindSet().set();
    Region from = Region::all();
    Region to = Region::all();
    bool drops = false;
    bool captures = false;
    // It names two squares, as UCI does.
    bool has_origin = false;
    // If given, what must be taken.
    KindSet victims;
    KindSet becomes;
};

// The readings of a move without spaces and marks of check.
std::vector<Reading> algebraic_readings(const Game& game, const Notation& notation, std::string_view text);
// "P-K4" and "QNxP". With `captures_only`, just the latter kind, which Danish shares.
std::vector<Reading> descriptive_readings(const Game& game, const Notation& notation, std::string_view text,
                                          bool captures_only);

// Takes a piece's letter, such as "N" or "+p", from the front of `text`; none if it does not start with one.
KindSet take_piece(const Notation& notation, std::string_view& text);
// Takes "=Q", "(Q)", "/Q" or "Q" from the end of `text`.
KindSet take_promotion(const Notation& notation, std::string_view& text);

constexpr bool is_capture_sign(char c) {
    return c == 'x' || c == 'X' || c == '*' || c == ':';
}

inline Region file_region(const Shape& shape, int file) {
    return file < shape.width ? shape.rectangle({file, 0}, {file, shape.height - 1}) : Region{};
}

inline Region rank_region(const Shape& shape, std::int64_t rank) {
    if (rank < 0 || rank >= shape.height) return {};
    return shape.rectangle({0, static_cast<int>(rank)}, {shape.width - 1, static_cast<int>(rank)});
}

}  // namespace boardwright::console
