#pragma once

#include <boardwright/boardwright.hpp>

#include "core/notation/fen.hpp"
#include "core/rules/rules.hpp"
#include "core/support/error.hpp"
#include "core/support/strings.hpp"
#include "frontends/library/planes.hpp"
#include "lab/drawing/cell_names.hpp"
#include "lab/play/engines/engine_fault.hpp"

// The program's own types as the public interface shows them.
namespace boardwright::api {

// Runs `action`, and throws its complaints as the public error.
auto with_public_errors(auto&& action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw v1::Error(error.what());
    } catch (const EngineFault& fault) {
        throw v1::Error(std::string("the engine ") + fault.what());
    }
}

inline Side own_side(v1::Side side) {
    return side == v1::Side::White ? Side::White : Side::Black;
}

inline v1::Side view_of(Side side) {
    return side == Side::White ? v1::Side::White : v1::Side::Black;
}

static_assert(static_cast<int>(Result::WhiteWins) == static_cast<int>(v1::Result::WhiteWins) &&
              static_cast<int>(Result::BlackWins) == static_cast<int>(v1::Result::BlackWins) &&
              static_cast<int>(Result::Draw) == static_cast<int>(v1::Result::Draw));

inline Outcome own_outcome(v1::Outcome outcome) {
    return {static_cast<Result>(outcome.result), outcome.reason != nullptr ? outcome.reason : ""};
}

inline v1::Outcome view_of(Outcome outcome) {
    return {static_cast<v1::Result>(outcome.result), outcome.reason};
}

inline v1::Variant view_of(const Variant& variant) {
    return {variant.name, variant.shape.width, variant.shape.height, variant.names_of(KindSet().set())};
}

inline v1::Move view_of(const Step& move) {
    v1::Move view{.kind = move.kind, .becomes = move.becomes, .captures = move.captures};
    if (move.type == MoveType::Pass) return view;
    view.to = {move.to.file, move.to.rank};
    if (move.type != MoveType::Drop) view.from = {move.from.file, move.from.rank};
    return view;
}

template <class G>
class PositionView final : public v1::Position {
public:
    PositionView(const Rules<G>& rules, const boardwright::Position<G>& position)
        : rules_(rules), position_(position) {}

    v1::Side turn() const override { return view_of(position_.turn()); }

    std::optional<v1::Piece> piece_at(v1::Square square) const override {
        const Man man = has(square) ? position_.at(cell_of(square)) : Man();
        return man ? std::optional(v1::Piece{view_of(man.side()), man.kind()}) : std::nullopt;
    }

    int in_hand(v1::Piece piece) const override {
        const bool is_known = piece.kind >= 0 && piece.kind < rules_.variant().kind_count();
        return is_known && rules_.traits().hands ? position_.in_hand(own_side(piece.side), piece.kind) : 0;
    }

    bool in_check() const override { return rules_.traits().check && rules_.in_check(position_, position_.turn()); }

    bool is_attacked(v1::Square square, v1::Side by) const override {
        return has(square) &&
               rules_.movement().attackers(position_, own_side(by), cell_of(square), position_.occupied()).any();
    }

    bool is_wall(v1::Square square) const override { return has(square) && position_.walls().has(cell_of(square)); }

    std::string fen() const override { return format_fen(rules_.variant(), rules_.diagram_of({{&position_, 1}})); }

    std::string name_of(v1::Square square) const override {
        return has(square) ? rules_.variant().shape.name({square.file, square.rank}) : "";
    }

    v1::Square square_named(std::string_view name) const override {
        const std::optional<Square> square = parse_cell(rules_.variant().shape, name);
        if (!square) throw v1::Error("there is no square " + quote(name));
        return {square->file, square->rank};
    }

    std::vector<float> planes() const override {
        return numbers_of(planes_of(rules_.variant(), position_), rules_.variant().shape);
    }

    std::vector<std::string> plane_names() const override { return names_of(planes_of(rules_.variant(), position_)); }

private:
    static Cell cell_of(v1::Square square) { return G::cell({square.file, square.rank}); }
    bool has(v1::Square square) const { return rules_.variant().shape.has({square.file, square.rank}); }

    const Rules<G>& rules_;
    const boardwright::Position<G>& position_;
};

}  // namespace boardwright::api
