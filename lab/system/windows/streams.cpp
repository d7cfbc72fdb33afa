#include "lab/system/streams.hpp"

#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <io.h>
#include <optional>
#include <vector>
#include <windows.h>

namespace boardwright {
namespace {

HANDLE handle_of(Stream stream) {
    if (stream == Stream::Input) return ::GetStdHandle(STD_INPUT_HANDLE);
    return ::GetStdHandle(stream == Stream::Output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

// Nothing if it is no console.
std::optional<DWORD> console_mode(Stream stream) {
    DWORD mode = 0;
    return ::GetConsoleMode(handle_of(stream), &mode) != 0 ? std::optional(mode) : std::nullopt;
}

// The console outlives us, so it gets its code page back.
class Utf8Console {
public:
    Utf8Console() { ::SetConsoleOutputCP(CP_UTF8); }
    Utf8Console(const Utf8Console&) = delete;
    Utf8Console& operator=(const Utf8Console&) = delete;
    ~Utf8Console() { ::SetConsoleOutputCP(earlier_); }

private:
    UINT earlier_ = ::GetConsoleOutputCP();
};

// As bytes, a console gives nothing but ASCII reliably.
std::ptrdiff_t read_console(std::span<char> room) {
    constexpr wchar_t ctrl_z = 0x1A;
    constexpr std::size_t most_bytes_a_unit = 3;
    std::vector<wchar_t> typed(room.size() / most_bytes_a_unit);
    DWORD count = 0;
    // Ctrl-C ends a read with nothing.
    while (count == 0) {
        if (::ReadConsoleW(handle_of(Stream::Input), typed.data(), typed.size(), &count, nullptr) == 0 &&
            ::GetLastError() != ERROR_OPERATION_ABORTED)
            return 0;
    }
    if (typed[0] == ctrl_z) return 0;
    return ::WideCharToMultiByte(CP_UTF8, 0, typed.data(), count, room.data(), room.size(), nullptr, nullptr);
}

}  // namespace

void prepare_standard_streams() {
    static const Utf8Console console;
    for (std::FILE* stream : {stdout, stderr}) ::_setmode(::_fileno(stream), _O_BINARY);
    for (const Stream stream : {Stream::Output, Stream::Errors}) {
        if (const auto mode = console_mode(stream))
            ::SetConsoleMode(handle_of(stream), *mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

bool is_terminal(Stream stream) {
    return console_mode(stream).has_value();
}

bool is_screen(Stream stream) {
    return (console_mode(stream).value_or(0) & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

ScreenSize screen_size(Stream stream) {
    CONSOLE_SCREEN_BUFFER_INFO facts{};
    if (::GetConsoleScreenBufferInfo(handle_of(stream), &facts) == 0) return {};
    const SMALL_RECT& window = facts.srWindow;
    return {.columns = window.Right - window.Left + 1, .rows = window.Bottom - window.Top + 1};
}

std::ptrdiff_t read_standard_input(std::span<char> room) {
    if (is_terminal(Stream::Input)) return read_console(room);
    DWORD count = 0;
    if (::ReadFile(handle_of(Stream::Input), room.data(), room.size(), &count, nullptr) != 0) return count;
    if (::GetLastError() == ERROR_BROKEN_PIPE || ::GetLastError() == ERROR_HANDLE_EOF) return 0;
    errno = EIO;
    return -1;
}

}  // namespace boardwright
