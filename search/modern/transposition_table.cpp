#include "search/modern/transposition_table.hpp"

#include <cstring>
#include <limits>
#include <stdexcept>
#include <string>

#include "core/game.hpp"
#include "core/support/huge_pages.hpp"

namespace boardwright::modern {

// The spare part of the block is room to align the buckets.
TranspositionTable::TranspositionTable(int megabytes)
    : bucket_count_((static_cast<std::size_t>(megabytes) << 20) / sizeof(Bucket)),
      memory_(std::calloc(bucket_count_ * sizeof(Bucket) + huge_page_size, 1)) {
    if (!memory_) throw std::runtime_error("no memory for a hash table of " + std::to_string(megabytes) + " MB");
    void* start = memory_.get();
    std::size_t room = huge_page_size + sizeof(Bucket);
    buckets_ = static_cast<Bucket*>(std::align(huge_page_size, sizeof(Bucket), start, room));
    prefer_huge_pages(buckets_, bucket_count_ * sizeof(Bucket));
    // The first few nodes would touch every huge page, and clearing them can take all the time for a move.
    for (std::size_t bucket = 0; bucket < bucket_count_; bucket += huge_page_size / sizeof(Bucket))
        std::atomic_ref(buckets_[bucket][0][0]).store(0, std::memory_order_relaxed);
}

void TranspositionTable::wipe() {
    std::memset(static_cast<void*>(buckets_), 0, bucket_count_ * sizeof(Bucket));
    generation_ = 0;
    first_of_game_ = 1;
}

void TranspositionTable::start_game() {
    // Running out of generations in mid-game would make the game depend on those before it.
    if (generation_ > std::numeric_limits<std::uint16_t>::max() - 2 * Game::max_plies) wipe();
    first_of_game_ = generation_ + 1;
}

void TranspositionTable::start_search() {
    if (generation_ == std::numeric_limits<std::uint16_t>::max() - 1) wipe();
    ++generation_;
}

}  // namespace boardwright::modern
