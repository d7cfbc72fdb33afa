#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "core/board/words.hpp"
#include "core/move.hpp"
#include "search/modern/score.hpp"

namespace boardwright::modern {

enum class Bound : std::uint8_t { None, Upper, Lower, Exact };

// What an earlier search found out about a position.
struct TTEntry {
    PackedMove move{};
    std::int16_t score = 0;
    std::int8_t depth = -1;
    Bound bound = Bound::None;
    std::int16_t static_eval = no_value;
    // It lies on a principal variation, or once did.
    bool was_pv = false;

    // Whether the true score is known to lie on the same side of `threshold` as `score` does.
    bool cuts_off(int threshold) const {
        return bound == Bound::Exact || bound == (score >= threshold ? Bound::Lower : Bound::Upper);
    }
};

// Shared by all threads without locks. An entry that two threads wrote at once no longer matches its key.
class TranspositionTable {
public:
    explicit TranspositionTable(int megabytes);

    // Forgets everything, at no cost: entries of earlier generations count as empty.
    void start_game();
    void start_search();

    void prefetch(std::uint64_t key) const { __builtin_prefetch(&bucket_of(key)); }

    // A default TTEntry if there is none.
    [[gnu::always_inline]] TTEntry probe(std::uint64_t key) const {
        for (Slot& slot : bucket_of(key)) {
            const Entry entry = read(slot);
            if (entry.belongs_to(key) && is_current(entry)) return entry.tt_entry();
        }
        return {};
    }

    void store(std::uint64_t key, TTEntry tt_entry) {
        Slot* victim = nullptr;
        int least_worth = infinite;
        for (Slot& slot : bucket_of(key)) {
            const Entry entry = read(slot);
            const int age = generation_ - entry.label.generation;
            if (entry.belongs_to(key) && is_current(entry)) {
                if (tt_entry.bound != Bound::Exact && age == 0 && tt_entry.depth + 3 < entry.result.depth) return;
                if (!tt_entry.move) tt_entry.move = entry.result.move;
                victim = &slot;
                break;
            }
            const int worth = is_current(entry) ? entry.result.depth - 4 * std::min(age, 64) : -infinite;
            if (worth < least_worth) {
                least_worth = worth;
                victim = &slot;
            }
        }
        const auto flags = static_cast<std::uint8_t>(2 * static_cast<int>(tt_entry.bound) + (tt_entry.was_pv ? 1 : 0));
        const Result result{tt_entry.move, tt_entry.score, tt_entry.depth, flags};
        const Label label{Entry::signature(key, result), tt_entry.static_eval, generation_};
        std::atomic_ref((*victim)[0]).store(std::bit_cast<std::uint64_t>(label), std::memory_order_relaxed);
        std::atomic_ref((*victim)[1]).store(std::bit_cast<std::uint64_t>(result), std::memory_order_relaxed);
    }

private:
    struct Label {
        std::uint32_t signature;
        std::int16_t static_eval;
        std::uint16_t generation;
    };

    struct Result {
        PackedMove move;
        std::int16_t score;
        std::int8_t depth;
        // The bound, above a bit for was_pv.
        std::uint8_t flags;
    };

    struct Entry {
        Label label;
        Result result;

        static std::uint32_t signature(std::uint64_t key, Result result) {
            const auto bits = std::bit_cast<std::uint64_t>(result);
            return static_cast<std::uint32_t>(key ^ bits ^ (bits >> 32));
        }
        bool belongs_to(std::uint64_t key) const { return label.signature == signature(key, result); }
        TTEntry tt_entry() const {
            const auto bound = static_cast<Bound>(result.flags / 2);
            return {result.move, result.score, result.depth, bound, label.static_eval, result.flags % 2 != 0};
        }
    };

    using Slot = std::array<std::uint64_t, 2>;
    // One cache line.
    using Bucket = std::array<Slot, 4>;

    struct Free {
        void operator()(void* memory) const { std::free(memory); }
    };

    static Entry read(Slot& slot) {
        return {std::bit_cast<Label>(std::atomic_ref(slot[0]).load(std::memory_order_relaxed)),
                std::bit_cast<Result>(std::atomic_ref(slot[1]).load(std::memory_order_relaxed))};
    }
    bool is_current(const Entry& entry) const { return entry.label.generation >= first_of_game_; }
    Bucket& bucket_of(std::uint64_t key) const {
        return buckets_[words::high_half(static_cast<words::Uint128>(key) * bucket_count_)];
    }
    void wipe();

    std::size_t bucket_count_;
    std::unique_ptr<void, Free> memory_;
    Bucket* buckets_;
    std::uint16_t generation_ = 0;
    std::uint16_t first_of_game_ = 1;
};

}  // namespace boardwright::modern
