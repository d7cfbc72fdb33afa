#pragma once

#include <cstdint>
#include <vector>

#include "evaluators/learned/symmetry.hpp"

// A network has two first layers, and one output that is blended between an early and a late set of weights.
//
//   features: men, passed pawns and walls on their squares, men in hand, checks given -> `units`, in each side's view
//   counts:   mobility, threats, pawn chains, open rows and the like, for both sides  -> `count_units`
//
// The first two units of each layer are its early and late linear terms. The others are squared clipped ReLUs.
// Every order here is part of the file format.
namespace boardwright::learned {

constexpr int linear_units = 2;
// Layers come in whole blocks of so many units, which fill a cache line.
constexpr int block_units = 32;
constexpr int max_units = 512;

// Kinds are counted in at most so many groups of like value.
constexpr int max_groups = 8;
constexpr int max_count = 64;
// More men of a kind in hand make no further difference.
constexpr int reserve_places = 8;

// What is counted for each side: first these, then GroupCount for each group, and in some games AimCount.
enum ArmyCount {
    Space,
    RingAttacks,
    WeakRingAttacks,
    DoubleRingAttacks,
    Guards,
    Shelter,
    BlockedPawns,
    Phalanxes,
    DefendedPawns,
    IsolatedPawns,
    DoubledPawns,
    FreePassers,
    StepsToOwnPasser,
    StepsToEnemyPasser,
    Overloads,
    CapturingCells,
    ArmyCounts
};
enum GroupCount { Men, Mobility, KingPressure, Hanging, Harried, SafeChecks, OnOpenFiles, Targets, GroupCounts };
enum AimCount {
    RowsLackingOne,
    RowsLackingTwo,
    RowsLackingThree,
    StonesToConnect,
    Groups,
    TerritoryByMoves,
    TerritoryBySteps,
    GoalsInOne,
    GoalsInTwo,
    Frontier,
    Enclosures,
    Room,
    AimCounts
};

constexpr int max_counts = ArmyCounts + max_groups * GroupCounts + AimCounts;

// A fact that a move changes in few places.
struct Feature {
    Side side = Side::White;
    // A kind, or one of the two planes after those.
    int plane = 0;
    // A square's number; past those, the first, second... man in hand.
    int place = 0;
};

// What a network knows of one kind of piece.
struct PieceRole {
    // A king is a royal piece, or one that needs the same care.
    enum Role : std::uint8_t { Officer, Pawn, King };

    Role role = Officer;
    // Groups rise in value, and kings are last.
    int group = 0;
    // For judging exchanges, in hundredths of a pawn.
    int value = 0;
    // A hash of its moves.
    std::uint64_t moves_key = 0;
};

// The inputs and sizes of a network.
struct Architecture {
    int width = 0;
    int height = 0;
    Symmetry symmetry;
    std::vector<PieceRole> pieces;
    int groups = 0;
    bool counts_aims = false;
    // With so many men on the board only the early weights count, and with none only the late ones.
    int full_board = 1;
    int units = block_units;
    int count_units = block_units;

    int kinds() const { return static_cast<int>(pieces.size()); }
    int squares() const { return width * height; }
    int number_of(Square square) const { return square.rank * width + square.file; }
    Square square_at(int number) const { return {number % width, number / width}; }

    // The first has the checks that a side has given as its men in hand. Walls are White's in the second.
    int passed_pawns() const { return kinds(); }
    int walls() const { return kinds() + 1; }
    int planes() const { return kinds() + 2; }
    int places() const { return squares() + reserve_places; }
    int features() const { return 2 * planes() * places(); }
    int index_of(Feature feature) const {
        return (static_cast<int>(feature.side) * planes() + feature.plane) * places() + feature.place;
    }
    Feature feature_at(int index) const {
        return {static_cast<Side>(index / places() / planes()), index / places() % planes(), index % places()};
    }

    // Where the colours play different games, each has its own bank of weights.
    int banks() const { return symmetry.colours ? 1 : 2; }
    int bank(Side side) const { return symmetry.colours ? 0 : static_cast<int>(side); }

    // A bank has a row of units for each feature, as White would see it, and then one of biases.
    int feature_rows() const { return banks() * (features() + 1); }
    int bias_row(int bank) const { return bank * (features() + 1) + features(); }
    int row_of(Side view, bool is_mirrored, Feature feature) const {
        if (feature.plane != walls()) feature.side = feature.side == view ? Side::White : Side::Black;
        if (feature.place < squares()) {
            Square square = square_at(feature.place);
            if (view == Side::Black) square.rank = height - 1 - square.rank;
            if (symmetry.mirror ? is_mirrored : view == Side::Black) square.file = width - 1 - square.file;
            feature.place = number_of(square);
        }
        return bank(view) * (features() + 1) + index_of(feature);
    }

    // The counts of the side to move come first. Its bank has a row for each count, and then one of biases.
    int first_aim_count() const { return ArmyCounts + groups * GroupCounts; }
    int counts_a_side() const { return first_aim_count() + (counts_aims ? AimCounts : 0); }
    int counts() const { return 2 * counts_a_side(); }
    int count_rows() const { return banks() * (counts() + 1); }

    // The bank of the side to move has an early and a late row: for its view, the other's, and the counts.
    int outputs() const { return 2 * units + count_units; }
    int output_rows() const { return 2 * banks(); }
};

// Architecture::row_of() for every feature, by the view and whether that is mirrored.
class RowTable {
public:
    explicit RowTable(const Architecture& architecture) : features_(architecture.features()) {
        for (const Side view : both_sides) {
            for (const bool is_mirrored : {false, true}) {
                for (int index = 0; index < features_; ++index)
                    rows_.push_back(architecture.row_of(view, is_mirrored, architecture.feature_at(index)));
            }
        }
    }

    const int* of(Side view, bool is_mirrored) const {
        return &rows_[(2 * static_cast<int>(view) + (is_mirrored ? 1 : 0)) * features_];
    }

private:
    int features_;
    std::vector<int> rows_;
};

}  // namespace boardwright::learned
