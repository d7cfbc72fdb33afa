#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace boardwright {

// An open file without a buffer, so that what is written survives the process. Failures throw std::system_error,
// naming the file. No child process inherits it, and it may be renamed or deleted while it is open.
class File {
public:
    // All but the first make the file if it is missing.
    enum class Mode {
        Read,
        // Reads anywhere, and writes at the end.
        Extend,
        // Fails if the file exists.
        WriteNew,
        // Empties it first.
        Overwrite,
        // Writes at the end, and never waits: a named pipe that nobody reads is a failure.
        Log
    };

    File(std::filesystem::path path, Mode mode);
    File(File&& other) noexcept : path_(std::move(other.path_)), handle_(std::exchange(other.handle_, closed)) {}
    ~File();

    void write(std::string_view bytes) const;
    // Shorter than `size` only at the end of the file.
    std::string read(std::uint64_t offset, std::size_t size) const;
    void truncate(std::uint64_t size) const;
    // Waits until the disk has it.
    void sync() const;

    // False once the file is deleted, moved or replaced.
    bool is_at_its_path() const;

    // Locks `length` bytes from `start` against other processes' locks, until the file is closed; a length of 0 has no
    // end. False if another process holds any of them.
    bool try_lock(int start, int length) const;
    // The range must be one that was locked.
    void unlock(int start, int length) const;

private:
    static constexpr std::intptr_t closed = -1;

    [[noreturn]] void fail(std::string_view verb) const;

    std::filesystem::path path_;
    std::intptr_t handle_;
};

// Why this file, or this folder, cannot be written to; no error if it can.
std::error_code check_writable(const std::filesystem::path& path);

}  // namespace boardwright
