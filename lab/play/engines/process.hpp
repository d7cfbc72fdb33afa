#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lab/system/child_process.hpp"

namespace boardwright {

// Where `name` is: under `folder` if it has a slash, and otherwise among the installed programs, or in `folder`.
// Throws InputError, with a phrase that follows the engine's name, if it is nowhere.
std::filesystem::path find_program(const std::string& name, const std::filesystem::path& folder);

// A program that is talked to in lines. It ends with this object or with our process, however that ends, and so
// does all that it started. Its misbehaviour is thrown as an EngineFault.
class EngineProcess {
public:
    using Time = ChildProcess::Time;

    static constexpr std::size_t max_line_bytes = 64 << 10;
    // What it may write after a command, to both streams together.
    static constexpr std::size_t output_allowance = 16 << 20;
    static constexpr std::size_t further_output_per_second = 1 << 20;

    static Time after(std::chrono::milliseconds wait) { return std::chrono::steady_clock::now() + wait; }

    // Runs `command` in `folder`. Throws InputError if there is no such program.
    EngineProcess(std::vector<std::string> command, const std::filesystem::path& folder);

    // Control characters become spaces, so `line` stays one command.
    void send(std::string_view line, Time deadline);
    // The next line, or nothing once `deadline` has passed.
    std::optional<std::string> receive(Time deadline);

private:
    // Waits until there is output, which it takes in, or until there is room to write if that is asked for.
    void exchange(Time deadline, bool for_writing);
    [[noreturn]] void report_end();

    ChildProcess child_;
    std::string unread_;
    std::size_t taken_ = 0;
    std::string last_errors_;
    Time last_look_;
    Time last_command_ = after({});
    std::size_t output_since_command_ = 0;
};

}  // namespace boardwright
