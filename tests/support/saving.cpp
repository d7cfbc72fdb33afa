#include "support/saving.hpp"

namespace boardwright::test {
namespace {

std::string widened_to_utf16(std::string_view latin1, bool big_endian) {
    std::string bytes;
    for (const char c : latin1) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
    return bytes;
}

}  // namespace

std::string with_replaced(std::string_view text, std::string_view old, std::string_view fresh) {
    std::string result(text);
    for (std::size_t at = 0; (at = result.find(old, at)) != std::string::npos; at += fresh.size())
        result.replace(at, old.size(), fresh);
    return result;
}

std::vector<std::string> saved_forms(std::string_view text) {
    const std::string latin1 = with_replaced(text, "é", "\xE9");
    return {"\xEF\xBB\xBF" + std::string(text),
            with_replaced(text, "\n", "\r\n"),
            with_replaced(text, "\n", "\r"),
            "\n" + with_replaced(text, "\n", " \t\n\n\t"),
            std::string(text.substr(0, text.find_last_not_of('\n') + 1)),
            latin1,
            "\xFE\xFF" + widened_to_utf16(latin1, true),
            "\xFF\xFE" + widened_to_utf16(with_replaced(latin1, "\n", "\r\n"), false),
            widened_to_utf16(latin1, false)};
}

std::string decimal_comma_locale(const Scratch& scratch) {
    const std::string folder = scratch.path().string();
    REQUIRE(run({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder + "/de_DE"}).status == 0);
    REQUIRE(run({"env", "LOCPATH=" + folder, "LC_ALL=de_DE", "locale", "decimal_point"}).out == ",\n");
    return folder;
}

}  // namespace boardwright::test
