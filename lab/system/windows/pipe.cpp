#include "lab/system/windows/pipe.hpp"

#include <chrono>

#include <fmt/format.h>

namespace boardwright {
namespace {

constexpr DWORD pipe_bytes = 1 << 16;
constexpr const char* no_pipe = "cannot make a pipe";

}  // namespace

// Only a pipe with a name can work in the background. No two objects that live at once have the same address.
Pipe::Pipe(Direction direction)
    : Pipe(direction, fmt::format(R"(\\.\pipe\boardwright-{}-{}-{})", ::GetCurrentProcessId(), fmt::ptr(this),
                                  std::chrono::steady_clock::now().time_since_epoch().count())) {}

Pipe::Pipe(Direction direction, const std::string& name)
    : near_end_(::CreateNamedPipeA(name.c_str(),
                                   (direction == Direction::ToChild ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND) |
                                       FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                   PIPE_REJECT_REMOTE_CLIENTS, 1, pipe_bytes, pipe_bytes, 0, nullptr),
                no_pipe),
      event_(::CreateEventW(nullptr, TRUE, TRUE, nullptr), no_pipe) {
    SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
    const DWORD access =
        direction == Direction::ToChild ? GENERIC_READ | FILE_WRITE_ATTRIBUTES : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    far_end_.emplace(::CreateFileA(name.c_str(), access, 0, &inherited, OPEN_EXISTING, 0, nullptr), no_pipe);
    operation_.hEvent = event_.get();
}

Pipe::~Pipe() {
    if (!is_busy_) return;
    // The system must be done with the buffer before that is freed.
    ::CancelIoEx(near_end_.get(), &operation_);
    DWORD count = 0;
    ::GetOverlappedResult(near_end_.get(), &operation_, &count, TRUE);
}

std::optional<DWORD> Pipe::finished() {
    DWORD count = 0;
    if (is_busy_ && ::GetOverlappedResult(near_end_.get(), &operation_, &count, FALSE) == 0) {
        if (::GetLastError() == ERROR_IO_INCOMPLETE) return std::nullopt;
        is_broken_ = true;
    }
    is_busy_ = false;
    return count;
}

void Pipe::note_start(BOOL result) {
    is_busy_ = result != 0 || ::GetLastError() == ERROR_IO_PENDING;
    is_broken_ = !is_busy_;
}

void Pipe::take_in(std::string& text) {
    const std::optional<DWORD> count = finished();
    if (!count || is_broken_) return;
    text.append(buffer_, 0, *count);
    buffer_.resize(pipe_bytes);
    note_start(::ReadFile(near_end_.get(), buffer_.data(), pipe_bytes, nullptr, &operation_));
}

std::size_t Pipe::write(std::string_view bytes) {
    if (!finished()) return 0;
    // That the child has gone shows in its output.
    if (is_broken_) return bytes.size();
    buffer_ = bytes.substr(0, pipe_bytes);
    note_start(::WriteFile(near_end_.get(), buffer_.data(), buffer_.size(), nullptr, &operation_));
    return buffer_.size();
}

}  // namespace boardwright
