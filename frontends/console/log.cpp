#include "frontends/console/log.hpp"

#include "lab/system/file.hpp"

namespace boardwright::console {

std::error_code append_to_log(const std::string& path, std::string_view text) {
    try {
        File(path, File::Mode::Log).write(text);
        return {};
    } catch (const std::system_error& error) {
        return error.code();
    }
}

}  // namespace boardwright::console
