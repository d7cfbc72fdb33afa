#pragma once

#include <filesystem>
#include <string>
#include <sys/types.h>
#include <vector>

namespace boardwright {

// The far ends of the channels to a guarded program.
struct GuardedStreams {
    int input;
    int output;
    int errors;
    int lifeline;
};

// Starts `command` under a guardian, which leads a new process group, and gives the guardian's id. When the program
// exits, the guardian writes its status to the lifeline. Then, or as soon as our end of the lifeline closes, it kills
// all its descendants and itself. The system closes our end even if we are killed, which no handler of ours could do.
pid_t start_guarded(const std::vector<std::string>& command, const std::filesystem::path& folder,
                    const GuardedStreams& streams);

}  // namespace boardwright
