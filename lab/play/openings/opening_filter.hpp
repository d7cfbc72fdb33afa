#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "search/player.hpp"

namespace boardwright {

// Measures, by searches of bounded size, how far an opening's score lies from that of its setup.
class OpeningFilter {
public:
    // The score of a forced win, in pawns.
    static constexpr double won = 1000;

    struct Drift {
        double pawns = 0;
        // What finding it cost.
        std::uint64_t nodes = 0;
    };

    OpeningFilter(int depth, const std::atomic<bool>* stop);

    std::uint64_t most_nodes() const { return most_nodes_; }
    // None at all from a setup so wild that the search cannot see a reply there, for its scores would be noise.
    // Past `enough` it may give less than the whole.
    Drift drift(const Game& opening, double enough);
    // Frees its player's memory, until it is needed again.
    void rest() { judge_.reset(); }

private:
    // At a depth of 1, and at the filter's.
    struct Scores {
        double glance;
        double search;
    };

    Analysis search(const Game& game, int depth);

    int depth_;
    std::uint64_t most_nodes_;
    const std::atomic<bool>* stop_;
    std::unique_ptr<Player> judge_;
    std::unordered_map<std::string, std::optional<Scores>> setup_scores_;
};

}  // namespace boardwright
