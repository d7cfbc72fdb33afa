#include "frontends/library/actions.hpp"

#include <algorithm>

#include "core/notation/moves.hpp"

namespace boardwright::api {

ActionSpace::ActionSpace(const Variant& variant)
    : width_(variant.shape.width), squares_(variant.shape.width * variant.shape.height) {
    bool has_jumps = false;
    for (int kind = 0; kind < variant.kind_count(); ++kind) {
        const Piece& piece = variant.pieces[kind];
        KindSet changes = piece.promotions[Side::White] | piece.promotions[Side::Black];
        for (int other = 0; other < variant.kind_count(); ++other) {
            if (is_demotion(variant, {.kind = static_cast<Kind>(kind), .becomes = static_cast<Kind>(other)}))
                changes.set(other);
        }
        changes_.push_back(changes);
        first_way_layer_ = std::max(first_way_layer_, 1 + static_cast<int>(changes.count()));
        has_jumps = has_jumps || !piece.jumps.empty();
    }
    // Round a cylinder, several jumps can join the same squares.
    constexpr int most_ways = 4;
    first_drop_ = (first_way_layer_ + (has_jumps && variant.shape.wraps ? most_ways : 0)) * squares_ * squares_;
    first_removal_ = first_drop_ + variant.kind_count() * squares_;
    first_bare_ = first_removal_ + squares_;
}

int ActionSpace::number_of(const Step& step) const {
    switch (step.type) {
        case MoveType::Drop:
        case MoveType::Gate:
            return first_drop_ + step.becomes * squares_ + index_of(step.to);
        case MoveType::Removal:
            return first_removal_ + index_of(step.to);
        case MoveType::Pass:
            return first_bare_;
        case MoveType::Stop:
            return first_bare_ + 1;
        case MoveType::Swap:
            return first_bare_ + 2;
        default:
            return (layer_of(step) * squares_ + index_of(step.from)) * squares_ + index_of(step.to);
    }
}

int ActionSpace::layer_of(const Step& step) const {
    if (step.packed.way() != 0) return first_way_layer_ + step.packed.way() - 1;
    const KindSet& changes = changes_[step.kind];
    if (step.becomes == step.kind || !changes[step.becomes]) return 0;
    // Its place among them, from 1.
    return static_cast<int>((changes << (max_kinds - 1 - step.becomes)).count());
}

}  // namespace boardwright::api
