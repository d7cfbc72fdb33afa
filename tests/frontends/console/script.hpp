#pragma once

#include <string>
#include <vector>

#include "support/support.hpp"

namespace boardwright::test {

// Runs `play` in a folder of its own, with a script through a pipe.
class ConsoleScript {
public:
    explicit ConsoleScript(std::string language) : language_(std::move(language)) {}

    Finished finish(std::string_view bytes, const std::vector<std::string>& flags = {}) const {
        std::vector<std::string> command{"sh",
                                         "-c",
                                         R"(cat "$0" | "$@")",
                                         folder.write("script", bytes),
                                         program_path().string(),
                                         "play",
                                         "--language",
                                         language_};
        command.insert(command.end(), flags.begin(), flags.end());
        return run(command, folder.path());
    }

    // The output of a run that must end well.
    std::string operator()(std::string_view lines, const std::vector<std::string>& flags = {}) const {
        const Finished done = finish(lines, flags);
        CHECK(done.status == 0);
        CHECK(done.err == "");
        return done.out;
    }

    std::string file(const std::string& name) const { return read_file(folder.path() / name); }

    Scratch folder;

private:
    std::string language_;
};

inline void check_in_order(std::string_view text, const std::vector<std::string>& parts) {
    for (const std::string& part : parts) {
        const std::size_t at = text.find(part);
        REQUIRE_MESSAGE(at != std::string_view::npos, part, " is not in: ", std::string(text));
        text.remove_prefix(at + part.size());
    }
}

}  // namespace boardwright::test
