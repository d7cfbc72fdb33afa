#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace boardwright::fairy {

constexpr std::size_t max_ini_bytes = 4 << 20;
constexpr std::size_t max_sections = 5000;

// "[name:parent]" and the lines under it.
struct Section {
    struct Entry {
        std::string key;
        std::string value;
    };

    std::string name;
    std::string parent;
    int line = 0;
    // By the key in lower case. Of a key that is written twice, the last value counts.
    std::map<std::string, Entry, std::less<>> entries;
    // The first mistake in how it is written, if any.
    std::string mistake;
};

// Throws InputError, naming `file`, for text that has no section or too many.
std::vector<Section> parse_ini(std::string_view text, const std::string& file);

}  // namespace boardwright::fairy
