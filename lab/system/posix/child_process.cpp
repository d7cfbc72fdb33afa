#include "lab/system/child_process.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

#include "core/support/strings.hpp"
#include "lab/system/deadline.hpp"
#include "lab/system/posix/descriptor.hpp"
#include "lab/system/posix/guardian.hpp"

namespace boardwright {
namespace {

Channel open_channel(bool both_ways) {
    std::array<int, 2> ends{};
    const int status =
        both_ways ? ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) : ::pipe2(ends.data(), O_CLOEXEC);
    if (status != 0) throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

void take_in(Descriptor& stream, std::string& text) {
    std::array<char, 1 << 16> chunk;
    const ssize_t count = ::read(stream.get(), chunk.data(), chunk.size());
    if (count > 0) {
        text.append(chunk.data(), count);
    } else if (count == 0 || errno != EINTR) {
        stream.close();
    }
}

// All that comes until the other end closes or the deadline passes.
std::string read_to_end(int stream, ChildProcess::Time deadline) {
    std::string text;
    for (pollfd wanted{stream, POLLIN, 0}; milliseconds_until(deadline) > 0;) {
        if (::poll(&wanted, 1, milliseconds_until(deadline)) <= 0) continue;
        char byte = 0;
        if (::read(stream, &byte, 1) != 1) break;
        text += byte;
    }
    return text;
}

}  // namespace

std::vector<std::filesystem::path> program_folders() {
    std::vector<std::filesystem::path> folders;
    const char* path = std::getenv("PATH");
    for (const std::string_view folder : split(path == nullptr ? "" : path, ':')) {
        if (!folder.empty()) folders.emplace_back(folder);
    }
    folders.insert(folders.end(), {"/usr/local/games", "/usr/games"});
    return folders;
}

std::optional<std::filesystem::path> program_at(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0) return path;
    return std::nullopt;
}

struct ChildProcess::Parts {
    // We hold both ends, so writing to a program that has gone raises no SIGPIPE.
    Channel input = open_channel(false);
    Channel output = open_channel(false);
    Channel errors = open_channel(false);
    // Closing it tells the guardian to end the program; the guardian writes the program's exit status to it.
    Channel lifeline = open_channel(true);
    pid_t guardian = -1;
};

ChildProcess::ChildProcess(const std::vector<std::string>& command, const std::filesystem::path& folder)
    : parts_(std::make_unique<Parts>()) {
    auto& [input, output, errors, lifeline, guardian] = *parts_;
    ::fcntl(input.writing.get(), F_SETFL, O_NONBLOCK);
    guardian = start_guarded(command, folder,
                             {input.reading.get(), output.writing.get(), errors.writing.get(), lifeline.writing.get()});
    for (Channel* channel : {&output, &errors, &lifeline}) channel->writing.close();
}

ChildProcess::~ChildProcess() {
    const int lifeline = parts_->lifeline.reading.get();
    ::shutdown(lifeline, SHUT_WR);
    read_to_end(lifeline, std::chrono::steady_clock::now() + std::chrono::seconds(2));
    ::kill(-parts_->guardian, SIGKILL);
    while (::waitpid(parts_->guardian, nullptr, 0) < 0 && errno == EINTR) {
    }
}

std::size_t ChildProcess::write(std::string_view bytes) {
    return std::max<ssize_t>(::write(parts_->input.writing.get(), bytes.data(), bytes.size()), 0);
}

void ChildProcess::exchange(Time deadline, bool for_writing, std::string& output, std::string& errors) {
    std::array<pollfd, 3> streams{{{parts_->output.reading.get(), POLLIN, 0},
                                   {parts_->errors.reading.get(), POLLIN, 0},
                                   {for_writing ? parts_->input.writing.get() : -1, POLLOUT, 0}}};
    if (::poll(streams.data(), streams.size(), milliseconds_until(deadline)) <= 0) return;
    if (streams[0].revents != 0) take_in(parts_->output.reading, output);
    if (streams[1].revents != 0) take_in(parts_->errors.reading, errors);
}

bool ChildProcess::has_closed_output() const {
    return parts_->output.reading.get() < 0;
}

std::optional<ChildProcess::Ending> ChildProcess::await_ending(Time deadline) {
    // The shell's way to report a signal.
    constexpr int signal_base = 128;
    const auto status = parse_integer(trim(read_to_end(parts_->lifeline.reading.get(), deadline)));
    if (!status) return std::nullopt;
    return *status > signal_base ? Ending{.code = *status - signal_base, .by_signal = true} : Ending{.code = *status};
}

}  // namespace boardwright
