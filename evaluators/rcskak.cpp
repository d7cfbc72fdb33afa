// RcSkak's formula is unpublished. This is that of Frey and Atkin's Chess 0.5, its likely ancestor.
#include <cstdlib>

#include "evaluators/army.hpp"
#include "evaluators/evaluator.hpp"

namespace boardwright {
namespace {

constexpr ValueScale rcskak_scale{.pawn = 64, .knight = 192, .bishop = 192, .rook = 320, .queen = 576};
constexpr std::int64_t orthodox_total = 4992;
constexpr std::array<int, 8> file_weights{0, 0, 5, 10, 15, 5, 0, 0};

// It goes any distance along ranks and files, moving and capturing, and nowhere else.
bool moves_as_rook(const Piece& piece, const Shape& shape) {
    const auto is_rook_like = [](const Route& route) {
        const Offset step = route.legs.front().step;
        return route.is_slide() && (step.file == 0 || step.rank == 0);
    };
    const auto rides = [&](Offset step, bool Route::* mode) {
        return std::ranges::any_of(piece.routes, [&](const Route& route) {
            const Leg& leg = route.legs.front();
            return route.*mode && !route.first_move && route.origins == everywhere && leg.step == step &&
                   leg.range > 1 && leg.range + 1 >= std::max(shape.width, shape.height);
        });
    };
    constexpr std::array<Offset, 4> steps{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
    return std::ranges::all_of(piece.routes, is_rook_like) && std::ranges::all_of(steps, [&](Offset step) {
               return rides(step, &Route::moves) && rides(step, &Route::captures);
           });
}

Region corner_squares(const Shape& shape) {
    const int files = std::max(1, shape.width / 4);
    const int ranks = std::max(1, shape.height / 4);
    const Region middle_files = shape.rectangle({files, 0}, {shape.width - 1 - files, shape.height - 1});
    const Region middle_ranks = shape.rectangle({0, ranks}, {shape.width - 1, shape.height - 1 - ranks});
    return shape.squares() - middle_files - middle_ranks;
}

// The five weighted sums, in 64ths of a unit.
struct Placement {
    int pawns;
    int minor;
    int major;
    int rooks;
    int king;

    int total() const { return pawns + minor + major + rooks + king; }
};

template <class G>
class RcSkakEvaluator final : public Evaluator<G> {
public:
    using Set = typename G::Set;

    explicit RcSkakEvaluator(const Rules<G>& rules)
        : rules_(rules),
          material_(rules.variant(), rcskak_scale),
          pawns_(pawn_kinds(rules.variant())),
          minors_(rules.variant(), [&](const Piece& piece, Kind kind) { return is_officer(piece) && is_minor(kind); }),
          majors_(rules.variant(), [&](const Piece& piece, Kind kind) { return is_officer(piece) && !is_minor(kind); }),
          rooks_(rules.variant(), [&](const Piece& piece, Kind) { return moves_as_rook(piece, shape()); }),
          corners_(G::set_of(corner_squares(shape()))),
          advance_bonus_(pawn_advances(rules)) {
        const Position<G> start = start_position(rules);
        if (!rules.traits().adds_men) {
            start_total_ = material_.total(start, Side::White) + material_.total(start, Side::Black);
        }
        for (const Cell cell : rules.board()) survey(cell);
    }

    int score(const Position<G>& position) override { return material(position) + placement(position).total() / 64; }

    Evaluation explain(const Position<G>& position) override {
        const Placement sums = placement(position);
        return {.score = static_cast<double>(score(position)),
                .pawn = rcskak_scale.pawn,
                .terms = {{"material", static_cast<double>(material(position))},
                          {"pawns", sums.pawns / 64.0},
                          {"minor_mobility", sums.minor / 64.0},
                          {"major_mobility", sums.major / 64.0},
                          {"rooks", sums.rooks / 64.0},
                          {"king", sums.king / 64.0}}};
    }

    int pawn() const override { return rcskak_scale.pawn; }
    int value(Kind kind) const override { return material_.value(kind); }

private:
    const Shape& shape() const { return rules_.variant().shape; }
    bool is_minor(Kind kind) const { return material_.value(kind) < rcskak_scale.rook; }

    void survey(Cell cell) {
        const Square square = G::square(cell);
        if (square.file > 0) has_left_ |= Set::of(cell);
        if (square.file < shape().width - 1) has_right_ |= Set::of(cell);
        for (const Side side : both_sides) {
            const int ranks_ahead = shape().height - 1 - shape().own_rank(side, square.rank);
            if (ranks_ahead > 0) has_ahead_[side] |= Set::of(cell);
            if (ranks_ahead == 1) seventh_rank_[side] |= Set::of(cell);
            advance_bonus_[side][cell] *= file_weights[(8 * square.file + 4) / shape().width];
        }
    }

    // A lead counts in full up to four pawns, and grows as men are traded while the leader keeps pawns.
    int material(const Position<G>& position) const {
        const std::int64_t white = material_.total(position, Side::White);
        const std::int64_t black = material_.total(position, Side::Black);
        if (white == black) return 0;
        const Side leader = white > black ? Side::White : Side::Black;
        const std::int64_t lead = std::abs(white - black);
        const std::int64_t total =
            start_total_ > 0 ? (white + black) * orthodox_total / start_total_ : orthodox_total / 2;
        const int pawns =
            pawns_.men(position, leader).count() + (rules_.traits().hands ? pawns_.in_hand(position, leader) : 0);
        const std::int64_t bonus = 36 * lead * (5156 - total) * (4 * pawns + 2) / (4 * pawns + 8) / 262144;
        return sign_of(leader) * std::min<std::int64_t>(std::abs(std::min<std::int64_t>(lead, 256) + bonus), 16320);
    }

    Placement placement(const Position<G>& position) const {
        const auto lead = [](const auto& sum) { return sum(Side::White) - sum(Side::Black); };
        return {.pawns = 100 * lead([&](Side side) { return pawn_sum(position, side); }),
                .minor = 200 * lead([&](Side side) { return squares_attacked(position, minors_.men(position, side)); }),
                .major = lead([&](Side side) { return squares_attacked(position, majors_.men(position, side)); }),
                .rooks = 2 * lead([&](Side side) { return rook_sum(position, side); }),
                .king = 50 * lead([&](Side side) { return king_sum(position, side); })};
    }

    int pawn_sum(const Position<G>& position, Side side) const {
        const Set pawns = pawns_.men(position, side);
        const Set ahead = (pawns & has_ahead_[side]).shifted(sign_of(side) * G::width);
        const Set left = (pawns & has_left_).shifted(-1);
        const Set right = (pawns & has_right_).shifted(1);
        int sum = 12 * (right & pawns).count() + 5 * ((ahead & left).count() + (ahead & right).count()) -
                  20 * (ahead & position.occupied()).count();
        for (const Cell cell : pawns) sum += advance_bonus_[side][cell];
        return sum;
    }

    int squares_attacked(const Position<G>& position, Set men) const {
        int sum = 0;
        for (const Cell cell : men) sum += rules_.movement().attacks(position, cell).count();
        return sum;
    }

    int rook_sum(const Position<G>& position, Side side) const {
        const Set rooks = rooks_.men(position, side);
        bool connected = false;
        for (const Cell cell : rooks.several() ? rooks : Set{}) {
            connected = connected || rules_.movement().attacks(position, cell).meets(rooks);
        }
        const int on_seventh = (rooks & seventh_rank_[side]).count();
        return (connected ? 60 : 0) + 120 * on_seventh * on_seventh;
    }

    int king_sum(const Position<G>& position, Side side) const {
        int sum = 0;
        for (const Cell king : rules_.royals(position, side)) {
            const Set shield = rules_.movement().attacks(position, king) & pawns_.men(position, side);
            sum += (corners_.has(king) ? 150 : 0) + 10 * shield.count();
        }
        return sum;
    }

    const Rules<G>& rules_;
    MaterialCount material_;
    KindGroup pawns_;
    KindGroup minors_;
    KindGroup majors_;
    KindGroup rooks_;
    Set corners_;
    BySide<std::array<int, G::cells>> advance_bonus_;
    // Both armies at the start; 0 if that says nothing about how far the game has gone.
    std::int64_t start_total_ = 0;
    Set has_left_{};
    Set has_right_{};
    BySide<Set> has_ahead_{};
    BySide<Set> seventh_rank_{};
};

}  // namespace

EvaluatorEntry rcskak_evaluator() {
    return evaluator_entry<RcSkakEvaluator>(
        "RcSkak, a reconstruction after Chess 0.5: material and placement, with a pawn as 64.");
}

}  // namespace boardwright
