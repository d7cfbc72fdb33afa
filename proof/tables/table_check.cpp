#include "proof/tables/table_check.hpp"

#include "core/support/error.hpp"
#include "core/support/strings.hpp"
#include "proof/tables/tablebase.hpp"

namespace boardwright::proof {

void require_tables(const TableFolder* folder, std::span<const Game> variants) {
    if (folder == nullptr || variants.empty()) return;
    constexpr std::size_t most_named = 5;
    std::vector<std::string> names;
    for (const Game& game : variants) {
        if (!folder->tables_for(game)->empty()) return;
        if (names.size() <= most_named) names.push_back(names.size() < most_named ? game.variant().name : "the others");
    }
    throw InputError(Problem{.file = folder->path().string(),
                             .message = "has no tables for the rules of " + join_prose(names, "or")});
}

}  // namespace boardwright::proof
