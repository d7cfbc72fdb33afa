#include <cstdlib>

#include "support/support.hpp"

namespace boardwright::test {

std::filesystem::path program_path() {
    return BOARDWRIGHT_PROGRAM;
}

std::filesystem::path source_path(std::string_view relative) {
    return std::filesystem::path(BOARDWRIGHT_SOURCE) / relative;
}

std::optional<std::filesystem::path> sample_path(std::string_view name) {
    const char* folder = std::getenv("BOARDWRIGHT_SAMPLES");
    std::filesystem::path path = (folder != nullptr ? folder : source_path("../shared/samples")) / name;
    if (std::filesystem::exists(path)) return path;
    MESSAGE("skipped: the sample ", std::string(name), " is missing; BOARDWRIGHT_SAMPLES names its folder");
    return std::nullopt;
}

}  // namespace boardwright::test
