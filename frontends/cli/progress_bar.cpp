#include "frontends/cli/progress_bar.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>

#include "core/support/unicode.hpp"
#include "lab/system/streams.hpp"

namespace boardwright::cli {
namespace {

constexpr const char* wipe_line = "\r\x1b[K";

// A line that wraps could not be redrawn.
std::string cut_to_terminal(std::string line) {
    constexpr int usual_width = 80;
    const int width = screen_size(Stream::Errors).columns;
    line.resize(cut_to_width(line, (width > 0 ? width : usual_width) - 1).size());
    return line;
}

std::string duration_text(std::int64_t seconds) {
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

}  // namespace

ProgressBar::ProgressBar(std::int64_t total, std::int64_t done_before)
    : total_(std::max<std::int64_t>(total, 1)), done_before_(done_before), shown_(is_screen(Stream::Errors)) {
    update(done_before);
}

ProgressBar::ProgressBar() : shown_(is_screen(Stream::Errors)) {}

ProgressBar::~ProgressBar() {
    wipe();
}

void ProgressBar::wipe() const {
    if (shown_) std::fputs(wipe_line, stderr);
}

bool ProgressBar::is_due() {
    if (!shown_ || std::chrono::steady_clock::now() - drawn_ < std::chrono::milliseconds(100)) return false;
    drawn_ = std::chrono::steady_clock::now();
    return true;
}

void ProgressBar::say(const std::function<std::string()>& status) {
    if (!is_due()) return;
    const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(drawn_ - started_).count();
    std::fputs((wipe_line + cut_to_terminal(duration_text(seconds) + "  " + printable(status()))).c_str(), stderr);
}

void ProgressBar::update(std::int64_t done, const std::function<std::string()>& status) {
    constexpr int cells = 20;
    if (!is_due()) return;
    done = std::min(done, total_);
    std::string line = fmt::format("[{:<{}}] {}/{}", std::string(cells * done / total_, '#'), cells, done, total_);
    if (done > done_before_) {
        const double each = std::chrono::duration<double>(drawn_ - started_).count() / (done - done_before_);
        const auto left = static_cast<std::int64_t>(each * (total_ - done));
        line += fmt::format("  {} left", duration_text(left));
    }
    if (status) line += "  " + printable(status());
    std::fputs((wipe_line + cut_to_terminal(line)).c_str(), stderr);
}

}  // namespace boardwright::cli
