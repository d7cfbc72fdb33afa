#include "evaluators/learned/compatibility.hpp"

#include <fmt/format.h>

#include "core/support/error.hpp"
#include "core/support/strings.hpp"
#include "evaluators/learned/network/lineage.hpp"

namespace boardwright::learned {
namespace {

[[noreturn]] void refuse_for(const Weights& weights, const Variant& variant) {
    throw InputError(
        Problem{.file = weights.source,
                .message = "these weights were made for other rules: " +
                           (weights.variant == variant.name
                                ? fmt::format("{} has changed since", quote(variant.name))
                                : fmt::format("those of {}, not of {}", quote(weights.variant), quote(variant.name)))});
}

// The width, the height and the number of kinds.
std::array<int, 3> sizes_of(const Weights& weights) {
    if (const Network* network = weights.network())
        return {network->architecture.width, network->architecture.height, network->architecture.kinds()};
    const corrections::Layout& layout = weights.corrections()->layout;
    return {layout.width, layout.height, layout.kinds};
}

}  // namespace

SharedWeights adapt_weights(const SharedWeights& weights, const Variant& variant) {
    if (!weights->key.opens(variant) ||
        sizes_of(*weights) != std::array{variant.shape.width, variant.shape.height, variant.kind_count()})
        refuse_for(*weights, variant);

    const Weights blank = Weights::untrained(variant);
    if (!weights->is_trained()) return std::make_shared<const Weights>(blank);
    if (weights->piece_keys == blank.piece_keys) return weights;

    auto adapted = std::make_shared<Weights>(*weights);
    adapted->key = blank.key;
    adapted->piece_keys = blank.piece_keys;
    if (weights->key.is_of_text) {
        // The same text has the same pieces and setups.
        std::get<corrections::Corrections>(adapted->model).census = blank.corrections()->census;
        return adapted;
    }

    std::vector<int> old_kinds;
    for (const std::uint64_t key : blank.piece_keys) {
        const auto old = std::ranges::find(weights->piece_keys, key);
        if (old == weights->piece_keys.end()) refuse_for(*weights, variant);
        old_kinds.push_back(static_cast<int>(old - weights->piece_keys.begin()));
    }
    std::visit([&](auto& model) { model = reordered(model, old_kinds); }, adapted->model);
    return adapted;
}

}  // namespace boardwright::learned
