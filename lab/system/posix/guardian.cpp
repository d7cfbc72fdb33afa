#include "lab/system/posix/guardian.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <system_error>
#include <unistd.h>

#include "lab/system/posix/linux_extras.hpp"

namespace boardwright {
namespace {

// The guardian is a shell, because a mere fork of ours would pin a copy of our memory, and would die with us when
// we are killed by name. It gets the command as arguments, never as text to interpret, and the streams as 3 to 6.
// Where there is a /proc, a walk through it finds descendants that have left the process group.
constexpr const char* guardian_script = R"(
end() { kill -STOP "$1"; end_children "$1"; kill -KILL "$1"; }
end_children() {
    for list in /proc/"$1"/task/*/children; do
        children=; read -r children <"$list"
        for child in $children; do end "$child"; done
    done
}
finish() {
    if [ -e /proc/$$/task/$$/children ]; then end_children $$; wait; end_children $$; fi
    kill -KILL 0
}
trap finish HUP INT PIPE TERM
"$@" <&3 >&4 2>&5 3<&- 4>&- 5>&- 6>&- &
program=$!
exec 3<&- 4>&- 5>&-
{ read -r _ <&6; kill -TERM $$; } &
wait "$program"
echo $? >&6
finish
)";

// Runs between fork and exec, so it may only make system calls.
[[noreturn]] void become_guardian(char* const* words, const char* folder, const GuardedStreams& streams) {
    ::setpgid(0, 0);
    sigset_t none;
    sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    for (const int signal : {SIGHUP, SIGINT, SIGPIPE, SIGTERM, SIGCHLD}) std::signal(signal, SIG_DFL);

    const int nothing = ::open("/dev/null", O_RDWR | O_CLOEXEC);
    std::array sources{nothing, nothing, nothing, streams.input, streams.output, streams.errors, streams.lifeline};
    constexpr int count = sources.size();
    for (int& source : sources) source = ::fcntl(source, F_DUPFD_CLOEXEC, count);
    for (int target = 0; target < count; ++target) ::dup2(sources[target], target);
    linux_extras::close_descriptors_from(count);
    // As its children, the guardian can find them.
    linux_extras::adopt_orphans();
    if (*folder == '\0' || ::chdir(folder) == 0) ::execv("/bin/sh", words);
    ::_exit(EXIT_FAILURE);
}

}  // namespace

pid_t start_guarded(const std::vector<std::string>& command, const std::filesystem::path& folder,
                    const GuardedStreams& streams) {
    std::vector<std::string> words{"sh", "-c", guardian_script, "engine-guardian"};
    words.insert(words.end(), command.begin(), command.end());
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);

    const pid_t guardian = ::fork();
    if (guardian < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
    if (guardian == 0) become_guardian(pointers.data(), folder.c_str(), streams);
    // Both sides do this, so that the group exists whichever runs first.
    ::setpgid(guardian, guardian);
    return guardian;
}

}  // namespace boardwright
