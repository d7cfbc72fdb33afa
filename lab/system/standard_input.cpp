#include "lab/system/standard_input.hpp"

#include <array>
#include <cerrno>
#include <condition_variable>
#include <mutex>
#include <string_view>
#include <thread>
#include <utility>

#include "lab/system/streams.hpp"

namespace boardwright {

struct StandardInput::Shared {
    enum class State { Idle, Reading, Ready, Abandoned };

    void serve() {
        std::unique_lock lock(mutex);
        while (true) {
            asked.wait(lock, [&] { return state == State::Reading || state == State::Abandoned; });
            if (state == State::Abandoned) return;
            lock.unlock();
            const std::ptrdiff_t count = read_standard_input(buffer);
            const int cause = errno;
            lock.lock();
            if (state == State::Abandoned) return;
            error = count < 0 ? cause : 0;
            unread = {buffer.data(), count < 0 ? 0 : static_cast<std::size_t>(count)};
            state = State::Ready;
            answered.notify_one();
        }
    }

    std::mutex mutex;
    std::condition_variable asked;
    std::condition_variable answered;
    State state = State::Idle;
    bool woken = false;
    std::array<char, 1 << 16> buffer{};
    std::string_view unread;
    int error = 0;
};

StandardInput::StandardInput() : shared_(std::make_shared<Shared>()) {
    std::thread(&Shared::serve, shared_).detach();
}

StandardInput::~StandardInput() {
    const std::scoped_lock lock(shared_->mutex);
    shared_->state = Shared::State::Abandoned;
    shared_->asked.notify_one();
}

std::optional<std::ptrdiff_t> StandardInput::read(std::span<char> room, std::chrono::milliseconds patience) {
    using State = Shared::State;
    Shared& shared = *shared_;
    std::unique_lock lock(shared.mutex);
    if (shared.state == State::Idle) {
        shared.state = State::Reading;
        shared.asked.notify_one();
    }
    shared.answered.wait_for(lock, patience, [&] { return shared.state == State::Ready || shared.woken; });
    shared.woken = false;
    if (shared.state != State::Ready) return std::nullopt;

    const std::size_t count = shared.unread.copy(room.data(), room.size());
    shared.unread.remove_prefix(count);
    if (shared.unread.empty()) shared.state = State::Idle;
    if (shared.error == 0) return count;
    errno = shared.error;
    return -1;
}

void StandardInput::sleep(std::chrono::milliseconds patience) {
    std::unique_lock lock(shared_->mutex);
    shared_->answered.wait_for(lock, patience, [&] { return std::exchange(shared_->woken, false); });
}

void StandardInput::wake() {
    const std::scoped_lock lock(shared_->mutex);
    shared_->woken = true;
    shared_->answered.notify_one();
}

}  // namespace boardwright
