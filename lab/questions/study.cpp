#include "lab/questions/study.hpp"

#include <fstream>
#include <sstream>

#include <fmt/format.h>

#include "core/support/strings.hpp"
#include "lab/system/atomic_file.hpp"
#include "lab/system/file.hpp"
#include "lab/system/unused_path.hpp"

namespace boardwright {
namespace {

// Empty for what is not a file.
std::string bytes_of(const std::filesystem::path& path) {
    std::ostringstream bytes;
    if (std::filesystem::is_regular_file(path)) bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return std::move(bytes).str();
}

}  // namespace

void require_even(std::optional<std::int64_t> games) {
    if (games && *games % 2 == 1) {
        throw InputError(fmt::format("--games must be even, as games come in pairs; try {}", *games + 1));
    }
}

void require_moves_after_opening(const Tournament& study) {
    if (2 * study.conditions.adjudication.max_moves <= study.openings.plies + 1)
        throw InputError("--max-moves leaves no move after the opening");
}

StudyFiles::StudyFiles(const std::filesystem::path& folder, const std::string& name, const std::string& telltale)
    : json_path_(folder / (name + ".json")), page_path_(folder / (name + ".html")) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (!error) error = check_writable(folder);
    if (error)
        throw InputError(fmt::format("--out cannot use the folder {}: {}", quote(folder.string()), error.message()));
    for (const std::filesystem::path& path : {json_path_, page_path_}) {
        if (!std::filesystem::exists(path) || bytes_of(path).find('"' + telltale + "\":") != std::string::npos)
            continue;
        throw InputError(
            Problem{.file = path.string(),
                    .message = "this is no earlier report, and would be overwritten; choose another folder for --out"});
    }
}

void StudyFiles::write(const std::string& json, const std::string& page, const Notify& notify) const {
    const bool is_the_same_run = bytes_of(json_path_) == json;
    for (const std::filesystem::path& path : {json_path_, page_path_}) {
        if (is_the_same_run || !std::filesystem::exists(path)) continue;
        const std::filesystem::path kept = unused_path(path, "earlier");
        std::filesystem::rename(path, kept);
        notify(fmt::format("The earlier {} is kept as {}.", path.filename().string(), kept.string()));
    }
    write_file_atomically(json_path_, json);
    write_file_atomically(page_path_, page);
}

}  // namespace boardwright
