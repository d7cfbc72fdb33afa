#pragma once

#include <atomic>

namespace boardwright::cli {

// From now on Ctrl-C, SIGTERM and SIGHUP set this flag instead of ending the program.
const std::atomic<bool>& catch_interrupts();

}  // namespace boardwright::cli
