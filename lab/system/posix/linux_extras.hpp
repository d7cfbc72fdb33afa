#pragma once

#include <optional>

// What Linux can do beyond POSIX. Elsewhere these do nothing, and the program works without them.
namespace boardwright::linux_extras {

// How many cores a scheduler has given this process.
std::optional<int> allotted_cores();

// These two only make a system call, so they may be called between fork and exec.
void close_descriptors_from(int first);
// Descendants whose parents end become children of this process.
void adopt_orphans();

}  // namespace boardwright::linux_extras
