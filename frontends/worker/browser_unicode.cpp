// In place of core/support/unicode_tables.cpp.
#include <cstdlib>
#include <memory>

#include "core/support/unicode.hpp"
#include "core/support/unicode_tables.hpp"
#include "frontends/worker/host.hpp"

namespace boardwright {
namespace {

using HostText = std::unique_ptr<char, decltype(&std::free)>;

}  // namespace

std::size_t columns_of_character(int code) {
    return host_columns(code);
}

std::string to_utf8(std::string_view bytes, const char* encoding) {
    std::size_t length = 0;
    const HostText text(host_decode(bytes.data(), bytes.size(), encoding, &length), std::free);
    return {text.get(), length};
}

std::string fold_case(std::string_view text) {
    std::size_t length = 0;
    const HostText folded(host_fold_case(text.data(), text.size(), &length), std::free);
    return {folded.get(), length};
}

}  // namespace boardwright
