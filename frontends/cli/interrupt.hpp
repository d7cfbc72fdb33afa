#pragma once

#include <atomic>

namespace boardwright::cli {

// From now on Ctrl-C, SIGTERM and SIGHUP set this flag instead of ending the program.
const std::atomic<bool>& catch_interrupts();

// The same for Ctrl-C alone, in a command that goes on after it and clears the flag.
std::atomic<bool>& catch_ctrl_c();

}  // namespace boardwright::cli
