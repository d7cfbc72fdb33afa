#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <windows.h>

#include "lab/system/windows/handle.hpp"

namespace boardwright {

// A pipe to or from a child process. Reads and writes at our end go on in the background, one at a time.
class Pipe {
public:
    enum class Direction { ToChild, FromChild };

    explicit Pipe(Direction direction);
    ~Pipe();

    // It can be inherited. We close it once the child has it.
    HANDLE far_end() const { return far_end_->get(); }
    void close_far_end() { far_end_.reset(); }

    // Set when the read or write is over.
    HANDLE event() const { return event_.get(); }
    bool is_broken() const { return is_broken_; }

    // Adds what has come to `text`, and starts the next read.
    void take_in(std::string& text);
    // Starts to write unless the last write still goes on, and gives how many of the bytes it took.
    std::size_t write(std::string_view bytes);

private:
    Pipe(Direction direction, const std::string& name);

    // How many bytes the last read or write moved, or nothing if it still goes on.
    std::optional<DWORD> finished();
    void note_start(BOOL result);

    Handle near_end_;
    std::optional<Handle> far_end_;
    Handle event_;
    OVERLAPPED operation_{};
    std::string buffer_;
    bool is_busy_ = false;
    bool is_broken_ = false;
};

}  // namespace boardwright
