#pragma once

#include <optional>

#include "evaluators/learned/network/network.hpp"

// How alike two games are, to a network. It goes by the rules, so it holds whether or not one file extends the other.
namespace boardwright::learned {

// What kind of game it is, and how it is won. It is stored with a network.
std::uint64_t character_of(const Variant& variant);
bool has_hands(std::uint64_t character);
bool has_goals(std::uint64_t character);

// By kind, without values and groups.
std::vector<PieceRole> roles_of(const Variant& variant);

struct Kinship {
    // 0 for the same character, board and pieces.
    int distance = 0;
    // The network plays the game better than the classic evaluator does, with no training.
    bool is_close = false;
};

// None if the network would be no help in learning the variant.
std::optional<Kinship> kinship_of(const Network& network, const Variant& variant);

}  // namespace boardwright::learned
