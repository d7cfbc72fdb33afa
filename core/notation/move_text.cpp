#include "core/notation/move_text.hpp"

#include <algorithm>
#include <array>

#include "core/support/strings.hpp"
#include "core/support/unicode.hpp"

namespace boardwright {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view closing_signs = "+#!?=-/~";
constexpr std::string_view figurines = "♔♕♖♗♘♙♚♛♜♝♞♟";

// Any of the characters on the left stands for the text on the right.
constexpr auto typography = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"‐‑‒–—―−", "-"},
    {"×х", "x"},
    {"Оо", "O"},
    {"½", "1/2"},
    {"…", "..."},
    {"†", "+"},
    {"‡≠", "#"},
    {"‼⁇⁈⁉±∓⩲⩱∞□⨀⊙→↑⇆∆Δ⌓≤⟳", "!"},
    {"♔♚", "K"},
    {"♕♛", "Q"},
    {"♖♜", "R"},
    {"♗♝", "B"},
    {"♘♞", "N"},
    {"♙♟", "P"},
    {"\uFE0E\uFE0F\u200B\u00A0", ""},
});

// USI numbers the files from the right and letters the ranks from the top: "7g7f", "P*5e".
void translate_usi(const Shape& shape, std::string& text) {
    const auto is_square = [&](std::size_t at) {
        return text[at] >= '1' && text[at] - '0' <= shape.width && text[at + 1] >= 'a' &&
               text[at + 1] - 'a' < shape.height;
    };
    const auto square = [&](std::size_t at) {
        return Square{shape.width - (text[at] - '0'), shape.height - 1 - (text[at + 1] - 'a')}.name();
    };
    if (text.size() != 4 || !is_digit(text[2]) || !is_square(2)) return;
    if (text[1] == '*') {
        text = text.substr(0, 1) + '@' + square(2);
    } else if (is_square(0)) {
        text = square(0) + square(2);
    }
}

std::string with_ranks_from_one(std::string_view text) {
    if (text.find_first_not_of("0-") == std::string_view::npos) return std::string(text);
    std::string shifted;
    for (const char c : text) shifted += is_digit(c) ? std::to_string(c - '0' + 1) : std::string(1, c);
    return shifted;
}

}  // namespace

std::string without_typography(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const Character character = take_character(text);
        const auto lists_it = [&](const auto& entry) { return entry.first.find(character.bytes) != std::string::npos; };
        const auto entry = character.code < 0x80 ? typography.end() : std::ranges::find_if(typography, lists_it);
        plain += entry == typography.end() ? character.bytes : entry->second;
    }
    return plain;
}

std::string with_straight_quotes(std::string_view line) {
    constexpr std::string_view quotes = "“”„‟«»″";
    if (std::ranges::count(line, '"') > 1) return std::string(line);
    std::string straight;
    while (!line.empty()) {
        const Character character = take_character(line);
        straight +=
            character.code >= 0x80 && quotes.find(character.bytes) != std::string::npos ? "\"" : character.bytes;
    }
    return straight;
}

std::string_view without_move_number(std::string_view word) {
    const std::size_t end = word.find_first_not_of(decimal_digits);
    if (end == std::string_view::npos || word[end] != '.') return word;
    return word.substr(std::min(word.find_first_not_of(". ", end), word.size()));
}

bool is_null_move(std::string_view word) {
    return word == "--" || word == "0000" || word == "@@@@" || word == "Z0";
}

bool is_annotation(std::string_view word) {
    const std::string plain = without_typography(word);
    std::string letters = plain;
    std::erase_if(letters, [](char c) { return closing_signs.find(c) != std::string_view::npos; });
    return plain != "--" && (letters.empty() || letters == "N" || letters == "e.p." || letters == "ep");
}

BareMove bare_move(const Variant& variant, std::string_view text, SanStyle style) {
    constexpr std::array<std::string_view, 9> closing_words{"e.p.", "e.p", "ep",   "ch.", "ch",
                                                            "dis",  "dbl", "mate", "mat"};
    BareMove bare{.text = std::string(without_move_number(without_typography(trim(text))))};
    for (std::string_view rest = text; !rest.empty();) {
        const Character character = take_character(rest);
        if (character.code >= 0x80 && figurines.find(character.bytes) != std::string::npos) bare.has_figurine = true;
    }
    std::erase_if(bare.text, is_space);
    if (is_null_move(bare.text)) return bare;

    for (std::size_t before = 0; before != bare.text.size();) {
        before = bare.text.size();
        const std::size_t end = bare.text.find_last_not_of(closing_signs) + 1;
        const std::string_view signs = std::string_view(bare.text).substr(end);
        if (!signs.empty()) {
            bare.equals = signs.starts_with('=');
            bare.minus = signs.starts_with('-');
            bare.plus = signs.substr(bare.equals ? 1 : 0).starts_with('+');
        }
        bare.text.resize(end);
        for (const std::string_view word : closing_words) {
            const std::size_t start = bare.text.size() - word.size();
            if (bare.text.size() >= word.size() + 2 &&
                equal_ignoring_case(std::string_view(bare.text).substr(start), word))
                bare.text.resize(start);
        }
    }
    translate_usi(variant.shape, bare.text);
    if (first_rank(variant, style) == 0) bare.text = with_ranks_from_one(bare.text);
    return bare;
}

}  // namespace boardwright
