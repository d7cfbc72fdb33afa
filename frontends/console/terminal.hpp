#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace boardwright::console {

// Where the console's lines come from and go to.
class Terminal {
public:
    static constexpr std::size_t max_line_bytes = 32'768;

    virtual ~Terminal() = default;

    // A line of UTF-8 without its ending, or nothing at the end of the input.
    virtual std::optional<std::string> read_line(const std::string& prompt) = 0;
    virtual void write(std::string_view text) = 0;

    // A person is typing, and can be asked a question.
    virtual bool is_interactive() const { return false; }
    // The output takes colours.
    virtual bool has_colour() const { return false; }
    // How many lines can be written over; 0 if the cursor cannot be moved.
    virtual int height() const { return 0; }

    void write_line(std::string_view text) { write(std::string(text) + '\n'); }
};

// Standard input and output: with line editing if both are a terminal, and otherwise plain. Ctrl-C sets
// `interrupted`. At a terminal's prompt it gives an empty line, and while a pipe is awaited it ends the input.
std::unique_ptr<Terminal> open_terminal(std::atomic<bool>& interrupted);

}  // namespace boardwright::console
