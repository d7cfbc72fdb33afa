#include "lab/system/file.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <windows.h>

#include <fmt/format.h>

#include "lab/system/windows/handle.hpp"

namespace boardwright {
namespace {

constexpr std::size_t most_bytes_a_call = 1 << 30;
// A lock here also bars reading and writing, so locks are put far beyond the end of any file.
constexpr std::uint64_t first_lock_byte = std::uint64_t{1} << 62;

HANDLE as_handle(std::intptr_t number) {
    return reinterpret_cast<HANDLE>(number);  // NOLINT(performance-no-int-to-ptr): it is no address
}

HANDLE open_shared(const std::filesystem::path& path, DWORD access, DWORD creation, DWORD flags = 0) {
    return ::CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                         creation, flags, nullptr);
}

HANDLE open_in_mode(const std::filesystem::path& path, File::Mode mode) {
    if (mode == File::Mode::Read) return open_shared(path, GENERIC_READ, OPEN_EXISTING);
    if (mode == File::Mode::Extend) return open_shared(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS);
    if (mode == File::Mode::WriteNew) return open_shared(path, GENERIC_WRITE, CREATE_NEW);
    return open_shared(path, GENERIC_WRITE, mode == File::Mode::Overwrite ? CREATE_ALWAYS : OPEN_ALWAYS);
}

OVERLAPPED at_offset(std::uint64_t offset) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return place;
}

DWORD locked_bytes(int length) {
    return length == 0 ? MAXDWORD : length;
}

std::optional<std::tuple<DWORD, DWORD, DWORD>> identity_of(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION facts{};
    if (::GetFileInformationByHandle(handle, &facts) == 0) return std::nullopt;
    return std::tuple(facts.dwVolumeSerialNumber, facts.nFileIndexHigh, facts.nFileIndexLow);
}

}  // namespace

File::File(std::filesystem::path path, Mode mode)
    : path_(std::move(path)), handle_(reinterpret_cast<std::intptr_t>(open_in_mode(path_, mode))) {
    if (handle_ == closed) fail("open");
}

File::~File() {
    if (handle_ != closed) ::CloseHandle(as_handle(handle_));
}

void File::write(std::string_view bytes) const {
    constexpr std::uint64_t at_the_end = -1;
    while (!bytes.empty()) {
        OVERLAPPED place = at_offset(at_the_end);
        DWORD written = 0;
        const auto size = static_cast<DWORD>(std::min(bytes.size(), most_bytes_a_call));
        if (::WriteFile(as_handle(handle_), bytes.data(), size, &written, &place) == 0) fail("write");
        bytes.remove_prefix(written);
    }
}

std::string File::read(std::uint64_t offset, std::size_t size) const {
    std::string bytes(size, '\0');
    std::size_t filled = 0;
    while (filled < size) {
        OVERLAPPED place = at_offset(offset + filled);
        DWORD got = 0;
        const auto wanted = static_cast<DWORD>(std::min(size - filled, most_bytes_a_call));
        if (::ReadFile(as_handle(handle_), bytes.data() + filled, wanted, &got, &place) == 0 &&
            ::GetLastError() != ERROR_HANDLE_EOF)
            fail("read");
        if (got == 0) break;
        filled += got;
    }
    bytes.resize(filled);
    return bytes;
}

void File::truncate(std::uint64_t size) const {
    FILE_END_OF_FILE_INFO end{};
    end.EndOfFile.QuadPart = static_cast<LONGLONG>(size);
    if (::SetFileInformationByHandle(as_handle(handle_), FileEndOfFileInfo, &end, sizeof end) == 0) fail("write");
}

void File::sync() const {
    if (::FlushFileBuffers(as_handle(handle_)) == 0) fail("write");
}

bool File::is_at_its_path() const {
    HANDLE named = open_shared(path_, 0, OPEN_EXISTING);
    if (named == INVALID_HANDLE_VALUE) return false;
    const auto identity = identity_of(named);
    ::CloseHandle(named);
    return identity && identity == identity_of(as_handle(handle_));
}

bool File::try_lock(int start, int length) const {
    constexpr DWORD at_once = LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY;
    OVERLAPPED place = at_offset(first_lock_byte + start);
    if (::LockFileEx(as_handle(handle_), at_once, 0, locked_bytes(length), 0, &place) != 0) return true;
    if (::GetLastError() == ERROR_LOCK_VIOLATION) return false;
    fail("lock");
}

void File::unlock(int start, int length) const {
    OVERLAPPED place = at_offset(first_lock_byte + start);
    ::UnlockFileEx(as_handle(handle_), 0, locked_bytes(length), 0, &place);
}

void File::fail(std::string_view verb) const {
    const std::error_code cause = windows_error();
    throw std::system_error(cause, fmt::format("cannot {} {}", verb, path_.string()));
}

std::error_code check_writable(const std::filesystem::path& path) {
    // For a folder this right is the one to add a file, and the flag lets a folder be opened.
    HANDLE handle = open_shared(path, FILE_WRITE_DATA, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (handle == INVALID_HANDLE_VALUE) return windows_error();
    ::CloseHandle(handle);
    return {};
}

}  // namespace boardwright
