#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The files of tables and checkpoints: one Zstandard frame with its checksum, which holds a line of words and then
// data. The first two words are the kind of file and the version of its format.
namespace boardwright::proof {

using Sink = std::function<void(std::string_view bytes)>;

void seal(std::string_view kind, int version, std::string_view words, std::span<const std::byte> data,
          const Sink& sink);

// All failures throw InputError, naming the file.
class SealedFile {
public:
    // `remedy` ends the message about a damaged one.
    SealedFile(const std::filesystem::path& path, std::string_view kind, int version,
               std::string_view remedy = "remove it, and it can be made anew");
    ~SealedFile();

    // Those after the version.
    const std::vector<std::string>& words() const { return words_; }
    // It must be all that is left.
    void read(std::span<std::byte> data);
    [[noreturn]] void refuse(std::string_view cause) const;

private:
    struct Stream;

    // Gives how many bytes there were.
    std::size_t read_some(std::span<std::byte> data);

    std::filesystem::path path_;
    std::string remedy_;
    std::unique_ptr<Stream> stream_;
    std::vector<std::string> words_;
};

}  // namespace boardwright::proof
