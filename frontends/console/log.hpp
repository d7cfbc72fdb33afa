#pragma once

#include <string>
#include <string_view>
#include <system_error>

namespace boardwright::console {

// Adds text to the end of a file, which is made if need be. It is opened for each call, so a crash loses nothing.
std::error_code append_to_log(const std::string& path, std::string_view text);

}  // namespace boardwright::console
