#include "proof/sealed_file.hpp"

#include <algorithm>
#include <bit>
#include <fstream>
#include <stdexcept>
#include <zstd.h>

#include <fmt/format.h>

#include "core/support/error.hpp"
#include "core/support/strings.hpp"

namespace boardwright::proof {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are stored as they lie in memory");

constexpr std::size_t line_length = 256;

}  // namespace

void seal(std::string_view kind, int version, std::string_view words, std::span<const std::byte> data,
          const Sink& sink) {
    constexpr int level = 7;
    const std::string line = fmt::format("{:<{}}\n", fmt::format("{} {} {}", kind, version, words), line_length - 1);
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string buffer(ZSTD_CStreamOutSize(), '\0');
    const auto compress = [&](std::span<const std::byte> bytes, ZSTD_EndDirective directive) {
        ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
        for (std::size_t left = 1; left != 0;) {
            ZSTD_outBuffer out{buffer.data(), buffer.size(), 0};
            left = ZSTD_compressStream2(context.get(), &out, &in, directive);
            if (ZSTD_isError(left) != 0) throw std::runtime_error(ZSTD_getErrorName(left));
            sink({buffer.data(), out.pos});
        }
    };
    compress(std::as_bytes(std::span(line)), ZSTD_e_flush);
    compress(data, ZSTD_e_end);
}

struct SealedFile::Stream {
    std::ifstream file;
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
    std::string buffer = std::string(ZSTD_DStreamInSize(), '\0');
    ZSTD_inBuffer in{buffer.data(), 0, 0};
    bool has_ended = false;
};

SealedFile::SealedFile(const std::filesystem::path& path, std::string_view kind, int version, std::string_view remedy)
    : path_(path), remedy_(remedy), stream_(std::make_unique<Stream>()) {
    if (std::filesystem::is_regular_file(path)) stream_->file.open(path, std::ios::binary);
    if (!stream_->file.is_open()) refuse("cannot be read");
    // It may be a file of the user's own, so nobody is told to remove it.
    const auto refuse_kind = [&] {
        std::string name(kind);
        std::ranges::replace(name, '-', ' ');
        throw InputError(Problem{.file = path.string(), .message = "is no " + name});
    };
    std::uint32_t magic = 0;
    stream_->file.read(reinterpret_cast<char*>(&magic), sizeof magic).seekg(0);
    if (magic != ZSTD_MAGICNUMBER) refuse_kind();
    std::string line(line_length, ' ');
    read_some(std::as_writable_bytes(std::span(line)));
    const std::vector<std::string_view> words = split_words(line);
    if (words.size() < 2 || words[0] != kind) refuse_kind();
    if (parse_integer(words[1]) != version)
        refuse(fmt::format("has format version {}, but this program reads version {}", quote(words[1]), version));
    words_.assign(words.begin() + 2, words.end());
}

SealedFile::~SealedFile() = default;

std::size_t SealedFile::read_some(std::span<std::byte> data) {
    Stream& stream = *stream_;
    ZSTD_outBuffer out{data.data(), data.size(), 0};
    while (out.pos < out.size && !stream.has_ended) {
        if (stream.in.pos == stream.in.size) {
            stream.file.read(stream.buffer.data(), std::ssize(stream.buffer));
            stream.in = {stream.buffer.data(), static_cast<std::size_t>(stream.file.gcount()), 0};
        }
        const std::size_t before = out.pos;
        const std::size_t left = ZSTD_decompressStream(stream.context.get(), &out, &stream.in);
        if (ZSTD_isError(left) != 0) refuse(fmt::format("is damaged ({})", ZSTD_getErrorName(left)));
        stream.has_ended = left == 0;
        if (!stream.has_ended && stream.in.size == 0 && out.pos == before) refuse("is cut short");
    }
    return out.pos;
}

void SealedFile::read(std::span<std::byte> data) {
    // The checksum is tested at the end of the frame.
    std::byte surplus{};
    if (read_some(data) != data.size() || read_some({&surplus, 1}) != 0) refuse("has the wrong length");
}

void SealedFile::refuse(std::string_view cause) const {
    throw InputError(Problem{.file = path_.string(), .message = fmt::format("{}; {}", cause, remedy_)});
}

}  // namespace boardwright::proof
