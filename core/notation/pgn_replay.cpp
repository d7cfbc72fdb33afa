#include <algorithm>
#include <utility>

#include "core/notation/fen.hpp"
#include "core/notation/move_text.hpp"
#include "core/notation/pdn.hpp"
#include "core/notation/pgn_reader.hpp"
#include "core/notation/pgn_walk.hpp"

namespace boardwright {
namespace {

using PgnToken = PgnGame::Token;

void set_up_record(const PgnGame& record, Game& game) {
    const Variant& variant = game.variant();
    const std::string_view fen = trim(record.tag("FEN").value_or(""));
    if (fen.empty()) return game.reset(variant.setups.front().fen);
    if (!is_pdn_fen(fen)) return reset_leniently(game, fen);

    const auto type = GameType::of(record.tags);
    Diagram diagram = parse_pdn_fen(variant, fen, type ? type->starts_with_black : starts_with_black(variant));
    if (const auto full_fen = record.tag(full_fen_tag)) {
        // Another program may have changed the position and kept our tag.
        Diagram full = parse_fen(variant, *full_fen);
        if (full.men == diagram.men && full.turn == diagram.turn) diagram = std::move(full);
    }
    game.reset(format_fen(variant, diagram));
}

// Walks a game's movetext, into each variation and out again.
class MovetextWalk {
public:
    MovetextWalk(const PgnGame& record, Game& game, SanStyle style) : record_(record), game_(game), style_(style) {}

    // `visit` sees each token, with its depth in variations, before it is followed; and for a move, which it is.
    void run(const auto& visit) {
        int line = record_.fen_line;
        try {
            set_up_record(record_, game_);
            for (const PgnToken& token : record_.movetext) {
                line = token.line;
                if (token.type == PgnToken::Type::Move) last_move_ = read(token.text);
                visit(token, branches_.size(), last_move_);
                follow(token.type);
                ++tokens_followed_;
            }
        } catch (const InputError& error) {
            throw InputError(Problem{.file = record_.file, .line = line, .message = error.what()});
        }
    }

    void run() {
        run([](const auto&...) {});
    }

    std::size_t tokens_followed() const { return tokens_followed_; }

private:
    // Where a variation starts: the number of moves before it, and the move that it stands in for.
    struct Branch {
        std::size_t plies = 0;
        Move replaced;
    };

    // A null move is the rules' own pass, where they have one.
    Move read(std::string_view text) const {
        if (!is_null_move(text)) return parse_move(game_, text, style_);
        const auto pass = std::ranges::find(game_.legal_steps(), MoveType::Pass, &Step::type);
        return Move(pass != game_.legal_steps().end() ? *pass : Step{.type = MoveType::Pass});
    }

    void play(const Move& move) {
        const bool is_null = move.type == MoveType::Pass && !game_.is_legal(move);
        is_null ? game_.play_null() : game_.play(move);
    }

    void follow(PgnToken::Type type) {
        switch (type) {
            case PgnToken::Type::Move:
                return play(last_move_.value());
            case PgnToken::Type::OpenVariation:
                if (!last_move_) throw InputError("this variation follows no move");
                game_.undo();
                branches_.push_back({game_.moves().size(), *last_move_});
                return last_move_.reset();
            case PgnToken::Type::CloseVariation:
                while (game_.moves().size() > branches_.back().plies) game_.undo();
                play(last_move_.emplace(branches_.back().replaced));
                return branches_.pop_back();
            case PgnToken::Type::Annotation:
                return;
        }
    }

    const PgnGame& record_;
    Game& game_;
    SanStyle style_;
    std::vector<Branch> branches_;
    std::optional<Move> last_move_;
    std::size_t tokens_followed_ = 0;
};

// How many moves a program that writes in `style` would have spelt otherwise.
int misspellings(const PgnGame& record, Game game, SanStyle read_as, SanStyle style) {
    int count = 0;
    MovetextWalk(record, game, read_as).run([&](const PgnToken& token, std::size_t, const std::optional<Move>& move) {
        if (token.type == PgnToken::Type::Move && to_san(game, move.value(), style) != token.text) ++count;
    });
    return count;
}

// For a game that is legal both ways, as when its only "+" may be a check or a promotion.
bool is_likelier_xboards(const PgnGame& record, const Game& rules) {
    const int theirs = misspellings(record, rules, SanStyle::XBoard, SanStyle::XBoard);
    const int others = std::min(misspellings(record, rules, SanStyle::Plain, SanStyle::Plain),
                                misspellings(record, rules, SanStyle::Plain, SanStyle::FairyStockfish));
    const std::string_view event = record.tag("Event").value_or("");
    return theirs < others || (theirs == others && (event == "Computer Chess Game" || event == "Edited game"));
}

}  // namespace

SanStyle replay_pgn(const PgnGame& record, Game& game) {
    if (record.problem) throw InputError(*record.problem);
    // ICCS counts ranks as XBoard does.
    const std::string format = to_lower(record.tag("Format").value_or(""));
    if (format == "xboard" || format == "iccs") {
        MovetextWalk(record, game, SanStyle::XBoard).run();
        return SanStyle::XBoard;
    }

    // Nothing in XBoard's files says that they are, so the moves have to.
    const auto mistake_in = [](MovetextWalk& walk) -> std::optional<Problem> {
        try {
            walk.run();
            return std::nullopt;
        } catch (const InputError& error) {
            return error.problems().front();
        }
    };
    MovetextWalk usual(record, game, SanStyle::Plain);
    const std::optional<Problem> mistake = mistake_in(usual);
    const bool may_mislead = first_rank(game.variant(), SanStyle::XBoard) == 0 || has_promoted_forms(game.variant());
    if (!mistake && !may_mislead) return SanStyle::Plain;
    Game other = game;
    MovetextWalk xboards(record, other, SanStyle::XBoard);
    if (const std::optional<Problem> xboards_mistake = mistake_in(xboards)) {
        if (!mistake) return SanStyle::Plain;
        throw InputError(xboards.tokens_followed() > usual.tokens_followed() ? *xboards_mistake : *mistake);
    }
    if (!mistake && (game.moves() == other.moves() || !is_likelier_xboards(record, game))) return SanStyle::Plain;
    game = std::move(other);
    return SanStyle::XBoard;
}

void walk_movetext(const PgnGame& record, Game& game, const TokenVisitor& visit) {
    const auto tell = [&](const PgnToken& token, std::size_t /*depth*/, const std::optional<Move>& move) {
        visit(token, move);
    };
    MovetextWalk(record, game, replay_pgn(record, game)).run(tell);
}

bool names_first_player_black(const PgnGame& record, const Variant& variant) {
    if (!has_draughts_notation(variant)) return false;
    if (const auto type = GameType::of(record.tags)) return type->starts_with_black;
    // Without a game type we write PGN, where White always starts.
    return starts_with_black(variant) && !(variant.pdn_game_type.empty() && record.tag("Variant"));
}

PgnTags tags_by_turn(const PgnGame& record, const Variant& variant) {
    return names_first_player_black(record, variant) ? with_colours_exchanged(record.tags) : record.tags;
}

PgnNotes notes_of(const PgnGame& record, Game rules, SanStyle style) {
    PgnNotes notes{
        .tags = tags_by_turn(record, rules.variant()), .result = record.result, .annotations = {""}, .style = style};
    bool needs_number = true;
    const auto note = [&](const PgnToken& token, std::size_t depth, const std::optional<Move>& move) {
        std::string& text = notes.annotations.back();
        if (!text.ends_with('(') && token.type != PgnToken::Type::CloseVariation) text += ' ';
        if (token.type != PgnToken::Type::Move) {
            text += token.text;
        } else if (depth == 0) {
            notes.annotations.emplace_back();
        } else {
            if (needs_number || rules.turn() == Side::White)
                text += move_number_text(rules.move_number(), rules.turn());
            text += move_as_recorded(rules, move.value(), style);
        }
        needs_number = token.type != PgnToken::Type::Move;
    };
    MovetextWalk(record, rules, replay_pgn(record, rules)).run(note);
    return notes;
}

}  // namespace boardwright
