#pragma once

#include <cstddef>
#include <span>

namespace boardwright {

enum class Stream { Input, Output, Errors };

// Makes the standard streams carry UTF-8 and line feeds unchanged, and a terminal obey escape sequences.
void prepare_standard_streams();

bool is_terminal(Stream stream);
// A terminal that takes colours and moves its cursor.
bool is_screen(Stream stream);

// Zero where it is unknown.
struct ScreenSize {
    int columns = 0;
    int rows = 0;
};
ScreenSize screen_size(Stream stream);

// Waits for some bytes, and gives how many came: 0 at the end, or -1 with errno set. It holds no lock of the C library,
// so the process can end meanwhile.
std::ptrdiff_t read_standard_input(std::span<char> room);

}  // namespace boardwright
