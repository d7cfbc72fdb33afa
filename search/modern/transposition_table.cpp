#include "search/modern/transposition_table.hpp"

#include <cstring>
#include <limits>
#include <stdexcept>
#include <string>
#include <sys/mman.h>

#include "core/game.hpp"

namespace boardwright::modern {

// Mapped memory starts as zeros, and costs nothing until a search touches it.
TranspositionTable::TranspositionTable(int megabytes)
    : bucket_count_((static_cast<std::size_t>(megabytes) << 20) / sizeof(Bucket)),
      buckets_(nullptr, Unmap{bucket_count_ * sizeof(Bucket)}) {
    const std::size_t bytes = buckets_.get_deleter().bytes;
    void* memory = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        throw std::runtime_error("no memory for a hash table of " + std::to_string(megabytes) + " MB");
#ifdef MADV_HUGEPAGE
    ::madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    buckets_.reset(static_cast<Bucket*>(memory));
}

void TranspositionTable::Unmap::operator()(Bucket* buckets) const {
    ::munmap(buckets, bytes);
}

void TranspositionTable::wipe() {
    std::memset(static_cast<void*>(buckets_.get()), 0, bucket_count_ * sizeof(Bucket));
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
