#include "watched.hpp"

#include <future>
#include <mutex>
#include <utility>

namespace boardwright::python {
namespace {

// What the work has said since Python last heard. Only the latest progress matters.
struct News {
    std::optional<v1::Watch::Progress> progress;
    std::vector<std::string> notes;
};

bool wait_for(const std::future<std::string>& result, std::chrono::milliseconds time) {
    const pybind11::gil_scoped_release released;
    return result.wait_for(time) == std::future_status::ready;
}

}  // namespace

std::string watched(const pybind11::object& on_progress, const pybind11::object& on_note,
                    const std::function<std::string(const v1::Watch&)>& work) {
    constexpr std::chrono::milliseconds interval{100};
    std::atomic<bool> stop = false;
    std::mutex mutex;
    News news;
    v1::Watch watch{.stop = &stop};
    watch.on_note = [&](const std::string& note) {
        const std::scoped_lock lock(mutex);
        news.notes.push_back(note);
    };
    if (!on_progress.is_none()) {
        watch.on_progress = [&](const v1::Watch::Progress& progress) {
            const std::scoped_lock lock(mutex);
            news.progress = progress;
        };
    }
    const auto take_news = [&] {
        const std::scoped_lock lock(mutex);
        return std::exchange(news, {});
    };

    std::future<std::string> result = std::async(std::launch::async, [&] { return work(watch); });
    try {
        for (bool is_done = false; !is_done;) {
            is_done = wait_for(result, interval);
            if (PyErr_CheckSignals() != 0) throw pybind11::error_already_set();
            const auto [progress, notes] = take_news();
            for (const std::string& note : notes) on_note(pybind11::bytes(note));
            if (progress) on_progress(progress->done, progress->total, progress->status);
        }
    } catch (...) {
        stop = true;
        while (!wait_for(result, interval)) {
        }
        throw;
    }
    return result.get();
}

}  // namespace boardwright::python
