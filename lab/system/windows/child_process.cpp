#include "lab/system/child_process.hpp"

#include <array>
#include <cstdlib>
#include <windows.h>

#include "core/support/strings.hpp"
#include "lab/system/deadline.hpp"
#include "lab/system/windows/handle.hpp"
#include "lab/system/windows/pipe.hpp"

namespace boardwright {
namespace {

constexpr const char* no_process = "cannot start a process";

void require_start(BOOL result) {
    if (result == 0) throw std::system_error(windows_error(), no_process);
}

// A program gets one text, and splits it itself. Backslashes are special only before a quote.
std::string command_line_of(const std::vector<std::string>& command) {
    std::string line;
    for (const std::string& word : command) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char sign : word) {
            if (sign == '"') line.append(backslashes + 1, '\\');
            backslashes = sign == '\\' ? backslashes + 1 : 0;
            line += sign;
        }
        line.append(backslashes, '\\') += '"';
    }
    return line;
}

// Suspended, with these streams. It inherits no other handle, or it would hold open the pipes of another child.
PROCESS_INFORMATION create_process(const std::vector<std::string>& command, const std::filesystem::path& folder,
                                   std::array<HANDLE, 3> streams) {
    SIZE_T size = 0;
    ::InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<char> room(size);
    STARTUPINFOEXW start{.StartupInfo = {.cb = sizeof start,
                                         .dwFlags = STARTF_USESTDHANDLES,
                                         .hStdInput = streams[0],
                                         .hStdOutput = streams[1],
                                         .hStdError = streams[2]},
                         .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data())};
    require_start(::InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size));
    const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&::DeleteProcThreadAttributeList)> list(
        start.lpAttributeList, &::DeleteProcThreadAttributeList);
    require_start(::UpdateProcThreadAttribute(list.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams.data(),
                                              sizeof streams, nullptr, nullptr));

    const std::filesystem::path program = command.at(0);
    std::wstring line = std::filesystem::path(command_line_of(command)).native();
    // With a console of its own, it does not get our Ctrl-C.
    constexpr DWORD flags = CREATE_SUSPENDED | CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT;
    PROCESS_INFORMATION process{};
    require_start(::CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, flags, nullptr,
                                   folder.empty() ? nullptr : folder.c_str(), &start.StartupInfo, &process));
    return process;
}

}  // namespace

std::vector<std::filesystem::path> program_folders() {
    std::vector<std::filesystem::path> folders;
    const char* path = std::getenv("PATH");
    for (const std::string_view folder : split(path == nullptr ? "" : path, ';')) {
        if (!folder.empty()) folders.emplace_back(folder);
    }
    return folders;
}

// A batch file is no program, since a shell would interpret its arguments.
std::optional<std::filesystem::path> program_at(const std::filesystem::path& path) {
    std::filesystem::path program = path;
    if (!equal_ignoring_case(path.extension().string(), ".exe")) program += ".exe";
    std::error_code ignored;
    if (std::filesystem::is_regular_file(program, ignored)) return program;
    return std::nullopt;
}

struct ChildProcess::Parts {
    // It holds the program and all its descendants, and ends them when it is closed, as it is even if we are killed.
    Handle job{::CreateJobObjectW(nullptr, nullptr), no_process};
    Pipe input{Pipe::Direction::ToChild};
    Pipe output{Pipe::Direction::FromChild};
    Pipe errors{Pipe::Direction::FromChild};
    std::optional<Handle> process;
    bool has_ended = false;
};

ChildProcess::ChildProcess(const std::vector<std::string>& command, const std::filesystem::path& folder)
    : parts_(std::make_unique<Parts>()) {
    Parts& parts = *parts_;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    // A crash must not wait for someone to close a dialogue box.
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    require_start(
        ::SetInformationJobObject(parts.job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits));

    const PROCESS_INFORMATION started =
        create_process(command, folder, {parts.input.far_end(), parts.output.far_end(), parts.errors.far_end()});
    const Handle thread(started.hThread, no_process);
    parts.process.emplace(started.hProcess, no_process);
    if (::AssignProcessToJobObject(parts.job.get(), started.hProcess) == 0) {
        const std::error_code cause = windows_error();
        ::TerminateProcess(started.hProcess, EXIT_FAILURE);
        throw std::system_error(cause, no_process);
    }
    ::ResumeThread(thread.get());
    for (Pipe* pipe : {&parts.input, &parts.output, &parts.errors}) pipe->close_far_end();
}

ChildProcess::~ChildProcess() {
    constexpr DWORD patience_ms = 2000;
    ::TerminateJobObject(parts_->job.get(), EXIT_FAILURE);
    ::WaitForSingleObject(parts_->process->get(), patience_ms);
}

std::size_t ChildProcess::write(std::string_view bytes) {
    return parts_->input.write(bytes);
}

void ChildProcess::exchange(Time deadline, bool for_writing, std::string& output, std::string& errors) {
    Parts& parts = *parts_;
    std::vector<HANDLE> awaited;
    if (!parts.has_ended) awaited.push_back(parts.process->get());
    for (const Pipe* pipe : {&parts.output, &parts.errors}) {
        if (!pipe->is_broken()) awaited.push_back(pipe->event());
    }
    if (for_writing) awaited.push_back(parts.input.event());
    if (awaited.empty()) return;
    const DWORD first = ::WaitForMultipleObjects(awaited.size(), awaited.data(), FALSE, milliseconds_until(deadline));
    if (first == WAIT_OBJECT_0 && !std::exchange(parts.has_ended, true)) {
        // What it has started would keep its output open.
        ::TerminateJobObject(parts.job.get(), EXIT_FAILURE);
    }
    parts.output.take_in(output);
    parts.errors.take_in(errors);
}

bool ChildProcess::has_closed_output() const {
    return parts_->output.is_broken();
}

std::optional<ChildProcess::Ending> ChildProcess::await_ending(Time deadline) {
    HANDLE process = parts_->process->get();
    if (::WaitForSingleObject(process, milliseconds_until(deadline)) != WAIT_OBJECT_0) return std::nullopt;
    DWORD status = 0;
    ::GetExitCodeProcess(process, &status);
    return Ending{.code = status};
}

}  // namespace boardwright
