#include "lab/system/draft_file.hpp"

#include "lab/system/this_process.hpp"
#include "lab/system/unused_path.hpp"

namespace boardwright {

DraftFile::DraftFile(std::filesystem::path path)
    : path_(std::move(path)),
      draft_(unused_path(path_.string() + ".tmp", std::to_string(process_id()))),
      file_(draft_, File::Mode::WriteNew) {}

DraftFile::~DraftFile() {
    std::error_code ignored;
    if (!draft_.empty()) std::filesystem::remove(draft_, ignored);
}

void DraftFile::write(std::string_view bytes) {
    constexpr std::size_t chunk = 1 << 16;
    buffer_ += bytes;
    if (buffer_.size() >= chunk) flushed();
}

const std::filesystem::path& DraftFile::flushed() {
    file_.write(buffer_);
    buffer_.clear();
    return draft_;
}

void DraftFile::commit() {
    flushed();
    file_.sync();
    std::filesystem::rename(draft_, path_);
    draft_.clear();
}

}  // namespace boardwright
