#include "lab/system/cores.hpp"

#include <algorithm>
#include <thread>
#include <unistd.h>

#include "lab/system/posix/linux_extras.hpp"

namespace boardwright {

int usable_cores() {
    return linux_extras::allotted_cores().value_or(std::max<int>(std::thread::hardware_concurrency(), 1));
}

std::uint64_t physical_memory() {
    return static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(::sysconf(_SC_PAGESIZE));
}

}  // namespace boardwright
