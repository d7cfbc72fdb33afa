#include "lab/system/atomic_file.hpp"

#include <system_error>

#include <fmt/format.h>

#include "core/support/strings.hpp"
#include "lab/system/file.hpp"
#include "lab/system/this_process.hpp"

namespace boardwright {

void write_file_atomically(const std::filesystem::path& path, std::string_view text) {
    const std::filesystem::path draft = fmt::format("{}.{}.tmp", path.string(), process_id());
    try {
        const File file(draft, File::Mode::Overwrite);
        file.write(text);
        file.sync();
        std::filesystem::rename(draft, path);
    } catch (const std::system_error& error) {
        std::error_code ignored;
        std::filesystem::remove(draft, ignored);
        throw std::system_error(error.code(), "cannot write " + printable(path.string()));
    }
}

}  // namespace boardwright
