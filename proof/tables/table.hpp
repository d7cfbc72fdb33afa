#pragma once

#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "proof/sealed_file.hpp"
#include "proof/tables/table_index.hpp"
#include "proof/value.hpp"

namespace boardwright::proof {

// A set of men, with the symmetries of all that can follow from it.
struct Ending {
    Material material;
    // Those that keep the colours.
    std::vector<BoardSymmetry> symmetries;
    // One that exchanges them, by which the table serves the other side's men too.
    std::optional<BoardSymmetry> colour_swap;

    // Refuses one that does not map the squares open to each man onto those of its image.
    bool adopt(const Game& game, BoardSymmetry symmetry);
};

// The value of every placement of one set of men, if no limit on moves were in force.
class Table {
public:
    // What an entry holds if no legal position has its number.
    static constexpr std::int16_t unused = std::numeric_limits<std::int16_t>::min();
    static constexpr std::string_view extension = ".table";

    struct Tally {
        std::uint64_t won = 0;
        std::uint64_t drawn = 0;
        std::uint64_t lost = 0;
        int longest_plies = 0;
        std::optional<Placement> longest;
    };

    // All drawn at first.
    Table(const Game& game, Ending ending);
    // Throws InputError for a file that is damaged, of other rules, or larger than `memory`.
    static Table read(const Game& game, const std::filesystem::path& path, std::uint64_t memory);
    void write(const Variant& variant, const Sink& sink) const;

    // How the names of a variant's files end, so that one folder can hold the tables of many.
    static std::string file_suffix(const Variant& variant);

    const Ending& ending() const { return ending_; }
    const TableIndex& index() const { return index_; }
    std::uint64_t bytes() const { return index_.size() * sizeof(std::int16_t); }
    // The codes of the values.
    std::span<std::int16_t> entries() { return entries_; }

    // For a placement of its own men. None if that is not legal.
    std::optional<Value> value_of(const Placement& placement) const;
    // By the side to move, with each image of a position counted.
    BySide<Tally> tally() const;

private:
    Ending ending_;
    TableIndex index_;
    std::vector<std::int16_t> entries_;
};

}  // namespace boardwright::proof
