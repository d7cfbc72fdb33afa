#include "core/notation/moves.hpp"

#include <algorithm>

#include "core/notation/routes.hpp"
#include "core/notation/step_text.hpp"
#include "core/support/strings.hpp"

namespace boardwright {
namespace {

class SanWriter {
public:
    SanWriter(const Game& game, SanStyle style) : game_(game), variant_(game.variant()), style_(style) {}

    // Without the sign of check.
    std::string write(const Step& move) const {
        if (move.type == MoveType::Pass) return "--";
        if (move.type == MoveType::Castling) {
            return (move.partner.file > move.from.file ? "O-O" : "O-O-O") +
                   (variant_.traits.castling_choice ? square_name(move.king_to) : "");
        }
        if (move.type == MoveType::Stop || move.type == MoveType::Swap) return to_uci(variant_, move);
        std::string target = square_name(move.to);
        if (move.type == MoveType::Wall) return target;
        if (move.type == MoveType::Removal) return 'x' + target;
        const std::string own_letter = to_upper(variant_.pieces[move.becomes].letter);
        if (move.type == MoveType::Drop) return drop_sign(own_letter) + target;
        if (move.type == MoveType::Gate)
            return own_letter + (game_.steps().back().type == MoveType::Castling ? target : "");
        if (has_draughts_notation(variant_) || move.type == MoveType::Jump) return route(move);
        if (names_both_squares(move.kind))
            return square_name(move.from) + (takes_there(move) ? 'x' : '-') + target + promotion(move);
        return (is_unnamed(move.kind) ? "" : to_upper(letter(move.kind))) + origin(move) +
               (takes_there(move) ? "x" : "") + target + promotion(move);
    }

    // What stands between the steps so far and this one.
    std::string link(const Step& step) const {
        if (game_.steps().empty() || continues_chain(step)) return "";
        return step.type == MoveType::Gate ? "/" : ",";
    }

private:
    const std::string& letter(Kind kind) const { return letter_in(style_, variant_.pieces[kind]); }
    std::string file_name(Square square) const { return variant_.shape.name(square).substr(0, 1); }
    std::string rank_name(Square square) const {
        return std::to_string(square.rank - variant_.shape.first_rank(square.file) + first_rank(variant_, style_));
    }
    std::string square_name(Square square) const {
        return has_draughts_notation(variant_) ? square_text(variant_, square) : file_name(square) + rank_name(square);
    }

    // With one kind of piece a letter says nothing, and nor does the sign while no piece may move instead.
    std::string drop_sign(const std::string& own_letter) const {
        if (style_ != SanStyle::Plain || variant_.kind_count() > 1 || has_draughts_notation(variant_))
            return own_letter + '@';
        const auto moves_a_man = [](const Step& step) { return shifts_a_man(step.type); };
        return std::ranges::any_of(game_.legal_steps(), moves_a_man) ? "@" : "";
    }

    // A pawn's SAN is clear because it goes straight ahead. For a stone that goes any way it would be "ab4" or "aa1".
    bool names_both_squares(Kind kind) const {
        if (style_ != SanStyle::Plain || variant_.traits.check || !is_unnamed(kind)) return false;
        const auto is_a_pawns = [](const Route& route) {
            const Offset step = route.legs.front().step;
            return step.rank > 0 && (step.file == 0 || !route.moves);
        };
        const std::vector<Route>& routes = variant_.pieces[kind].routes;
        return routes.empty() || !std::ranges::all_of(routes, is_a_pawns);
    }

    // A capture by enclosing is no capture on the square moved to.
    bool takes_there(const Step& step) const {
        return step.type == MoveType::EnPassant || (game_.man_at(step.to) && step.from != step.to);
    }

    bool continues_chain(const Step& step) const {
        const std::vector<Step>& before = game_.steps();
        return step.type == MoveType::Jump && !before.empty() && before.back().type == MoveType::Jump &&
               before.back().to == step.from && step.packed.way() == 0 && before.back().packed.way() == 0;
    }

    std::string route(const Step& step) const {
        if (step.packed.way() != 0) return to_uci(variant_, step);
        return (continues_chain(step) ? "" : square_name(step.from)) + (step.captures ? 'x' : '-') +
               square_name(step.to);
    }

    bool is_unnamed(Kind kind) const {
        const Piece& piece = variant_.pieces[kind];
        return goes_unnamed(piece) && (style_ != SanStyle::FairyStockfish || piece.san_letter.empty());
    }

    bool reads_as(Kind other, Kind written) const {
        return letter(other) == letter(written) || variant_.pieces[other].letter == letter(written);
    }

    // Whether `other` would be spelt as `move` is, but for its origin.
    bool is_rival(const Step& other, const Step& move) const {
        if (!shifts_a_man(other.type) || other.to != move.to || other.from == move.from) return false;
        if (!reads_as(other.kind, move.kind)) return false;
        const bool strict = style_ == SanStyle::FairyStockfish;
        if (strict && (other.becomes == other.kind) != (move.becomes == move.kind)) return false;
        return takes_there(other) == takes_there(move) || !(strict || is_unnamed(move.kind));
    }

    // As much of it as tells the move from its rivals.
    std::string origin(const Step& move) const {
        bool has_rival = false;
        bool file_shared = false;
        bool rank_shared = false;
        for (const Step& other : game_.legal_steps()) {
            if (!is_rival(other, move)) continue;
            has_rival = true;
            file_shared = file_shared || other.from.file == move.from.file;
            rank_shared = rank_shared || rank_name(other.from) == rank_name(move.from);
        }
        const bool is_pawn = is_unnamed(move.kind);
        bool needs_file = has_rival || (is_pawn && takes_there(move));
        if (is_pawn && style_ == SanStyle::XBoard)
            needs_file = move.captures || move.from.file != move.to.file || file_shared;
        if (!needs_file) return "";
        if (!file_shared) return file_name(move.from);
        return (rank_shared || is_pawn ? file_name(move.from) : "") + rank_name(move.from);
    }

    std::string promotion(const Step& move) const {
        const auto could_become = [&](const auto& is_wanted) {
            return std::ranges::any_of(game_.legal_steps(), [&](const Step& other) {
                return other.type == MoveType::Promotion && other.from == move.from && other.to == move.to &&
                       other.becomes != move.becomes && is_wanted(other.becomes);
            });
        };
        const auto is_turned = [&](Kind kind) { return is_promoted_form(variant_.pieces[kind]); };
        if (move.becomes == move.kind) return style_ == SanStyle::XBoard && could_become(is_turned) ? "=" : "";
        if (style_ == SanStyle::XBoard && is_turned(move.becomes)) return "+";
        const bool is_shared = could_become([&](Kind kind) { return reads_as(kind, move.becomes); });
        return '=' + to_upper(is_shared ? variant_.pieces[move.becomes].letter : letter(move.becomes));
    }

    const Game& game_;
    const Variant& variant_;
    SanStyle style_;
};

// A step that declines more is implied, unless one follows that could be taken for the declined one.
bool is_implied(const std::vector<Step>& steps, std::size_t index) {
    if (steps[index].type != MoveType::Stop) return false;
    if (index + 1 == steps.size()) return true;
    const Step& next = steps[index + 1];
    const bool runs_on =
        index > 0 && steps[index - 1].captures && next.type == MoveType::Plain && next.from == steps[index - 1].to;
    return next.type != MoveType::Jump && next.type != MoveType::Drop && !runs_on;
}

std::string play_and_name(Game& game, const Move& move, SanStyle style) {
    const bool passes = move.type == MoveType::Pass;
    if (passes && !game.is_legal(move)) {
        game.play_null();
        return "--";
    }
    std::string text;
    // They are copied, because the move may lie in a list that playing it rewrites.
    const std::vector<Step> steps = move.steps();
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const SanWriter writer(game, style);
        if (!is_implied(steps, index)) text += writer.link(steps[index]) + writer.write(steps[index]);
        game.play_step(steps[index]);
    }
    if (passes || !game.in_check()) return text;
    if (!game.has_legal_move()) return text + '#';
    return style == SanStyle::XBoard && has_promoted_forms(game.variant()) ? text : text + '+';
}

}  // namespace

bool goes_unnamed(const Piece& piece) {
    return piece.letter == "p";
}

bool is_promoted_form(const Piece& piece) {
    return piece.letter.starts_with('+');
}

bool is_demotion(const Variant& variant, const Step& step) {
    return shifts_a_man(step.type) && variant.pieces[step.kind].letter == '+' + variant.pieces[step.becomes].letter;
}

bool has_promoted_forms(const Variant& variant) {
    return std::ranges::any_of(variant.pieces, is_promoted_form);
}

int first_rank(const Variant& variant, SanStyle style) {
    return style == SanStyle::XBoard && variant.shape.height == 10 && !has_draughts_notation(variant) ? 0 : 1;
}

const std::string& letter_in(SanStyle style, const Piece& piece) {
    const bool is_own = style == SanStyle::Plain || (style == SanStyle::XBoard && is_promoted_form(piece));
    return is_own || piece.san_letter.empty() ? piece.letter : piece.san_letter;
}

bool has_draughts_notation(const Variant& variant) {
    return std::ranges::none_of(variant.pieces, [](const Piece& piece) { return piece.jumps.empty(); });
}

std::string to_uci(const Variant& variant, const Step& step) {
    if (step.type == MoveType::Pass) return "0000";
    if (step.type == MoveType::Stop) return "stop";
    if (step.type == MoveType::Swap) return "swap";
    const Shape& shape = variant.shape;
    if (step.type == MoveType::Removal) return 'x' + shape.name(step.to);
    const std::string& letter = variant.pieces[step.becomes].letter;
    if (step.type == MoveType::Drop || step.type == MoveType::Gate) return to_upper(letter) + '@' + shape.name(step.to);
    std::string squares = shape.name(step.from) + shape.name(step.to);
    if (step.packed.way() != 0) return squares + 'x' + shape.name(step.jumped);
    if (step.becomes == step.kind || !variant.pieces[step.kind].jumps.empty()) return squares;
    if (is_demotion(variant, step)) return squares + '-';
    return squares + (letter == '+' + variant.pieces[step.kind].letter ? "+" : letter);
}

std::string to_uci(const Variant& variant, const Move& move) {
    if (move.further.empty()) return to_uci(variant, static_cast<const Step&>(move));
    const std::vector<Step> steps = move.steps();
    std::vector<std::string> parts;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const Step& step = steps[index];
        // After a piece that can promote, a letter would be taken for a promotion.
        if (step.type == MoveType::Gate && variant.pieces[steps[index - 1].kind].promotions == BySide<KindSet>{}) {
            // Where the partner of a castling king stood, the move is written as the partner's.
            const Step& opener = steps[index - 1];
            if (step.to != opener.from)
                parts.back() = variant.shape.name(opener.partner) + variant.shape.name(opener.from);
            parts.back() += variant.pieces[step.kind].letter;
        } else if (!is_implied(steps, index)) {
            parts.push_back(to_uci(variant, step));
        }
    }
    return join(parts, ",");
}

std::string to_san(Game& game, const Move& move, SanStyle style) {
    std::string text = play_and_name(game, move, style);
    game.undo();
    return text;
}

std::string steps_to_san(const Game& game, std::span<const Step> steps) {
    Game trial = game.branch();
    std::string text;
    for (const Step& step : steps) {
        const SanWriter writer(trial, SanStyle::Plain);
        const std::string link = writer.link(step);
        if (text.empty()) {
            const bool joins_a_chain = link.empty() && !trial.steps().empty();
            text = (joins_a_chain ? square_text(game.variant(), step.from) : "") + writer.write(step);
        } else if (step.type != MoveType::Stop) {
            text += link + writer.write(step);
        }
        trial.play_step(step);
    }
    return text;
}

std::vector<std::string> to_san(Game game, const std::vector<Move>& line, SanStyle style) {
    std::vector<std::string> texts;
    texts.reserve(line.size());
    for (const Move& move : line) texts.push_back(play_and_name(game, move, style));
    return texts;
}

}  // namespace boardwright
