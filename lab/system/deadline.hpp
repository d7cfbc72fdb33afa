#pragma once

#include <algorithm>
#include <chrono>

namespace boardwright {

// As the system's calls take it: rounded up, and neither negative nor too large for them.
inline int milliseconds_until(std::chrono::steady_clock::time_point deadline) {
    using namespace std::chrono_literals;
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    return static_cast<int>(std::clamp<std::chrono::milliseconds>(left, 0ms, 1h).count());
}

}  // namespace boardwright
