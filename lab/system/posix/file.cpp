#include "lab/system/file.hpp"

#include <cerrno>
#include <fcntl.h>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>

#include <fmt/format.h>

namespace boardwright {
namespace {

constexpr mode_t anyone_may_write = 0666;

int flags_of(File::Mode mode) {
    if (mode == File::Mode::Read) return O_RDONLY;
    if (mode == File::Mode::Extend) return O_RDWR | O_CREAT | O_APPEND;
    if (mode == File::Mode::WriteNew) return O_WRONLY | O_CREAT | O_EXCL;
    return O_WRONLY | O_CREAT | (mode == File::Mode::Overwrite ? O_TRUNC : O_APPEND | O_NONBLOCK | O_NOCTTY);
}

bool set_lock(int descriptor, short type, int start, int length) {
    struct flock range{};
    range.l_type = type;
    range.l_whence = SEEK_SET;
    range.l_start = start;
    range.l_len = length;
    return ::fcntl(descriptor, F_SETLK, &range) == 0;
}

}  // namespace

File::File(std::filesystem::path path, Mode mode)
    : path_(std::move(path)), handle_(::open(path_.c_str(), flags_of(mode) | O_CLOEXEC, anyone_may_write)) {
    if (handle_ == closed) fail("open");
}

File::~File() {
    if (handle_ != closed) ::close(handle_);
}

void File::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(handle_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) fail("write");
        if (written > 0) bytes.remove_prefix(written);
    }
}

std::string File::read(std::uint64_t offset, std::size_t size) const {
    std::string bytes(size, '\0');
    std::size_t filled = 0;
    while (filled < size) {
        const ssize_t got = ::pread(handle_, bytes.data() + filled, size - filled, static_cast<off_t>(offset + filled));
        if (got == 0) break;
        if (got < 0 && errno != EINTR) fail("read");
        if (got > 0) filled += got;
    }
    bytes.resize(filled);
    return bytes;
}

void File::truncate(std::uint64_t size) const {
    if (::ftruncate(handle_, static_cast<off_t>(size)) != 0) fail("write");
}

void File::sync() const {
    if (::fsync(handle_) != 0) fail("write");
}

bool File::is_at_its_path() const {
    struct stat opened{};
    struct stat named{};
    return ::fstat(handle_, &opened) == 0 && ::stat(path_.c_str(), &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

bool File::try_lock(int start, int length) const {
    if (set_lock(handle_, F_WRLCK, start, length)) return true;
    if (errno == EACCES || errno == EAGAIN) return false;
    // Some cluster file systems are mounted without locks. Running unguarded beats not running there at all.
    if (errno == ENOSYS || errno == ENOLCK || errno == EOPNOTSUPP) return true;
    fail("lock");
}

void File::unlock(int start, int length) const {
    set_lock(handle_, F_UNLCK, start, length);
}

void File::fail(std::string_view verb) const {
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(), fmt::format("cannot {} {}", verb, path_.string()));
}

std::error_code check_writable(const std::filesystem::path& path) {
    return {::access(path.c_str(), W_OK) == 0 ? 0 : errno, std::generic_category()};
}

}  // namespace boardwright
