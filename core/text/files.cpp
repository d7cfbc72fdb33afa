#include "core/text/files.hpp"

#include <cerrno>
#include <system_error>
#include <unistd.h>

#include <fmt/core.h>

#include "core/text/error.hpp"
#include "core/text/strings.hpp"

namespace boardwright {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const int trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xFF80 >> trailing) | (code >> (6 * trailing)));
    for (int i = trailing - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

// Bytes that are not UTF-8 are taken as Latin-1.
std::string as_utf8(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size());
    while (!bytes.empty()) {
        const std::size_t length = utf8_length(bytes);
        if (length == 0) append_utf8(text, static_cast<unsigned char>(bytes[0]));
        text += bytes.substr(0, length);
        bytes.remove_prefix(length == 0 ? 1 : length);
    }
    return text;
}

}  // namespace

LineReader::LineReader(const std::filesystem::path& path)
    : name_(path.string()), file_(std::fopen(path.c_str(), "rbe"), &std::fclose) {
    if (!file_) refuse("cannot be read: " + std::generic_category().message(errno));
    next_byte();
    taken_ = 0;
    if (buffer_.size() < 2) return;
    if (buffer_.starts_with("\xFF\xFE") || (buffer_[0] != 0 && buffer_[1] == 0)) encoding_ = Encoding::Utf16Little;
    if (buffer_.starts_with("\xFE\xFF") || (buffer_[0] == 0 && buffer_[1] != 0)) encoding_ = Encoding::Utf16Big;
}

void LineReader::refuse(const std::string& cause) const {
    throw InputError(Problem{.file = name_, .line = line_number_, .message = cause});
}

int LineReader::next_byte() {
    if (taken_ == buffer_.size()) {
        constexpr std::size_t chunk = 1 << 16;
        buffer_.resize(chunk);
        buffer_.resize(std::fread(buffer_.data(), 1, chunk, file_.get()));
        taken_ = 0;
        if (std::ferror(file_.get()) != 0) refuse("cannot be read: " + std::generic_category().message(errno));
        if (buffer_.empty()) return EOF;
    }
    return static_cast<unsigned char>(buffer_[taken_++]);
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
    line.clear();
    int unit = next_unit();
    if (after_return_ && unit == '\n') unit = next_unit();
    if (unit == EOF) return false;
    ++line_number_;
    bool ascii = true;
    for (; unit != EOF && unit != '\n' && unit != '\r'; unit = next_unit()) {
        if (unit == 0) refuse("is not a text file");
        if (line.size() >= max_line_bytes) refuse(fmt::format("has a line of over {} bytes", max_line_bytes));
        if (unit == dos_end_of_file) continue;
        ascii = ascii && unit < 0x80;
        if (encoding_ == Encoding::Bytes) {
            line += static_cast<char>(unit);
        } else if (unit >= 0xD800 && unit < 0xDC00) {
            append_utf8(line, 0x10000 + ((unit & 0x3FF) << 10 | (next_unit() & 0x3FF)));
        } else {
            append_utf8(line, unit);
        }
    }
    after_return_ = unit == '\r';
    if (!ascii) line = as_utf8(line);
    // Files joined end to end carry a mark on later lines too.
    while (line.starts_with(utf8_mark)) line.erase(0, utf8_mark.size());
    return true;
}

std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes) {
    LineReader reader(path);
    std::string text;
    for (std::string line; reader.next(line);) {
        text.append(line).append("\n");
        if (text.size() > max_bytes) {
            throw InputError(Problem{.file = reader.name(),
                                     .message = fmt::format("is larger than the limit of {} bytes", max_bytes)});
        }
    }
    return text;
}

void write_file_atomically(const std::filesystem::path& path, std::string_view text) {
    const std::string draft = fmt::format("{}.{}.tmp", path.string(), ::getpid());
    std::FILE* file = std::fopen(draft.c_str(), "wbe");
    bool done = file != nullptr;
    if (done) {
        done = std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0 &&
               ::fsync(::fileno(file)) == 0;
        done = std::fclose(file) == 0 && done;
    }
    if (done && std::rename(draft.c_str(), path.c_str()) == 0) return;
    const int cause = errno;
    std::remove(draft.c_str());
    throw std::system_error(cause, std::generic_category(), "cannot write " + printable(path.string()));
}

}  // namespace boardwright
