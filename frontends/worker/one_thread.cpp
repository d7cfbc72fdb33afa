// In place of core/support/threads.cpp and lab/system. A page that is opened from a file can share no memory between
// threads, so a pool's threads take turns on the caller's, and a task is over when start() returns.
#include <utility>

#include "core/support/threads.hpp"
#include "lab/system/cores.hpp"

namespace boardwright {

ThreadPool::ThreadPool(int threads) : threads_(threads) {}

void ThreadPool::start(Task task) {
    task_ = std::move(task);
    failure_ = nullptr;
    try {
        for (int thread = 0; thread < std::ssize(threads_); ++thread) task_(thread);
    } catch (...) {
        failure_ = std::current_exception();
    }
}

void ThreadPool::wait() {}

bool ThreadPool::wait_for(std::chrono::milliseconds /*time*/) {
    return busy_ == 0;
}

void ThreadPool::finish() {
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void work_in_order(std::int64_t count, int /*threads*/, const std::function<Conclusion(int, std::int64_t)>& work) {
    for (std::int64_t job = 0; job < count; ++job) {
        const Conclusion conclusion = work(0, job);
        if (!conclusion) return;
        conclusion();
    }
}

int usable_cores() {
    return 1;
}

}  // namespace boardwright
