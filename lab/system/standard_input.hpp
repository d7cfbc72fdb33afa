#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>

namespace boardwright {

// Standard input, with waits that can be cut short. Not every system can wait for input and for something else at
// once, so a thread does the reading. It reads only when asked to.
class StandardInput {
public:
    StandardInput();
    StandardInput(const StandardInput&) = delete;
    StandardInput& operator=(const StandardInput&) = delete;
    ~StandardInput();

    // How many bytes came: 0 at the end, or -1 with errno set. Nothing if `patience` ran out or `wake` was called.
    std::optional<std::ptrdiff_t> read(std::span<char> room, std::chrono::milliseconds patience);
    // Waits for `wake` alone.
    void sleep(std::chrono::milliseconds patience);
    // Ends the present wait, or else the next. Any thread may call it.
    void wake();

private:
    struct Shared;

    // The thread may be stuck in a read when this object ends.
    std::shared_ptr<Shared> shared_;
};

}  // namespace boardwright
