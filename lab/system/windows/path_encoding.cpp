// In GCC 12, std::filesystem::path gives UTF-8 but reads the C locale's Latin-1, and msvcrt has no locale for UTF-8.
// So cmake/program.cmake has the linker put this in place of std::codecvt<wchar_t, char, mbstate_t>::do_in.
#include <locale>
#include <windows.h>

extern "C" std::codecvt_base::result boardwright_read_utf8(const void* /*facet*/, std::mbstate_t& /*state*/,
                                                           const char* from, const char* from_end,
                                                           const char*& from_next, wchar_t* to, wchar_t* to_end,
                                                           wchar_t*& to_next) {
    const int count = ::MultiByteToWideChar(CP_UTF8, 0, from, from_end - from, to, to_end - to);
    from_next = count > 0 ? from_end : from;
    to_next = to + count;
    return from_next == from_end ? std::codecvt_base::ok : std::codecvt_base::error;
}
