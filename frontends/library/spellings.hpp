#pragma once

#include <string>
#include <vector>

#include "core/game.hpp"

namespace boardwright::api {

// The UCI of a variant's plain steps, spelt once. Spelling them anew would be a third of a random game.
class Spellings {
public:
    explicit Spellings(const Variant& variant);

    std::vector<std::string> of_legal_steps(const Game& game) const;

private:
    int squares_;
    // By origin and target.
    std::vector<std::string> plain_;
};

}  // namespace boardwright::api
