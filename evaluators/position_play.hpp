#pragma once

// What the two readings of Turing's paper machine share. All figures are in tenths of a pawn.

#include "evaluators/army.hpp"
#include "evaluators/evaluator.hpp"
#include "evaluators/win_probe.hpp"

namespace boardwright {

constexpr ValueScale turing_scale{.pawn = 10, .knight = 30, .bishop = 35, .rook = 50, .queen = 100};

// The square root, to the nearest tenth.
int root_in_tenths(int number);

// Where the readings differ.
struct TuringReading {
    // For a man with so many moves, of which so many capture.
    int (*officer_mobility)(int moves, int captures);
    int (*king_mobility)(int moves, int captures);
    bool counts_exposure;
    // For a side that could mate in so many ways.
    int (*mate_threats)(int mates);
};

TuringReading turing_reading();
TuringReading turochamp_reading();

// One side's position-play, term by term.
struct PositionPlay {
    int mobility = 0;
    int safety = 0;
    int king_mobility = 0;
    int king_exposure = 0;
    int castling = 0;
    int pawns = 0;
    int threats = 0;

    int total() const { return mobility + safety + king_mobility + king_exposure + castling + pawns + threats; }
};

// Scores material, plus White's position-play, minus Black's.
template <class G>
class PaperMachine : public Evaluator<G> {
public:
    using Set = typename G::Set;

    PaperMachine(const Rules<G>& rules, TuringReading reading);

    int score(const Position<G>& position) override;
    Evaluation explain(const Position<G>& position) override;
    int pawn() const override { return turing_scale.pawn; }
    double unit() const override { return 1.0 / turing_scale.pawn; }
    int value(Kind kind) const override { return material_.value(kind); }

    const MaterialCount& material() const { return material_; }
    // As if it were `side`'s turn.
    PositionPlay position_play(const Position<G>& position, Side side);

private:
    void add_mobility(PositionPlay& play);
    void add_defence(PositionPlay& play) const;
    int exposure() const;
    int castling() const;
    int threats();

    const Rules<G>& rules_;
    TuringReading reading_;
    MaterialCount material_;
    KindGroup pawns_;
    // The officers that earn a bonus for being defended.
    KindGroup lesser_officers_;
    BySide<std::array<int, G::cells>> advances_;

    // The position being judged, with the judged side to move, and its moves.
    Position<G> view_;
    MoveSets<G> moves_;
    std::array<Set, G::cells> destinations_{};
    WinProbe<G> probe_;
};

BOARDWRIGHT_INSTANTIATED(PaperMachine);

}  // namespace boardwright
