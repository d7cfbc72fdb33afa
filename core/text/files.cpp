#include "core/text/files.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <unistd.h>

#include <fmt/core.h>

#include "core/text/error.hpp"
#include "core/text/line_reader.hpp"
#include "core/text/strings.hpp"

namespace boardwright {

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
