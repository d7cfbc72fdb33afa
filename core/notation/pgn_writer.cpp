#include "core/notation/pgn_writer.hpp"

#include <algorithm>
#include <array>

#include "core/notation/moves.hpp"

namespace boardwright {
namespace {

constexpr std::array<std::string_view, 6> roster_tags{"Event", "Site", "Date", "Round", "White", "Black"};
constexpr std::array<std::string_view, 4> writers_own_tags{"Result", "Variant", "SetUp", "FEN"};

// PGN itself names these two as what a game without Variant and FEN tags is.
constexpr std::string_view pgn_default_variant = "chess";
constexpr std::string_view pgn_default_fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

bool is_control_byte(char c) {
    return static_cast<unsigned char>(c) < ' ' || c == '\x7F';
}

void append_tag(std::string& text, std::string_view name, std::string_view value) {
    text += '[';
    for (const char c : name) text += is_letter(c) || is_digit(c) ? c : '_';
    text += name.empty() ? "_ \"" : " \"";
    for (const char c : value) {
        if (c == '"' || c == '\\') text += '\\';
        text += is_control_byte(c) ? ' ' : c;
    }
    text += "\"]\n";
}

void append_tags(std::string& text, const Game& game, const PgnNotes& notes) {
    for (const std::string_view name : roster_tags) {
        append_tag(text, name, find_tag(notes.tags, name).value_or(name == "Date" ? "????.??.??" : "?"));
    }
    append_tag(text, "Result", result_text(notes.result));
    const bool orthodox = game.variant().name == pgn_default_variant;
    if (!orthodox) append_tag(text, "Variant", game.variant().name);
    if (!orthodox || game.start_fen() != pgn_default_fen) {
        append_tag(text, "SetUp", "1");
        append_tag(text, "FEN", game.start_fen());
    }
    for (const PgnTag& tag : notes.tags) {
        const auto same = [&](std::string_view name) { return equal_ignoring_case(name, tag.name); };
        if (std::none_of(roster_tags.begin(), roster_tags.end(), same) &&
            std::none_of(writers_own_tags.begin(), writers_own_tags.end(), same)) {
            append_tag(text, tag.name, tag.value);
        }
    }
}

// Fills lines of under 80 columns.
class MovetextLines {
public:
    explicit MovetextLines(std::string& text) : text_(text), line_start_(text.size()) {}

    void word(std::string_view word) {
        constexpr std::size_t width = 79;
        if (text_.size() > line_start_) {
            // At the start of a line, these would be taken for a tag or an escape.
            const bool may_lead = word.front() != '[' && word.front() != '%';
            const bool wraps = may_lead && text_.size() - line_start_ + 1 + word.size() > width;
            text_ += wraps ? '\n' : ' ';
            if (wraps) line_start_ = text_.size();
        }
        text_ += word;
    }

    // Gives whether there was anything to write.
    bool comment(std::string_view comment) {
        std::string safe(comment);
        std::replace_if(safe.begin(), safe.end(), is_control_byte, ' ');
        std::replace(safe.begin(), safe.end(), '{', '(');
        std::replace(safe.begin(), safe.end(), '}', ')');
        if (trim(safe).empty()) return false;
        const std::string braced = std::string("{").append(trim(safe)).append("}");
        for (const std::string_view part : split_words(braced)) word(part);
        return true;
    }

private:
    std::string& text_;
    std::size_t line_start_;
};

}  // namespace

std::string to_pgn(const Game& game, const PgnNotes& notes) {
    std::string text;
    append_tags(text, game, notes);
    text += '\n';

    Game board = game;
    while (!board.moves().empty()) board.undo();
    int number = board.move_number();
    Side turn = board.turn();
    const std::vector<std::string> moves = to_san(std::move(board), game.moves());
    MovetextLines lines(text);
    bool interrupted = true;
    for (std::size_t ply = 0; ply < moves.size(); ++ply, turn = ~turn) {
        const bool white = turn == Side::White;
        lines.word(white || interrupted ? std::to_string(number) + (white ? ". " : "... ") + moves[ply] : moves[ply]);
        if (!white) ++number;
        interrupted = ply < notes.comments.size() && lines.comment(notes.comments[ply]);
    }
    lines.comment(notes.closing_comment);
    lines.word(result_text(notes.result));
    return text + "\n\n";
}

}  // namespace boardwright
