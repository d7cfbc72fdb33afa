// The console in a real pseudo-terminal.
#include <array>
#include <csignal>
#include <cstdlib>
#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

#include "script.hpp"

namespace boardwright::test {
namespace {

class ConsoleOnPty {
public:
    ConsoleOnPty(const std::string& language, const std::string& no_colour) {
        const std::string program = program_path().string();
        const std::string home = "HOME=" + folder.path().string();
        const std::string colour = "NO_COLOR=" + no_colour;
        const char* leak_options = std::getenv("LSAN_OPTIONS");
        const std::string leaks = std::string("LSAN_OPTIONS=") + (leak_options != nullptr ? leak_options : "");
        const std::array<const char*, 6> environment{"TERM=xterm",   "LANG=C",      home.c_str(),
                                                     colour.c_str(), leaks.c_str(), nullptr};
        winsize size{.ws_row = 24, .ws_col = 80};
        child_ = ::forkpty(&pty_, nullptr, nullptr, &size);
        if (child_ == 0) {
            if (::chdir(folder.path().c_str()) == 0) {
                ::execle(program.c_str(), program.c_str(), "play", "--language", language.c_str(), nullptr,
                         environment.data());
            }
            ::_exit(1);
        }
        REQUIRE(child_ > 0);
    }
    ConsoleOnPty(const ConsoleOnPty&) = delete;
    ConsoleOnPty& operator=(const ConsoleOnPty&) = delete;

    ~ConsoleOnPty() {
        if (child_ > 0 && ::kill(child_, SIGKILL) == 0) ::waitpid(child_, nullptr, 0);
        ::close(pty_);
    }

    void type(std::string_view keys) const { REQUIRE(::write(pty_, keys.data(), keys.size()) == std::ssize(keys)); }

    // Gives all that was shown, up to the end of `text`.
    std::string await(const std::string& text) {
        while (!contains(unread_, text)) REQUIRE_MESSAGE(read_more(), text, " never came after: ", unread_);
        const std::size_t end = unread_.find(text) + text.size();
        std::string shown = unread_.substr(0, end);
        unread_.erase(0, end);
        return shown;
    }

    // Types at the next prompt.
    void answer(std::string_view keys) {
        await("> ");
        type(keys);
    }

    int exit_status() {
        while (read_more()) {
        }
        int status = 0;
        ::waitpid(std::exchange(child_, 0), &status, 0);
        return status;
    }

    Scratch folder;

private:
    bool read_more() {
        constexpr int patience_ms = 60'000;
        pollfd output{.fd = pty_, .events = POLLIN};
        REQUIRE_MESSAGE(::poll(&output, 1, patience_ms) > 0, "nothing came after: ", unread_);
        std::array<char, 4096> buffer{};
        const ssize_t count = ::read(pty_, buffer.data(), buffer.size());
        if (count > 0) unread_.append(buffer.data(), count);
        return count > 0;
    }

    int pty_ = -1;
    pid_t child_ = 0;
    std::string unread_;
};

}  // namespace

TEST_CASE("a terminal has line editing, history, colour and a blinking expert") {
    ConsoleOnPty console("da", "");
    console.await("\033[1;7m 1 \033[0m");
    // Left arrow, backspace and Ctrl-A mend "2X4" into "E2E4".
    console.answer("2X4\033[D\177E\001E\r");
    console.await("rcskak spiller 1... e5");
    console.answer("SÆT NIVEAU 3\r");
    console.await("\033[1;7m 3 \033[0m");
    console.answer("\033[A\1772\r");
    console.await("Niveau 2");
    console.answer("fa ex\r");
    console.await("\033[1;7;5m 2 \033[0m");
    console.answer("hjælp\r");
    CHECK(!contains(console.await("Enter for mere"), "Kommandoer"));
    console.answer("\r");
    console.await("Kommandoer (2/4)");
    console.answer("q\r");
    console.answer("slut\r");
    CHECK(console.exit_status() == 0);
}

TEST_CASE("Ctrl-C stops the thinking and the demo and loses nothing, and Ctrl-D ends") {
    ConsoleOnPty console("en", "1");
    CHECK(!contains(console.await("White to move"), "\033[1;"));
    console.answer("e4\r");
    console.answer("set level 8\r");
    console.answer("go 100\r");
    console.await("Depth 2");
    console.type("\003");
    console.await("Stopped at depth");
    console.await("rcskak plays 2. ");
    CHECK(!contains(console.await("Black to move"), "plays"));

    console.answer("demo 1000\r");
    console.await("Kieseritzky");
    console.type("\003");
    console.await("Back to your game.");
    console.answer("half a line");
    console.await("half a line");
    console.type("\003");
    console.answer("list\r");
    console.await("1. e4       e5");

    const std::string old = console.folder.write("CHESS.PGN", "precious");
    console.answer("save\r");
    console.await("(y/n) ");
    console.type("n\r");
    console.await("Not saved.");
    CHECK(read_file(old) == "precious");
    console.answer("\004");
    CHECK(console.exit_status() == 0);
}

}  // namespace boardwright::test
