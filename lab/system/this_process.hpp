#pragma once

#include <atomic>
#include <cstdint>
#include <string>

namespace boardwright {

std::int64_t process_id();

// Such as "da_DK.UTF-8" or "da-DK"; empty if the user has chosen none.
std::string user_locale();

enum class Interruptions {
    CtrlC,
    // Also a request to end, and the loss of the terminal.
    All
};

// From now on these set the flag instead of ending the process. It is the same flag for every call.
std::atomic<bool>& flag_interruptions(Interruptions which);

// Whether a write to a pipe that nobody reads is an error, and not the end of the process. Gives the earlier choice.
bool survive_closed_pipes(bool survive = true);

// A limit on file size is from now on an error like a full disk, not the end of the process.
void survive_file_size_limit();

}  // namespace boardwright
