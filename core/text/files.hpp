#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace boardwright {

// Streams a text file as people save it (UTF-8, UTF-16 or Latin-1, with or without a byte-order mark, any line
// ending) as lines of UTF-8. Throws InputError for a file that cannot be read or is not text.
class LineReader {
public:
    static constexpr std::size_t max_line_bytes = 1 << 20;

    explicit LineReader(const std::filesystem::path& path);

    // Gives the next line without its ending, or false at the end of the file.
    bool next(std::string& line);
    int line_number() const { return line_number_; }
    const std::string& name() const { return name_; }

private:
    enum class Encoding { Bytes, Utf16Little, Utf16Big };

    int next_byte();
    int next_unit();
    [[noreturn]] void refuse(const std::string& cause) const;

    std::string name_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
    std::string buffer_;
    std::size_t taken_ = 0;
    Encoding encoding_ = Encoding::Bytes;
    bool after_return_ = false;
    int line_number_ = 0;
};

// A whole file through LineReader, with "\n" after each line. A file over `max_bytes` is refused.
std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes);

// Writes beside `path` and renames, so a failure leaves the old file whole. Throws std::system_error.
void write_file_atomically(const std::filesystem::path& path, std::string_view text);

}  // namespace boardwright
