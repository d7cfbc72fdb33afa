#include "evaluators/learned/shipped.hpp"

#include "core/support/embedded.hpp"
#include "evaluators/learned/compatibility.hpp"
#include "evaluators/learned/inheritance.hpp"
#include "evaluators/learned/network/kinship.hpp"
#include "evaluators/learned/weights_file.hpp"

namespace boardwright {

std::span<const EmbeddedFile> shipped_weight_files();

}  // namespace boardwright

namespace boardwright::learned {
namespace {

enum class Wanted { Own, CloseRelative, AnyRelative };

const EmbeddedFile* find_shipped(const Variant& variant, Wanted wanted) {
    const EmbeddedFile* nearest = nullptr;
    // Of two relatives that are equally near, the larger network has learned from more.
    std::pair<int, int> least{std::numeric_limits<int>::max(), 0};
    for (const EmbeddedFile& file : shipped_weight_files()) {
        const Weights header = decode_header(file.text, std::string(file.path));
        if (header.key.opens(variant)) return &file;
        if (wanted == Wanted::Own || header.network() == nullptr) continue;
        const std::optional<Kinship> kinship = kinship_of(*header.network(), variant);
        if (!kinship || (wanted == Wanted::CloseRelative && !kinship->is_close)) continue;
        if (const std::pair rank(kinship->distance, -header.network()->architecture.units); rank < least) {
            least = rank;
            nearest = &file;
        }
    }
    return nearest;
}

SharedWeights decoded(const EmbeddedFile* file) {
    return file == nullptr ? nullptr
                           : std::make_shared<const Weights>(decode_weights(file->text, std::string(file->path)));
}

}  // namespace

SharedWeights shipped_weights(const Variant& variant) {
    return decoded(find_shipped(variant, Wanted::Own));
}

SharedWeights shipped_relative(const Variant& variant) {
    return decoded(find_shipped(variant, Wanted::AnyRelative));
}

SharedWeights shipped_weights_to_play(const Variant& variant) {
    return decoded(find_shipped(variant, Wanted::CloseRelative));
}

bool has_weights_to_play(const Variant& variant) {
    return find_shipped(variant, Wanted::CloseRelative) != nullptr;
}

SharedWeights default_weights(const Game& game) {
    const SharedWeights weights = shipped_weights_to_play(game.variant());
    if (!weights) return nullptr;
    return weights->key.opens(game.variant()) ? adapt_weights(weights, game.variant())
                                              : inherit_weights(*weights, game);
}

}  // namespace boardwright::learned
