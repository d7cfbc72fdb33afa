#include "frontends/web/pasted_pgn.hpp"

#include <cerrno>
#include <sys/mman.h>
#include <system_error>
#include <unistd.h>

#include <fmt/core.h>

namespace boardwright::web {
namespace {

// PgnReader takes a path, so the text gets one that leads to memory and to no disk.
class MemoryFile {
public:
    explicit MemoryFile(std::string_view text) : descriptor_(::memfd_create("pgn", MFD_CLOEXEC)) {
        if (descriptor_ >= 0 && ::write(descriptor_, text.data(), text.size()) == std::ssize(text)) return;
        const int cause = errno;
        if (descriptor_ >= 0) ::close(descriptor_);
        throw std::system_error(cause, std::generic_category(), "cannot hold the PGN in memory");
    }
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile() { ::close(descriptor_); }

    std::string path() const { return fmt::format("/proc/self/fd/{}", descriptor_); }

private:
    int descriptor_;
};

}  // namespace

PastedPgn read_pasted_pgn(std::string_view text) {
    const MemoryFile file(text);
    PgnReader reader(file.path());
    PastedPgn pasted;
    if (!reader.next(pasted.first)) throw InputError("there is no game in this text");
    PgnGame second;
    pasted.has_more = reader.next(second);
    return pasted;
}

}  // namespace boardwright::web
