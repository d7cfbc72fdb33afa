#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/support/error.hpp"

// The little-endian numbers of a weights file.
namespace boardwright::learned {

inline void put_number(std::string& bytes, std::uint64_t value, int length) {
    for (int place = 0; place < length; ++place) bytes += static_cast<char>(value >> (8 * place));
}

class ByteReader {
public:
    ByteReader(std::string_view bytes, const std::string& source) : rest_(bytes), source_(source) {}

    [[noreturn]] void refuse(const std::string& cause) const {
        throw InputError(Problem{.file = source_, .message = cause});
    }
    void require(bool sound) const {
        if (!sound) refuse("these weights are damaged: their sizes and values do not agree");
    }
    std::string_view text(std::size_t length) {
        if (length > rest_.size()) refuse("these weights are damaged: the file ends too soon");
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(length);
        return taken;
    }
    std::uint64_t number(std::size_t length) {
        std::uint64_t value = 0;
        for (int shift = 0; const char byte : text(length)) {
            value |= std::uint64_t{static_cast<unsigned char>(byte)} << shift;
            shift += 8;
        }
        return value;
    }
    int number_within(std::size_t length, int least, int most) {
        const int value = static_cast<int>(number(length));
        require(value >= least && value <= most);
        return value;
    }
    std::int16_t weight() { return static_cast<std::int16_t>(number(2)); }
    std::size_t left() const { return rest_.size(); }

private:
    std::string_view rest_;
    const std::string& source_;
};

}  // namespace boardwright::learned
