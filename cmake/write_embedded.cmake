# Run by boardwright_embed at build time.
set(entries "")
foreach(file IN LISTS FILES)
    file(RELATIVE_PATH path "${ROOT}" "${file}")
    if(path MATCHES "^\\.\\./" OR IS_ABSOLUTE "${path}")
        cmake_path(GET file FILENAME path)
    endif()
    file(READ "${file}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "        {\"${path}\", \"${bytes}\"sv},\n")
endforeach()
list(LENGTH FILES count)
file(WRITE "${OUTPUT}" "#include <array>

#include \"core/support/embedded.hpp\"

namespace boardwright {
std::span<const EmbeddedFile> ${NAME}() {
    using namespace std::string_view_literals;
    static constexpr std::array<EmbeddedFile, ${count}> files{{
${entries}    }};
    return files;
}
}  // namespace boardwright
")
