#pragma once

#include <filesystem>
#include <optional>

#include "lab/play/tournament/shard.hpp"
#include "lab/system/file.hpp"

namespace boardwright {

// Keeps a second writer out of an output folder. Different shards and one merge may work side by side; a whole run
// works alone. The system drops the lock when the process ends, however it ends.
class FolderLock {
public:
    // For playing `shard`, or without one for merging. Throws InputError if another process is in the way.
    FolderLock(const std::filesystem::path& folder, std::optional<Shard> shard);

    // Until this is called other processes wait, so that two cannot start the folder with different settings.
    void admit_others() const;

private:
    File file_;
};

}  // namespace boardwright
