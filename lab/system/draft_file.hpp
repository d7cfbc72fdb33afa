#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "lab/system/file.hpp"

namespace boardwright {

// A file that is written bit by bit beside its path, and gets that only when it is whole. Failures throw
// std::system_error.
class DraftFile {
public:
    explicit DraftFile(std::filesystem::path path);
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;
    // Removes a draft that was not committed.
    ~DraftFile();

    const std::filesystem::path& path() const { return path_; }
    void write(std::string_view bytes);
    // Where all that has been written so far can be read.
    const std::filesystem::path& flushed();
    // Takes the place of any file at the path.
    void commit();

private:
    std::filesystem::path path_;
    std::filesystem::path draft_;
    File file_;
    std::string buffer_;
};

}  // namespace boardwright
