#include "evaluators/learned/weights_file.hpp"

#include <fstream>

#include <fmt/format.h>

#include "evaluators/learned/corrections/corrections_file.hpp"
#include "evaluators/learned/network/network_file.hpp"

namespace boardwright::learned {
namespace {

// Its line ending shows whether the file has been handled as text.
constexpr std::string_view signature = "Boardwright weights\n";
constexpr int weights_format_version = 3;
constexpr std::size_t checksum_bytes = 8;
// Training keeps within it.
constexpr std::uintmax_t most_weights_bytes = 16 << 20;
constexpr std::size_t most_name_bytes = 200;

// Reads as far as the key. The model is an empty one of the right kind.
Weights read_opening(ByteReader& reader) {
    const std::string_view start = reader.text(std::min(signature.size(), reader.left()));
    if (start != signature) {
        reader.refuse(start.find(signature.substr(0, 15)) != std::string_view::npos
                          ? "these weights are damaged: they have been cut short, or saved as text"
                          : "this is not a file of weights, as `train` writes them");
    }
    const std::uint64_t version = reader.number(2);
    if (version < 1 || version > weights_format_version) {
        reader.refuse(fmt::format("these weights have format version {}, but this program reads only up to version {}",
                                  version, weights_format_version));
    }
    Weights weights{.key = {.value = reader.number(8), .is_of_text = version == 1}};
    if (version == weights_format_version) weights.model = Network();
    return weights;
}

}  // namespace

// FNV-1a.
std::uint64_t checksum_of_bytes(std::string_view bytes) {
    std::uint64_t sum = 0xCBF29CE484222325;
    for (const char byte : bytes) sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    return sum;
}

std::string encode_weights(const Weights& weights) {
    const std::string name = weights.variant.substr(0, most_name_bytes);
    std::string bytes(signature);
    // Weights keep their version, since journals know a player by their checksum.
    put_number(bytes, weights.network() != nullptr ? weights_format_version : weights.key.is_of_text ? 1 : 2, 2);
    put_number(bytes, weights.key.value, 8);
    put_number(bytes, name.size(), 1);
    bytes += name;
    (weights.network() != nullptr ? put_network : corrections::put_corrections)(bytes, weights);
    put_number(bytes, checksum_of_bytes(bytes), checksum_bytes);
    return bytes;
}

std::uint64_t checksum_of(const Weights& weights) {
    return checksum_of_bytes(encode_weights(weights));
}

Weights decode_header(std::string_view bytes, const std::string& source) {
    ByteReader reader(bytes, source);
    Weights weights = read_opening(reader);
    weights.variant = reader.text(reader.number(1));
    if (weights.network() != nullptr) read_architecture(reader, weights);
    return weights;
}

Weights decode_weights(std::string_view bytes, const std::string& source) {
    ByteReader reader(bytes, source);
    Weights weights = read_opening(reader);
    const std::size_t body = bytes.size() - checksum_bytes;
    if (ByteReader(bytes.substr(body), source).number(checksum_bytes) != checksum_of_bytes(bytes.substr(0, body)))
        reader.refuse("these weights are damaged: the checksum does not match");

    weights.source = source;
    weights.variant = reader.text(reader.number(1));
    (weights.network() != nullptr ? read_network : corrections::read_corrections)(reader, weights);
    reader.require(reader.left() == checksum_bytes);
    return weights;
}

SharedWeights load_weights(const std::filesystem::path& path) {
    const auto refuse = [&](const std::string& cause) {
        throw InputError(Problem{.file = path.string(), .message = cause});
    };
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) refuse("cannot read the weights: " + error.message());
    if (size > most_weights_bytes) refuse(fmt::format("a file of weights has at most {} MB", most_weights_bytes >> 20));
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
        refuse("cannot read the weights: " + std::generic_category().message(errno));
    return std::make_shared<const Weights>(decode_weights(bytes, path.string()));
}

}  // namespace boardwright::learned
