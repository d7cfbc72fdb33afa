#pragma once

#include <system_error>
#include <utility>
#include <windows.h>

namespace boardwright {

// In the words of errno where it has them, so that messages are those of the other systems.
inline std::error_code windows_error(DWORD code = ::GetLastError()) {
    const std::error_code own(static_cast<int>(code), std::system_category());
    const std::error_condition common = own.default_error_condition();
    return common.category() == std::generic_category() ? std::error_code(common.value(), common.category()) : own;
}

class Handle {
public:
    // Takes what a call gave, and throws std::system_error if that is a failure.
    Handle(HANDLE handle, const char* failure) : handle_(handle) {
        if (handle == nullptr || handle == INVALID_HANDLE_VALUE) throw std::system_error(windows_error(), failure);
    }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() { ::CloseHandle(handle_); }

    HANDLE get() const { return handle_; }

private:
    HANDLE handle_;
};

}  // namespace boardwright
