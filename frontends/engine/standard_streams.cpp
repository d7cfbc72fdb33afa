#include "frontends/engine/standard_streams.hpp"

#include <array>
#include <cstdio>

#include "lab/system/standard_input.hpp"

namespace boardwright::engine {
namespace {

// Cuts bytes into lines for a session.
class LineFeeder {
public:
    explicit LineFeeder(Session& session) : session_(session) {}

    void feed(std::string_view bytes) {
        for (const char byte : bytes) {
            if (byte == '\n' || byte == '\r') {
                if (line_.size() <= longest_line) session_.receive(line_);
                line_.clear();
            } else if (line_.size() <= longest_line) {
                line_ += byte;
                if (line_.size() > longest_line) session_.complain(line_, "a line may have at most 1 MiB");
            }
        }
    }

private:
    static constexpr std::size_t longest_line = 1 << 20;

    Session& session_;
    std::string line_;
};

// A script's short searches may end, but a client that has gone leaves no process behind.
void wind_up(Session& session, StandardInput& input) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    while (session.is_busy() && !session.has_quit()) {
        const auto left = std::chrono::ceil<Milliseconds>(end - std::chrono::steady_clock::now());
        if (left.count() <= 0) break;
        input.sleep(left);
        session.attend();
    }
    session.receive("quit");
}

}  // namespace

void converse(std::unique_ptr<Session> (*start)(SessionSettings), SessionSettings settings) {
    StandardInput input;
    settings.wake = [&] { input.wake(); };
    settings.write = [](std::string_view line) {
        std::fwrite(line.data(), 1, line.size(), stdout);
        std::fputc('\n', stdout);
        std::fflush(stdout);
    };
    const std::unique_ptr<Session> session = start(std::move(settings));
    LineFeeder feeder(*session);
    std::array<char, 1 << 16> buffer{};
    while (!session->has_quit() && std::ferror(stdout) == 0) {
        const std::optional<std::ptrdiff_t> count = input.read(buffer, std::chrono::hours(1));
        const bool has_ended = count && *count <= 0;
        if (count) feeder.feed(has_ended ? "\n" : std::string_view(buffer.data(), *count));
        session->attend();
        if (has_ended) wind_up(*session, input);
    }
}

}  // namespace boardwright::engine
