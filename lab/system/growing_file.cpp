#include "lab/system/growing_file.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>

#include "lab/system/unused_path.hpp"

namespace boardwright {
namespace {

bool have_same_bytes(const std::filesystem::path& one, const std::filesystem::path& other) {
    using Bytes = std::istreambuf_iterator<char>;
    if (!std::filesystem::is_regular_file(one)) return false;
    std::ifstream first(one, std::ios::binary);
    std::ifstream second(other, std::ios::binary);
    return std::equal(Bytes(first), Bytes(), Bytes(second), Bytes());
}

}  // namespace

GrowingFile::GrowingFile(std::filesystem::path path)
    : path_(std::move(path)), draft_(unused_path(path_, "unfinished")), file_(draft_, File::Mode::WriteNew) {}

std::optional<std::filesystem::path> GrowingFile::finish() const {
    file_.sync();
    std::optional<std::filesystem::path> kept;
    if (std::filesystem::exists(path_) && !have_same_bytes(path_, draft_)) {
        kept = unused_path(path_, "earlier");
        std::filesystem::rename(path_, *kept);
    }
    std::filesystem::rename(draft_, path_);
    return kept;
}

}  // namespace boardwright
