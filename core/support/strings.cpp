#include "core/support/strings.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <sstream>

#include <fmt/format.h>

#include "core/support/unicode.hpp"

namespace boardwright {
namespace {

// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> older(to.size() + 1), previous(to.size() + 1), current(to.size() + 1);
    std::iota(previous.begin(), previous.end(), 0);
    for (std::size_t i = 1; i <= from.size(); ++i) {
        current[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t replaced = previous[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
            current[j] = std::min({previous[j] + 1, current[j - 1] + 1, replaced});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                current[j] = std::min(current[j], older[j - 2] + 1);
            }
        }
        older.swap(previous);
        previous.swap(current);
    }
    return previous.back();
}

}  // namespace

std::string to_lower(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = to_lower(c);
    return result;
}

std::string to_upper(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = to_upper(c);
    return result;
}

bool equal_ignoring_case(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, [](char a, char b) { return to_lower(a) == to_lower(b); });
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1)) {
        parts.push_back(text.substr(0, end));
    }
    parts.push_back(text);
    return parts;
}

std::vector<std::string_view> split_words(std::string_view text) {
    std::vector<std::string_view> words;
    while (!(text = trim(text)).empty()) {
        const std::size_t length = std::ranges::find_if(text, is_space) - text.begin();
        words.push_back(text.substr(0, length));
        text.remove_prefix(length);
    }
    return words;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string result;
    for (std::size_t i = 0; i < parts.size(); ++i) result.append(i == 0 ? "" : separator).append(parts[i]);
    return result;
}

std::string join_prose(const std::vector<std::string>& parts, std::string_view conjunction) {
    if (parts.size() < 2) return join(parts, "");
    return fmt::format("{} {} {}", join({parts.begin(), parts.end() - 1}, ", "), conjunction, parts.back());
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

std::optional<double> parse_number(std::string_view text) {
    // Emscripten's library has no from_chars for these. Its streams would also take a plus, "inf" and hexadecimals.
    if (text.starts_with('+') || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos)
        return std::nullopt;
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    double value = 0;
    return stream >> value && stream.eof() ? std::optional(value) : std::nullopt;
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const auto [code, bytes] = take_character(text);
        if (code >= ' ' && (code < 0x7F || code >= 0xA0)) {
            result += bytes;
        } else {
            for (const char byte : bytes) result += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
        }
    }
    return result;
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 100;
    const std::string_view start = cut_to_width(text.substr(0, 4 * longest), longest);
    return fmt::format("\"{}{}\"", printable(start), start.size() < text.size() ? "..." : "");
}

std::string suggestion(std::string_view word, const std::vector<std::string>& choices) {
    constexpr std::size_t longest_word = 64;
    constexpr std::size_t most_listed = 12;
    const std::string typed = to_lower(word.substr(0, longest_word));
    const std::string* nearest = nullptr;
    // One slip in a short word, and one more for every six letters.
    std::size_t least = typed.size() / 6 + 2;
    for (const std::string& choice : choices) {
        if (choice.size() > 2 * longest_word) continue;
        // An abbreviation is as near as one slip.
        const bool abbreviates = typed.size() > 2 && to_lower(choice).starts_with(typed);
        const std::size_t distance = abbreviates ? 1 : edit_distance(typed, to_lower(choice));
        if (distance < least && distance < typed.size()) {
            least = distance;
            nearest = &choice;
        }
    }
    if (nearest != nullptr) return fmt::format("; did you mean {}?", quote(*nearest));
    const auto is_long = [](const std::string& choice) { return choice.size() > 2 * longest_word; };
    if (choices.empty() || choices.size() > most_listed || std::ranges::any_of(choices, is_long)) return "";
    return "; expected " + join_prose(choices, "or");
}

}  // namespace boardwright
