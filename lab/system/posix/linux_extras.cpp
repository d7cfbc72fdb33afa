#include "lab/system/posix/linux_extras.hpp"

#ifdef __linux__
#include <sched.h>
#include <sys/prctl.h>
#include <unistd.h>
#endif

namespace boardwright::linux_extras {

std::optional<int> allotted_cores() {
#ifdef __linux__
    cpu_set_t allowed;
    if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return std::nullopt;
}

void close_descriptors_from([[maybe_unused]] int first) {
#ifdef __linux__
    ::close_range(first, ~0U, 0);
#endif
}

void adopt_orphans() {
#ifdef __linux__
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

}  // namespace boardwright::linux_extras
