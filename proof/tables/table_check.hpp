#pragma once

#include <span>

#include "core/game.hpp"

namespace boardwright::proof {

class TableFolder;

// Throws InputError unless the folder has tables for at least one of the variants. Null stands for no folder, and
// passes.
void require_tables(const TableFolder* folder, std::span<const Game> variants);

inline void require_tables(const TableFolder* folder, const Game& variant) {
    require_tables(folder, {&variant, 1});
}

}  // namespace boardwright::proof
