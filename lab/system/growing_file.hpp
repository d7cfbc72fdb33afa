#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "lab/system/file.hpp"

namespace boardwright {

// A file that is written bit by bit. Until it is finished, "games.pgn" is called "games-unfinished-1.pgn", which a
// crash leaves behind. Failures throw std::system_error.
class GrowingFile {
public:
    explicit GrowingFile(std::filesystem::path path);

    void append(std::string_view text) const { file_.write(text); }
    // Gives it its name. A different file of that name is renamed, and its new path is given.
    std::optional<std::filesystem::path> finish() const;

private:
    std::filesystem::path path_;
    std::filesystem::path draft_;
    File file_;
};

}  // namespace boardwright
