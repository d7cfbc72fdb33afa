#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/support/random.hpp"
#include "core/support/strings.hpp"
#include "evaluators/learned/corrections/corrections.hpp"
#include "evaluators/learned/network/network.hpp"

namespace boardwright::learned {

// Which rules a set of weights was made for.
struct RulesKey {
    std::uint64_t value = 0;
    // Format version 1 knew the rules only by their text.
    bool is_of_text = false;

    bool opens(const Variant& variant) const {
        return is_of_text ? value == variant.fingerprint || value == variant.identity.undescribed_text
                          : value == variant.identity.rules;
    }
};

inline std::uint64_t name_key(const Piece& piece) {
    return hash_text(to_lower(piece.name));
}

// What training found out about one variant.
struct Weights {
    // The rules that they were made for, and what those were called.
    RulesKey key;
    std::string variant;
    // By kind: name_key(). It is empty in format version 1.
    std::vector<std::uint64_t> piece_keys;
    // The score at which the odds of winning are e to 1.
    int eval_scale = 0;
    std::variant<corrections::Corrections, Network> model;

    // The file that they came from, for messages.
    std::string source;

    // These play as the classic evaluator does.
    static Weights untrained(const Variant& variant) {
        Weights weights{
            .key = {variant.identity.rules},
            .variant = variant.name,
            .model = corrections::Corrections{classic::census_of(variant), corrections::Layout::of(variant)}};
        for (const Piece& piece : variant.pieces) weights.piece_keys.push_back(name_key(piece));
        return weights;
    }
    static Weights of(const Variant& variant, Network network, int eval_scale) {
        Weights weights = untrained(variant);
        weights.eval_scale = eval_scale;
        weights.model = std::move(network);
        return weights;
    }

    // One of the two is null.
    const Network* network() const { return std::get_if<Network>(&model); }
    const corrections::Corrections* corrections() const { return std::get_if<corrections::Corrections>(&model); }

    bool is_trained() const { return network() != nullptr || !corrections()->linear.empty(); }
    bool has_network() const { return network() != nullptr || corrections()->has_network(); }
};

}  // namespace boardwright::learned
