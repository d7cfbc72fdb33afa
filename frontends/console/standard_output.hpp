#pragma once

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "frontends/console/terminal.hpp"
#include "lab/system/streams.hpp"

namespace boardwright::console {

// The half of a terminal that writes.
class StandardOutput : public Terminal {
public:
    void write(std::string_view text) final {
        if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
            throw std::system_error(errno, std::generic_category(), "cannot write the output");
        }
    }

    bool has_colour() const final {
        const char* refusal = std::getenv("NO_COLOR");
        return is_screen(Stream::Output) && (refusal == nullptr || *refusal == '\0');
    }

    int height() const final { return is_screen(Stream::Output) ? screen_size(Stream::Output).rows : 0; }
};

}  // namespace boardwright::console
