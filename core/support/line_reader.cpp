#include "core/support/line_reader.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <fmt/format.h>

#include "core/support/error.hpp"
#include "core/support/unicode.hpp"

namespace boardwright {

LineReader::LineReader(const std::filesystem::path& path) : name_(path.string()) {
    std::FILE* opened = std::fopen(name_.c_str(), "rb");
    if (opened == nullptr) refuse_for(errno);
    source_ = [file = std::shared_ptr<std::FILE>(opened, &std::fclose)](std::span<char> room) {
        const std::size_t count = std::fread(room.data(), 1, room.size(), file.get());
        return std::ferror(file.get()) != 0 ? -1 : static_cast<std::ptrdiff_t>(count);
    };
    fill();
}

LineReader::LineReader(std::string name, Source source, std::size_t max_line_bytes)
    : name_(std::move(name)), source_(std::move(source)), max_line_bytes_(max_line_bytes) {}

LineReader LineReader::of_text(std::string name, std::string_view text) {
    return {std::move(name), [text](std::span<char> room) mutable {
                const std::size_t count = text.copy(room.data(), room.size());
                text.remove_prefix(count);
                return static_cast<std::ptrdiff_t>(count);
            }};
}

void LineReader::refuse(const std::string& cause) const {
    throw InputError(Problem{.file = name_, .line = line_number_, .message = cause});
}

void LineReader::refuse_for(int error) const {
    refuse("cannot be read: " + std::generic_category().message(error));
}

void LineReader::fill() {
    constexpr std::size_t chunk = 1 << 16;
    buffer_.resize(chunk);
    const std::ptrdiff_t count = source_(buffer_);
    if (count < 0) refuse_for(errno);
    buffer_.resize(count);
    taken_ = 0;
    if (encoding_ != Encoding::Unknown || buffer_.empty()) return;
    encoding_ = Encoding::Bytes;
    if (buffer_.size() < 2) return;
    if (buffer_.starts_with("\xFF\xFE") || (buffer_[0] != 0 && buffer_[1] == 0)) encoding_ = Encoding::Utf16Little;
    if (buffer_.starts_with("\xFE\xFF") || (buffer_[0] == 0 && buffer_[1] != 0)) encoding_ = Encoding::Utf16Big;
}

int LineReader::next_byte() {
    if (taken_ == buffer_.size()) fill();
    return buffer_.empty() ? EOF : static_cast<unsigned char>(buffer_[taken_++]);
}

int LineReader::next_unit() {
    const int first = next_byte();
    if (encoding_ == Encoding::Bytes || first == EOF) return first;
    const int second = next_byte();
    if (second == EOF) refuse("ends in the middle of a UTF-16 character");
    return encoding_ == Encoding::Utf16Little ? second << 8 | first : first << 8 | second;
}

bool LineReader::next(std::string& line) {
    constexpr int dos_end_of_file = 0x1A;
    constexpr std::string_view byte_order_mark = "\uFEFF";
    const auto is_wide = [&] { return encoding_ != Encoding::Bytes; };
    line.clear();
    int unit = next_unit();
    if (after_return_ && unit == '\n') unit = next_unit();
    if (unit == EOF) return false;
    ++line_number_;
    for (std::size_t length = 0; unit != EOF && unit != '\n' && unit != '\r'; unit = next_unit()) {
        if (unit == 0) refuse("is not a text file");
        if (++length > max_line_bytes_) refuse(fmt::format("has a line of over {} bytes", max_line_bytes_));
        if (unit == dos_end_of_file) continue;
        if (is_wide()) line += static_cast<char>(unit >> 8);
        line += static_cast<char>(unit);
    }
    after_return_ = unit == '\r';
    // Line by line, because collections of games are joined from files of several encodings, each with its mark.
    if (is_wide() || !is_utf8(line)) line = to_utf8(line, is_wide() ? "UTF-16BE" : "windows-1252");
    std::string_view rest = line;
    while (rest.starts_with(byte_order_mark)) rest.remove_prefix(byte_order_mark.size());
    line.erase(0, line.size() - rest.size());
    return true;
}

}  // namespace boardwright
