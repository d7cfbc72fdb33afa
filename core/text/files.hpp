#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace boardwright {

// A whole file through LineReader, with "\n" after each line. A file over `max_bytes` is refused.
std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes);

// Writes beside `path` and renames, so a failure leaves the old file whole. Throws std::system_error.
void write_file_atomically(const std::filesystem::path& path, std::string_view text);

}  // namespace boardwright
