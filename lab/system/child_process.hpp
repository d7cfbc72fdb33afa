#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace boardwright {

// Where programs are installed, in the order in which to look.
std::vector<std::filesystem::path> program_folders();

// The file that would run under this path, with the ending that the system adds, if there is one.
std::optional<std::filesystem::path> program_at(const std::filesystem::path& path);

// A program with pipes for its three streams. It ends with this object or with our process, however that ends, and so
// does all that it started. No call waits past its deadline.
class ChildProcess {
public:
    using Time = std::chrono::steady_clock::time_point;

    struct Ending {
        // The number of the signal, or else the exit status.
        std::int64_t code = 0;
        bool by_signal = false;
    };

    // `command` starts with the program's absolute path, and no shell interprets it. Throws std::system_error.
    ChildProcess(const std::vector<std::string>& command, const std::filesystem::path& folder);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    // Gives how many of the bytes there was room for.
    std::size_t write(std::string_view bytes);
    // Waits until it has written something, which is added to `output` or `errors`, or until there is room to write if
    // that is asked for.
    void exchange(Time deadline, bool for_writing, std::string& output, std::string& errors);
    bool has_closed_output() const;
    // Nothing if it still runs.
    std::optional<Ending> await_ending(Time deadline);

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

}  // namespace boardwright
