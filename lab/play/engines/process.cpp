#include "lab/play/engines/process.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/support/error.hpp"
#include "core/support/strings.hpp"
#include "lab/play/engines/engine_fault.hpp"

namespace boardwright {
namespace {

using namespace std::chrono_literals;

std::vector<std::string> with_program_found(std::vector<std::string> command, const std::filesystem::path& folder) {
    command.at(0) = find_program(command.at(0), folder).string();
    return command;
}

}  // namespace

std::filesystem::path find_program(const std::string& name, const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> places;
    if (!std::filesystem::path(name).has_parent_path()) places = program_folders();
    places.push_back(folder);
    for (const std::filesystem::path& place : places) {
        if (const auto program = program_at(place / name)) return std::filesystem::absolute(*program);
    }
    std::error_code ignored;
    if (std::filesystem::exists(folder / name, ignored))
        throw InputError(fmt::format("cannot be run: {} is not an executable file", quote(name)));
    throw InputError(fmt::format("cannot be run: there is no program {}", quote(name)));
}

EngineProcess::EngineProcess(std::vector<std::string> command, const std::filesystem::path& folder)
    : child_(with_program_found(std::move(command), folder), folder) {}

void EngineProcess::send(std::string_view line, Time deadline) {
    std::string text(line);
    std::replace_if(text.begin(), text.end(), [](unsigned char c) { return c < ' '; }, ' ');
    text += '\n';
    last_command_ = after({});
    output_since_command_ = unread_.size() - taken_;
    for (std::string_view left = text;;) {
        left.remove_prefix(child_.write(left));
        if (left.empty()) return;
        if (child_.has_closed_output()) report_end();
        if (after({}) >= deadline) throw EngineFault(EngineFault::Kind::Hang, "stopped reading its commands");
        exchange(deadline, true);
    }
}

std::optional<std::string> EngineProcess::receive(Time deadline) {
    for (;;) {
        const std::size_t end = std::min(unread_.find('\n', taken_), unread_.size());
        if (end - taken_ > max_line_bytes) {
            throw EngineFault(EngineFault::Kind::Flood, fmt::format("wrote a line of over {} bytes", max_line_bytes));
        }
        if (end < unread_.size()) {
            const std::size_t start = std::exchange(taken_, end + 1);
            return std::string(trim(std::string_view(unread_).substr(start, end - start)));
        }
        unread_.erase(0, std::exchange(taken_, 0));
        if (child_.has_closed_output()) report_end();
        // One look is taken after the deadline, for an answer that came while we were not running. It is not taken
        // again, or a talkative program could put the deadline off for ever.
        if (last_look_ >= deadline) return std::nullopt;
        last_look_ = after({});
        exchange(deadline, false);
    }
}

void EngineProcess::exchange(Time deadline, bool for_writing) {
    const std::size_t held = unread_.size() + last_errors_.size();
    child_.exchange(deadline, for_writing, unread_, last_errors_);
    output_since_command_ += unread_.size() + last_errors_.size() - held;
    constexpr std::size_t errors_kept = 1000;
    if (last_errors_.size() > errors_kept) last_errors_.erase(0, last_errors_.size() - errors_kept);

    const auto seconds = static_cast<std::size_t>((after({}) - last_command_) / 1s);
    if (output_since_command_ > output_allowance + seconds * further_output_per_second) {
        throw EngineFault(EngineFault::Kind::Flood,
                          fmt::format("flooded its output with over {} MiB", output_allowance >> 20));
    }
}

void EngineProcess::report_end() {
    const std::optional<ChildProcess::Ending> ending = child_.await_ending(after(1s));
    std::string what = !ending             ? "closed its output"
                       : ending->by_signal ? fmt::format("was ended by signal {}", ending->code)
                                           : fmt::format("exited with status {}", ending->code);
    exchange(after({}), false);
    const std::string_view errors = trim(last_errors_);
    if (!errors.empty()) what += " after writing " + quote(errors.substr(errors.rfind('\n') + 1));
    throw EngineFault(EngineFault::Kind::Crash, what);
}

}  // namespace boardwright
