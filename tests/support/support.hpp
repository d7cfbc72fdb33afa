#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include <doctest/doctest.h>

namespace boardwright::test {

// A sanitizer reserves more address space than any cap on memory allows.
#ifdef BOARDWRIGHT_SANITIZED
constexpr bool is_sanitized = true;
#else
constexpr bool is_sanitized = false;
#endif

std::filesystem::path program_path();
// A path in the checkout, such as "tests/data/cases.json".
std::filesystem::path source_path(std::string_view relative);
// One of the outside sample files, if they are there; otherwise the test is reported as skipped.
std::optional<std::filesystem::path> sample_path(std::string_view name);

std::string read_file(const std::filesystem::path& path);

// A folder that is removed with the object.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const std::filesystem::path& path() const { return path_; }
    // Gives the file's path.
    std::string write(std::string_view name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

struct Finished {
    // The exit status, or 128 plus the signal.
    int status = 0;
    std::string out;
    std::string err;
};

// Runs a program found on PATH, without a shell.
Finished run(const std::vector<std::string>& command, const std::filesystem::path& folder = {});
Finished run_boardwright(std::vector<std::string> arguments, const std::filesystem::path& folder = {});

// The text of the InputError that `action` throws; empty if it throws none.
std::string refusal(const std::function<void()>& action);

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

}  // namespace boardwright::test

// The text is taken first: a check that fails while another is being reported would hang.
#define CHECK_CONTAINS(text, part)                                                     \
    [](std::string_view whole, std::string_view wanted) {                              \
        CHECK_MESSAGE(boardwright::test::contains(whole, wanted), std::string(wanted), \
                      " is not in: ", std::string(whole));                             \
    }((text), (part))
