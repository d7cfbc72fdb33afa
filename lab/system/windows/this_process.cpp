#include "lab/system/this_process.hpp"

#include <array>
#include <windows.h>

namespace boardwright {
namespace {

std::atomic<bool> interrupt_flag = false;

BOOL WINAPI note_ctrl_c(DWORD event) {
    if (event != CTRL_C_EVENT) return FALSE;
    interrupt_flag = true;
    return TRUE;
}

BOOL WINAPI note_any_event(DWORD event) {
    interrupt_flag = true;
    // When its window closes, the process is ended as this returns, or else after some seconds.
    if (event == CTRL_CLOSE_EVENT) ::Sleep(INFINITE);
    return TRUE;
}

}  // namespace

std::int64_t process_id() {
    return ::GetCurrentProcessId();
}

std::string user_locale() {
    std::array<char, LOCALE_NAME_MAX_LENGTH> name{};
    ::GetLocaleInfoA(::GetUserDefaultUILanguage(), LOCALE_SNAME, name.data(), name.size());
    return name.data();
}

std::atomic<bool>& flag_interruptions(Interruptions which) {
    ::SetConsoleCtrlHandler(which == Interruptions::All ? note_any_event : note_ctrl_c, TRUE);
    return interrupt_flag;
}

// Windows ends no process for a write that fails.
bool survive_closed_pipes(bool /*survive*/) {
    return true;
}

void survive_file_size_limit() {}

}  // namespace boardwright
