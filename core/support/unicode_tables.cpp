#include "core/support/unicode_tables.hpp"

#include <cstdint>
#include <stdexcept>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include "core/support/unicode.hpp"

namespace boardwright {

std::size_t columns_of_character(int code) {
    if ((U_GET_GC_MASK(code) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) return 0;
    const int width = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
    return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

std::string to_utf8(std::string_view bytes, const char* encoding) {
    std::string text;
    icu::UnicodeString(bytes.data(), static_cast<std::int32_t>(bytes.size()), encoding).toUTF8String(text);
    return text;
}

std::string fold_case(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
    if (folding == nullptr)
        throw std::runtime_error(std::string("cannot load Unicode's tables: ") + u_errorName(status));
    std::string folded;
    folding->normalize(icu::UnicodeString::fromUTF8(text), status).toUTF8String(folded);
    return folded;
}

}  // namespace boardwright
