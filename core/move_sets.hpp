#pragma once

#include <boost/container/small_vector.hpp>

#include "core/board/geometry.hpp"
#include "core/move.hpp"

namespace boardwright {

// Moves that differ only in their cells: one man going to several, or several men taking the same stride.
template <class G>
struct MoveSet {
    using Set = typename G::Set;

    Set targets;
    // The move, with 0 for `to`, and for `from` too if there is a stride.
    PackedMove pattern;
    // If not 0, each move comes from its target minus this.
    int stride;

    MoveType type() const { return pattern.type(); }
    Kind kind() const { return pattern.kind(); }
    PackedMove to(Cell target) const { return pattern.completed(stride != 0 ? target - stride : 0, target); }

    // The targets of those moves that start on one of `origins`. Drops and passes count as from cell 0.
    Set leaving(Set origins) const {
        if (stride != 0) return targets & origins.shifted(stride);
        return origins.has(pattern.from()) ? targets : Set{};
    }

    void keep_if(auto&& keeps) {
        for (const Cell target : targets) {
            if (!keeps(to(target))) targets -= Set::of(target);
        }
    }
};

// A position's moves as destination sets, some of which may be empty. A list that is reused does not allocate.
template <class G>
class MoveSets {
public:
    using Set = typename G::Set;

    // Whether the side to move is in check, as generation found it.
    bool in_check = false;

    void add(PackedMove pattern, Set targets, int stride = 0) {
        *make_room(1) = {targets, pattern, stride};
        ++size_;
    }
    void clear() { size_ = 0; }

    // For writing many sets without a bounds check each: write from the pointer given, then call end_at.
    MoveSet<G>* make_room(int most) {
        if (size_ + most > static_cast<int>(sets_.size())) [[unlikely]]
            grow(size_ + most);
        return end();
    }
    void end_at(const MoveSet<G>* last) { size_ = static_cast<int>(last - begin()); }

    int size() const { return size_; }
    MoveSet<G>& operator[](int index) { return sets_[index]; }
    MoveSet<G>* begin() { return sets_.data(); }
    MoveSet<G>* end() { return begin() + size_; }
    const MoveSet<G>* begin() const { return sets_.data(); }
    const MoveSet<G>* end() const { return begin() + size_; }

    int count_moves() const {
        int count = 0;
        for (const MoveSet<G>& set : *this) count += set.targets.count();
        return count;
    }

    bool has_moves() const {
        for (const MoveSet<G>& set : *this) {
            if (set.targets.any()) return true;
        }
        return false;
    }

    bool contains(PackedMove move) const {
        if (!move) return false;
        for (const MoveSet<G>& set : *this) {
            if (set.targets.has(move.to()) && set.to(move.to()) == move) return true;
        }
        return false;
    }

    void for_each_move(auto&& visit) const {
        for (const MoveSet<G>& set : *this) {
            for (const Cell target : set.targets) visit(set.to(target));
        }
    }

private:
    static constexpr int usual_most = 96;

    [[gnu::noinline]] void grow(int size) { sets_.resize(2 * size, boost::container::default_init); }

    int size_ = 0;
    boost::container::small_vector<MoveSet<G>, usual_most> sets_ =
        boost::container::small_vector<MoveSet<G>, usual_most>(usual_most, boost::container::default_init);
};

}  // namespace boardwright
