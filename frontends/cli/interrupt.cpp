#include "frontends/cli/interrupt.hpp"

#include <csignal>

namespace boardwright::cli {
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

const std::atomic<bool>& catch_interrupts() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) catch_signal(signal);
    return interrupt_flag;
}

std::atomic<bool>& catch_ctrl_c() {
    catch_signal(SIGINT);
    return interrupt_flag;
}

}  // namespace boardwright::cli
