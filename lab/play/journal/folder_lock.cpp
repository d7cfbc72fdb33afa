#include "lab/play/journal/folder_lock.hpp"

#include <chrono>
#include <thread>

#include <fmt/format.h>

#include "core/support/error.hpp"

namespace boardwright {
namespace {

// What the bytes of the lock file stand for.
constexpr int entrance_byte = 0;
constexpr int outputs_byte = 1;
constexpr int first_shard_byte = 2;

}  // namespace

FolderLock::FolderLock(const std::filesystem::path& folder, std::optional<Shard> shard)
    : file_(folder / ".lock", File::Mode::Extend) {
    const auto refuse = [&](const std::string& doing) {
        throw InputError(
            Problem{.file = folder.string(),
                    .message = fmt::format("another process {} in this folder; wait for it, or stop it", doing)});
    };
    const bool one_of_several = shard && shard->count > 1;
    if (one_of_several && !file_.try_lock(first_shard_byte + shard->index, 1)) {
        refuse(fmt::format("is playing shard {}, or the whole tournament,", shard->text()));
    }
    if (!one_of_several && !file_.try_lock(outputs_byte, shard ? 0 : 1)) refuse("is writing");

    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(10);
    while (!file_.try_lock(entrance_byte, 1)) {
        if (std::chrono::steady_clock::now() > deadline) refuse("seems to be stuck");
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

void FolderLock::admit_others() const {
    file_.unlock(entrance_byte, 1);
}

}  // namespace boardwright
