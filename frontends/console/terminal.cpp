#include "frontends/console/terminal.hpp"

#include <array>
#include <cerrno>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <histedit.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <system_error>
#include <unistd.h>

#include <fmt/core.h>

#include "core/text/error.hpp"
#include "core/text/strings.hpp"

namespace boardwright::console {
namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

std::string utf8_of(int code) {
    const auto tail = [&](int shift) { return static_cast<char>(0x80 | (code >> shift & 0x3F)); };
    if (code < 0x80) return {static_cast<char>(code)};
    if (code < 0x800) return {static_cast<char>(0xC0 | code >> 6), tail(0)};
    return {static_cast<char>(0xE0 | code >> 12), tail(6), tail(0)};
}

// Bytes that are not UTF-8 are taken as Latin-1, and byte-order marks are dropped.
std::string cleaned(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        const std::size_t length = utf8_length(bytes);
        if (length == 0) text += utf8_of(static_cast<unsigned char>(bytes[0]));
        if (!bytes.starts_with("\xEF\xBB\xBF")) text += bytes.substr(0, length);
        bytes.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return text;
}

class StandardOutput : public Terminal {
public:
    void write(std::string_view text) final {
        if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
            throw std::system_error(errno, std::generic_category(), "cannot write the output");
        }
    }

    bool has_colour() const final { return is_screen() && environment("NO_COLOR").empty(); }

    int height() const final {
        winsize size{};
        return is_screen() && ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_row : 0;
    }

    static bool is_screen() {
        return ::isatty(STDOUT_FILENO) != 0 && !environment("TERM").empty() && environment("TERM") != "dumb";
    }
};

// Takes each line as soon as it has come, so that a program can hold a dialogue through pipes.
class PlainTerminal final : public StandardOutput {
public:
    explicit PlainTerminal(const std::atomic<bool>& interrupted) : interrupted_(interrupted) {}

    bool is_interactive() const override { return ::isatty(STDIN_FILENO) != 0; }

    std::optional<std::string> read_line(const std::string& prompt) override {
        write(prompt);
        const std::optional<std::string> line = next_line();
        // Nothing else shows what came through a pipe.
        if (!is_interactive() || !line || interrupted_) write_line(printable(line.value_or("")));
        return line;
    }

private:
    enum class Encoding { Unknown, Bytes, Utf16Little, Utf16Big };

    std::optional<std::string> next_line() {
        constexpr int dos_end_of_file = 0x1A;
        ++line_number_;
        std::string line;
        int unit = next_unit();
        if (after_return_ && unit == '\n') unit = next_unit();
        for (; unit != EOF && unit != '\n' && unit != '\r'; unit = next_unit()) {
            if (unit == 0) refuse("is not text");
            if (line.size() >= max_line_bytes) refuse(fmt::format("has a line of over {} bytes", max_line_bytes));
            if (unit == dos_end_of_file) continue;
            line += encoding_ == Encoding::Bytes ? std::string(1, static_cast<char>(unit)) : utf8_of(unit);
        }
        after_return_ = unit == '\r';
        if (unit == EOF && interrupted_) return is_interactive() ? std::optional<std::string>("") : std::nullopt;
        return unit == EOF && line.empty() ? std::nullopt : std::optional(cleaned(line));
    }

    int next_unit() {
        const int first = next_byte();
        if (first == EOF) return EOF;
        if (encoding_ == Encoding::Unknown) {
            encoding_ = first == 0xFF ? Encoding::Utf16Little : first == 0xFE ? Encoding::Utf16Big : Encoding::Bytes;
        }
        if (encoding_ == Encoding::Bytes) return first;
        const int second = next_byte();
        if (second == EOF) return EOF;
        return encoding_ == Encoding::Utf16Little ? second << 8 | first : first << 8 | second;
    }

    int next_byte() {
        if (taken_ == filled_) {
            constexpr int patience_ms = 100;
            pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
            while (!interrupted_ && ::poll(&input, 1, patience_ms) <= 0) {
            }
            const ssize_t count = interrupted_ ? 0 : ::read(STDIN_FILENO, buffer_.data(), buffer_.size());
            if (count < 0) refuse("cannot be read: " + std::generic_category().message(errno));
            if (count == 0) return EOF;
            filled_ = count;
            taken_ = 0;
        }
        return buffer_[taken_++];
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        throw InputError(Problem{.file = "standard input", .line = line_number_, .message = cause});
    }

    const std::atomic<bool>& interrupted_;
    std::array<unsigned char, 4096> buffer_{};
    std::size_t filled_ = 0;
    std::size_t taken_ = 0;
    Encoding encoding_ = Encoding::Unknown;
    bool after_return_ = false;
    int line_number_ = 0;
};

class EditingTerminal final : public StandardOutput {
public:
    explicit EditingTerminal(std::atomic<bool>& interrupted) : interrupted_(interrupted) {
        constexpr int lines_remembered = 500;
        // The console speaks UTF-8 whatever the locale, and libedit would drop an æ in the C locale.
        if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) std::setlocale(LC_CTYPE, "");
        editor_.reset(el_init("boardwright", stdin, stdout, stderr));
        if (!editor_ || !history_) throw std::runtime_error("cannot start the line editor");
        HistEvent event{};
        history(history_.get(), &event, H_SETSIZE, lines_remembered);
        history(history_.get(), &event, H_SETUNIQUE, 1);
        el_set(editor_.get(), EL_EDITOR, "emacs");
        el_set(editor_.get(), EL_SIGNAL, 1);
        el_set(editor_.get(), EL_HIST, history, history_.get());
        el_set(editor_.get(), EL_CLIENTDATA, this);
        el_set(editor_.get(), EL_PROMPT, prompt_of);
        el_set(editor_.get(), EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
        el_set(editor_.get(), EL_BIND, "^W", "ed-delete-prev-word", nullptr);
        // At the prompt Ctrl-C is a key. As a signal, one that came between two reads would go unnoticed.
        el_set(editor_.get(), EL_SETTY, "-d", "-intr", nullptr);
        el_set(editor_.get(), EL_ADDFN, "drop-line", "Drop the line", drop_line);
        el_set(editor_.get(), EL_BIND, "^C", "drop-line", nullptr);
        el_source(editor_.get(), nullptr);
    }

    bool is_interactive() const override { return true; }

    std::optional<std::string> read_line(const std::string& prompt) override {
        prompt_ = prompt;
        // The keys are taken raw before the prompt shows, so that none typed at the sight of it is lost.
        el_set(editor_.get(), EL_PREP_TERM, 1);
        int count = 0;
        const char* typed = el_gets(editor_.get(), &count);
        el_set(editor_.get(), EL_PREP_TERM, 0);
        if (typed == nullptr) {
            write("\n");
            return interrupted_ ? std::optional<std::string>("") : std::nullopt;
        }
        std::string line(trim(typed));
        HistEvent event{};
        if (!line.empty()) history(history_.get(), &event, H_ENTER, line.c_str());
        return line;
    }

private:
    static EditingTerminal& owner_of(EditLine* editor) {
        void* owner = nullptr;
        el_get(editor, EL_CLIENTDATA, &owner);
        return *static_cast<EditingTerminal*>(owner);
    }

    static char* prompt_of(EditLine* editor) { return owner_of(editor).prompt_.data(); }

    static unsigned char drop_line(EditLine* editor, int /*key*/) {
        owner_of(editor).interrupted_ = true;
        return CC_EOF;
    }

    std::atomic<bool>& interrupted_;
    std::string prompt_;
    std::unique_ptr<::History, void (*)(::History*)> history_{history_init(), history_end};
    std::unique_ptr<EditLine, void (*)(EditLine*)> editor_{nullptr, el_end};
};

}  // namespace

std::unique_ptr<Terminal> open_terminal(std::atomic<bool>& interrupted) {
    if (::isatty(STDIN_FILENO) != 0 && StandardOutput::is_screen())
        return std::make_unique<EditingTerminal>(interrupted);
    return std::make_unique<PlainTerminal>(interrupted);
}

}  // namespace boardwright::console
