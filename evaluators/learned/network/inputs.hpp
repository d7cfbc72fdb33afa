#pragma once

#include <array>
#include <span>

#include "evaluators/learned/network/architecture.hpp"

namespace boardwright::learned {

// Numbers of features. It has room for all, so adding one checks nothing.
class FeatureList {
public:
    explicit FeatureList(const Architecture& architecture) : room_(architecture.features()) {}

    void add(int feature) { room_[size_++] = static_cast<std::uint16_t>(feature); }
    void clear() { size_ = 0; }
    std::span<const std::uint16_t> all() const { return {room_.data(), size_}; }

private:
    std::vector<std::uint16_t> room_;
    std::size_t size_ = 0;
};

// Where a king stands. A view is mirrored so that its own king is on the left.
enum class Wing : std::uint8_t { Neither, Left, Right };

// All that a network sees of a position, free of any geometry.
struct Inputs {
    static constexpr int full_phase = 256;

    explicit Inputs(const Architecture& architecture) : added(architecture), removed(architecture) {}

    // Since the position that was read before.
    FeatureList added;
    FeatureList removed;
    std::array<std::int16_t, 2 * max_counts> counts{};
    BySide<Wing> wings{};
    Side turn = Side::White;
    // From 0, the latest.
    int phase = 0;
};

}  // namespace boardwright::learned
