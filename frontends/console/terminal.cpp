#include "frontends/console/terminal.hpp"

#include <utility>

#include "core/support/line_reader.hpp"
#include "core/support/strings.hpp"
#include "frontends/console/editing_terminal.hpp"
#include "frontends/console/standard_output.hpp"
#include "lab/system/standard_input.hpp"
#include "lab/system/streams.hpp"

namespace boardwright::console {
namespace {

// Takes each line as soon as it has come, so that a program can hold a dialogue through pipes.
class PlainTerminal final : public StandardOutput {
public:
    explicit PlainTerminal(const std::atomic<bool>& interrupted) : interrupted_(interrupted) {}

    bool is_interactive() const override { return is_terminal(Stream::Input); }

    std::optional<std::string> read_line(const std::string& prompt) override {
        write(prompt);
        const std::optional<std::string> line = next_line();
        // Nothing else shows what came through a pipe.
        if (!is_interactive() || !line || interrupted_) write_line(printable(line.value_or("")));
        return line;
    }

private:
    std::optional<std::string> next_line() {
        std::string line;
        const bool has_line = lines_.next(line);
        if (std::exchange(was_cut_short_, false))
            return is_interactive() ? std::optional<std::string>("") : std::nullopt;
        return has_line ? std::optional(line) : std::nullopt;
    }

    std::ptrdiff_t await_input(std::span<char> room) {
        constexpr std::chrono::milliseconds patience{100};
        while (!interrupted_) {
            if (const auto count = input_.read(room, patience)) return *count;
        }
        was_cut_short_ = true;
        return 0;
    }

    const std::atomic<bool>& interrupted_;
    StandardInput input_;
    bool was_cut_short_ = false;
    LineReader lines_{"standard input", [this](std::span<char> room) { return await_input(room); }, max_line_bytes};
};

}  // namespace

std::unique_ptr<Terminal> open_terminal(std::atomic<bool>& interrupted) {
    if (is_terminal(Stream::Input) && is_screen(Stream::Output)) {
        if (std::unique_ptr<Terminal> editing = open_editing_terminal(interrupted)) return editing;
    }
    return std::make_unique<PlainTerminal>(interrupted);
}

}  // namespace boardwright::console
