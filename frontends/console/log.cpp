#include "frontends/console/log.hpp"

#include <cerrno>
#include <fcntl.h>
#include <unistd.h>

namespace boardwright::console {

std::error_code append_to_log(const std::string& path, std::string_view text) {
    // A named pipe that nobody reads must fail, not hang.
    const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0666);
    if (file < 0) return {errno, std::generic_category()};
    std::error_code error;
    while (!text.empty() && !error) {
        const ssize_t written = ::write(file, text.data(), text.size());
        if (written < 0) error = {errno, std::generic_category()};
        if (written > 0) text.remove_prefix(written);
    }
    ::close(file);
    return error;
}

}  // namespace boardwright::console
