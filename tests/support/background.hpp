#pragma once

#include <filesystem>
#include <string_view>
#include <sys/types.h>

namespace boardwright::test {

// A command of ours that runs while the test goes on.
class Background {
public:
    Background(std::string_view arguments, const std::filesystem::path& folder);
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;
    ~Background();

    // Gives the exit status, or 128 plus the signal.
    int end_with(int signal);

private:
    pid_t process_ = 0;
};

}  // namespace boardwright::test
