#include "lab/system/this_process.hpp"

#include <csignal>
#include <cstdlib>
#include <unistd.h>

namespace boardwright {
namespace {

std::atomic<bool> interrupt_flag = false;

void note_interrupt(int /*signal*/) {
    interrupt_flag = true;
}

void catch_signal(int signal) {
    struct sigaction action{};
    // Under nohup, a hang-up must stay ignored.
    if (signal == SIGHUP && ::sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN) return;
    action.sa_handler = note_interrupt;
    // The handler stays: job runners often deliver one interrupt twice, to the process and to its group.
    action.sa_flags = SA_RESTART;
    ::sigaction(signal, &action, nullptr);
}

}  // namespace

std::int64_t process_id() {
    return ::getpid();
}

std::string user_locale() {
    for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
        const char* value = std::getenv(variable);
        if (value != nullptr && *value != '\0') return value;
    }
    return "";
}

std::atomic<bool>& flag_interruptions(Interruptions which) {
    catch_signal(SIGINT);
    if (which == Interruptions::All) {
        catch_signal(SIGTERM);
        catch_signal(SIGHUP);
    }
    return interrupt_flag;
}

bool survive_closed_pipes(bool survive) {
    return std::signal(SIGPIPE, survive ? SIG_IGN : SIG_DFL) == SIG_IGN;
}

void survive_file_size_limit() {
    std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace boardwright
