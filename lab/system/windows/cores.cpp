#include "lab/system/cores.hpp"

#include <algorithm>
#include <bit>
#include <windows.h>

namespace boardwright {

int usable_cores() {
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    ::GetProcessAffinityMask(::GetCurrentProcess(), &allowed, &present);
    // A mask covers one group of 64 cores at most, so it is the answer only where it leaves some out.
    if (allowed != present) return std::popcount(allowed);
    return std::max(static_cast<int>(::GetActiveProcessorCount(ALL_PROCESSOR_GROUPS)), 1);
}

std::uint64_t physical_memory() {
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    ::GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
}

}  // namespace boardwright
