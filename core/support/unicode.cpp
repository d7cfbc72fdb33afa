#include "core/support/unicode.hpp"

#include <algorithm>
#include <cstdint>
#include <unicode/utf8.h>

#include "core/support/unicode_tables.hpp"

namespace boardwright {
namespace {

std::size_t width_of(int code) {
    return code < 0x80 ? 1 : columns_of_character(code);
}

}  // namespace

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        if (take_character(text).code < 0) return false;
    }
    return true;
}

Character take_character(std::string_view& text) {
    const int available = static_cast<int>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
    int length = 0;
    UChar32 code = 0;
    U8_NEXT(text, length, available, code);  // NOLINT(bugprone-inc-dec-in-conditions): inside the macro
    const Character character{code, text.substr(0, length)};
    text.remove_prefix(length);
    return character;
}

std::size_t display_width(std::string_view text) {
    std::size_t columns = 0;
    while (!text.empty()) columns += width_of(take_character(text).code);
    return columns;
}

std::string_view cut_to_width(std::string_view text, std::size_t columns) {
    std::size_t used = 0;
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t length = text.size() - rest.size();
        used += width_of(take_character(rest).code);
        if (used > columns) return text.substr(0, length);
    }
    return text;
}

}  // namespace boardwright
