#include "lab/system/streams.hpp"

#include <cerrno>
#include <cstdlib>
#include <poll.h>
#include <string_view>
#include <sys/ioctl.h>
#include <unistd.h>

namespace boardwright {
namespace {

int descriptor_of(Stream stream) {
    return stream == Stream::Input ? STDIN_FILENO : stream == Stream::Output ? STDOUT_FILENO : STDERR_FILENO;
}

}  // namespace

// They are so from the start.
void prepare_standard_streams() {}

bool is_terminal(Stream stream) {
    return ::isatty(descriptor_of(stream)) == 1;
}

bool is_screen(Stream stream) {
    const char* variable = std::getenv("TERM");
    const std::string_view kind = variable == nullptr ? "" : variable;
    return is_terminal(stream) && !kind.empty() && kind != "dumb";
}

ScreenSize screen_size(Stream stream) {
    winsize size{};
    if (::ioctl(descriptor_of(stream), TIOCGWINSZ, &size) != 0) return {};
    return {.columns = size.ws_col, .rows = size.ws_row};
}

std::ptrdiff_t read_standard_input(std::span<char> room) {
    while (true) {
        const ssize_t count = ::read(STDIN_FILENO, room.data(), room.size());
        if (count >= 0 || (errno != EINTR && errno != EAGAIN)) return count;
        // Some clients hand over a pipe that does not wait.
        pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
        ::poll(&input, 1, -1);
    }
}

}  // namespace boardwright
