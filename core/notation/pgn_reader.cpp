#include "core/notation/pgn_reader.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/notation/move_text.hpp"
#include "core/notation/pdn.hpp"

namespace boardwright {
namespace {

using TokenType = PgnGame::Token::Type;

// Without spaces, and with "-" between the two scores.
std::string plain_score(std::string_view text) {
    std::string score = without_typography(text);
    std::erase_if(score, is_space);
    std::ranges::replace(score, ':', '-');
    std::ranges::replace(score, ',', '.');
    return score;
}

std::optional<Result> parse_result(std::string_view text) {
    const std::string score = plain_score(text);
    if (score == "1-0" || score == "2-0") return Result::WhiteWins;
    if (score == "0-1" || score == "0-2") return Result::BlackWins;
    if (score == "1/2-1/2" || score == "1/2" || score == "0.5-0.5" || score == "1-1") return Result::Draw;
    if (score == "*") return Result::Ongoing;
    return std::nullopt;
}

// The export format's glyph for a judgement, or else the judgement as a comment.
std::string as_annotation(std::string_view judgement) {
    constexpr std::array<std::string_view, 6> glyphs{"!", "?", "!!", "??", "!?", "?!"};
    const auto glyph = std::ranges::find(glyphs, judgement);
    return glyph != glyphs.end() ? fmt::format("${}", glyph - glyphs.begin() + 1) : fmt::format("{{{}}}", judgement);
}

// Where a judgement that is joined to a move begins.
std::size_t judged_move_length(std::string_view word) {
    for (std::size_t at = 2; at < word.size(); ++at) {
        const std::string_view rest = word.substr(at);
        const bool starts_sign = rest[0] == '!' || rest[0] == '?' || static_cast<unsigned char>(rest[0]) >= 0xC0;
        if (starts_sign && is_annotation(rest)) return at;
    }
    return word.size();
}

std::size_t word_length(std::string_view text) {
    if (text.starts_with('*')) return 1;
    // Shogi writes a drop with a star.
    const auto is_drop = [&](std::size_t at) {
        return is_upper(text[at - 1]) && at + 1 < text.size() && (is_lower(text[at + 1]) || is_digit(text[at + 1]));
    };
    std::size_t end = 1;
    while (end < text.size() && !is_space(text[end]) && !text.substr(end).starts_with("\u00A0") &&
           std::string_view("{}();$[").find(text[end]) == std::string_view::npos &&
           (text[end] != '*' || is_drop(end))) {
        ++end;
    }
    return std::min(end, text.size());
}

// The length of a result that is written as three words, such as "1 - 0"; or 0.
std::size_t spaced_result_length(std::string_view text) {
    std::size_t length = word_length(text);
    for (const bool is_dash : {true, false}) {
        length = std::min(text.find_first_not_of(' ', length), text.size());
        const std::string_view word = text.substr(length, word_length(text.substr(length)));
        if (word.empty() || (is_dash && (is_letter(word[0]) || plain_score(word) != "-"))) return 0;
        length += word.size();
    }
    return parse_result(text.substr(0, length)) ? length : 0;
}

// Takes `[Name "value"]` from the front of `text`. Quotes that a careless writer left unescaped are kept.
std::optional<PgnTag> take_quoted_tag(std::string_view& text) {
    const auto skip_spaces = [&](std::size_t at) { return std::min(text.find_first_not_of(" \t", at), text.size()); };
    const std::size_t name = skip_spaces(1);
    std::size_t at = std::min(text.find_first_of(" \t\"[]{}%", name), text.size());
    PgnTag tag{.name = std::string(text.substr(name, at - name))};
    at = skip_spaces(at);
    if (tag.name.empty() || !text.substr(at).starts_with('"')) return std::nullopt;
    for (++at; at < text.size(); ++at) {
        const std::string_view rest = text.substr(at);
        // A value that ends in a lone backslash, as a Windows folder may, still ends.
        if (rest.starts_with("\\\\") || (rest.starts_with("\\\"") && rest != "\\\"]")) {
            ++at;
        } else if (rest[0] == '"' && text.substr(skip_spaces(at + 1)).starts_with(']')) {
            text.remove_prefix(skip_spaces(at + 1) + 1);
            return tag;
        }
        tag.value += text[at];
    }
    return std::nullopt;
}

// Also takes `[Round 3]` and `[White “Réti”]`, as people type them.
std::optional<PgnTag> take_tag(std::string_view& text) {
    if (std::optional<PgnTag> tag = take_quoted_tag(text)) return tag;
    const std::size_t end = text.find(']');
    if (end == std::string_view::npos) return std::nullopt;
    const std::string straight = with_straight_quotes(text.substr(0, end + 1));
    std::string_view retyped = straight;
    std::optional<PgnTag> tag = take_quoted_tag(retyped);
    if (!tag) {
        const std::string_view inside = trim(text.substr(1, end - 1));
        const std::size_t gap = inside.find_first_of(" \t");
        if (gap == std::string_view::npos || !is_letter(inside[0]) || straight.find('"') != std::string::npos)
            return std::nullopt;
        std::string_view value = trim(inside.substr(gap));
        if (value.size() > 1 && value.front() == '\'' && value.back() == '\'')
            value = value.substr(1, value.size() - 2);
        tag = PgnTag{std::string(inside.substr(0, gap)), std::string(value)};
    }
    text.remove_prefix(end + 1);
    return tag;
}

// Xiangqi and shogi have their own names for the players.
void name_players(PgnTags& tags) {
    for (const auto& [theirs, ours] : {std::pair{"Red", "White"}, {"Sente", "White"}, {"Gote", "Black"}}) {
        const auto name = find_tag(tags, theirs);
        if (name && !find_tag(tags, ours)) tags.push_back({ours, std::string(*name)});
    }
}

}  // namespace

// Reads one game. After a mistake it keeps nothing more, and reads on only to find where the next game starts.
class PgnReader::Parser {
public:
    Parser(PgnReader& reader, PgnGame& game) : reader_(reader), game_(game) {}

    bool read() {
        while (!ended_ && skip_space()) step();
        if (game_.line == 0) return false;
        if (!open_variations_.empty()) fail("this variation is never closed", open_variations_.back());
        settle_result();
        name_players(game_.tags);
        return true;
    }

private:
    std::string_view rest() const { return std::string_view(reader_.line_).substr(reader_.taken_); }
    int line() const { return reader_.lines_.line_number(); }
    void skip_line() { reader_.taken_ = reader_.line_.size(); }

    bool next_line() {
        reader_.taken_ = 0;
        const bool more = reader_.lines_.next(reader_.line_);
        while (!reader_.line_.empty() && is_space(reader_.line_.back())) reader_.line_.pop_back();
        return more;
    }

    // False at the end of the file.
    bool skip_space() {
        constexpr std::string_view no_break_space = "\xC2\xA0";
        for (;;) {
            if (rest().empty()) {
                if (!next_line()) return false;
                after_blank_line_ = after_blank_line_ || rest().empty();
                if (rest().starts_with('%')) read_line_comment();
            } else if (is_space(rest()[0]) || rest().starts_with(no_break_space)) {
                reader_.taken_ += is_space(rest()[0]) ? 1 : no_break_space.size();
            } else {
                return true;
            }
        }
    }

    void fail(std::string message, int where) {
        if (game_.line == 0) game_.line = where;
        if (!game_.problem) game_.problem = Problem{.file = game_.file, .line = where, .message = std::move(message)};
    }

    void claim_line() {
        if (game_.first_line == 0) game_.first_line = line();
        game_.last_line = line();
    }

    void annotate(std::string text) {
        claim_line();
        if (reader_.keeps_annotations_ && game_.movetext.size() < max_tokens)
            game_.movetext.push_back({TokenType::Annotation, line(), std::move(text)});
    }

    void read_line_comment() {
        std::string text(trim(rest().substr(1)));
        std::ranges::replace(text, '}', ')');
        annotate('{' + text + '}');
        skip_line();
    }

    void step() {
        switch (rest()[0]) {
            case '[':
                return read_tag();
            case '{':
                return read_comment();
            case ';':
                return read_line_comment();
            case '(':
            case ')':
                return read_bracket();
            case '}':
                ++reader_.taken_;
                return fail("this } closes no comment", line());
            default:
                return read_word();
        }
    }

    // Joins the lines of a tag that has been broken across them. False if it is never closed.
    bool gather_tag() {
        constexpr int most_lines = 8;
        const int opened = line();
        while (rest().find(']') == std::string_view::npos) {
            const std::string start(rest());
            if (!next_line() || rest().empty() || rest().starts_with('[') || line() - opened > most_lines) {
                after_blank_line_ = rest().empty();
                fail(fmt::format("{} is not a tag such as [Event \"name\"]", quote(start)), opened);
                return false;
            }
            reader_.line_ = start + ' ' + std::string(trim(rest()));
        }
        return true;
    }

    void read_tag() {
        // Among the moves, a bracket that does not start a line is more likely a stray than a careless tag.
        const bool may_be_careless = !in_movetext_ || trim(reader_.line_).size() == rest().size();
        if (may_be_careless && in_movetext_ && rest().find(']') == std::string_view::npos) {
            ended_ = true;
            return;
        }
        if (may_be_careless && !gather_tag()) return;
        std::string_view text = rest();
        std::optional<PgnTag> tag = may_be_careless ? take_tag(text) : take_quoted_tag(text);
        // A game with neither moves nor a result ends where one of its tags comes again after a gap.
        const bool repeats = tag && after_blank_line_ && !game_.problem && game_.tag(tag->name);
        if (tag && (in_movetext_ || repeats)) {
            ended_ = true;
            return;
        }
        if (!tag) {
            // A broken tag at the start of a line belongs to the next game, if this one's moves are over.
            ended_ = in_movetext_ && after_blank_line_ && reader_.taken_ == 0;
            if (ended_) return;
            fail(fmt::format("{} is not a tag such as [Event \"name\"]", quote(rest())), line());
            return skip_line();
        }
        tag_bytes_ += rest().size() - text.size();
        reader_.taken_ += rest().size() - text.size();
        after_blank_line_ = false;
        claim_line();
        if (game_.line == 0) game_.line = line();
        if (game_.tags.size() >= max_tags || tag_bytes_ > max_tag_bytes) {
            return fail(fmt::format("a game may have at most {} tags of {} bytes in all", max_tags, max_tag_bytes),
                        line());
        }
        if (equal_ignoring_case(tag->name, "FEN") && game_.fen_line == 0) game_.fen_line = line();
        if (equal_ignoring_case(tag->name, "GameType")) game_.is_pdn = GameType::parse(tag->value).has_value();
        if (equal_ignoring_case(tag->name, "FEN") && is_pdn_fen(tag->value)) game_.is_pdn = true;
        game_.tags.push_back(std::move(*tag));
    }

    // A comment that is never closed ends at the next game: a whole tag on a line after a blank one, or an Event tag.
    void read_comment() {
        const int opened = line();
        claim_line();
        for (std::string kept;;) {
            const std::size_t end = rest().find('}');
            if (reader_.keeps_annotations_) kept.append(rest().substr(0, end));
            if (end != std::string_view::npos) {
                reader_.taken_ += end + 1;
                return annotate(kept + '}');
            }
            if (reader_.keeps_annotations_) kept += ' ';
            const bool blank = rest().empty();
            if (!next_line()) break;
            std::string_view text = trim(rest());
            const std::optional<PgnTag> tag = text.starts_with('[') ? take_quoted_tag(text) : std::nullopt;
            if (tag && text.empty() && (blank || equal_ignoring_case(tag->name, "Event"))) break;
        }
        fail("this comment is never closed", opened);
        ended_ = true;
    }

    void read_bracket() {
        const bool opens = rest()[0] == '(';
        ++reader_.taken_;
        add(opens ? TokenType::OpenVariation : TokenType::CloseVariation, opens ? "(" : ")");
        if (!opens) {
            if (open_variations_.empty()) return fail("this ) closes no variation", line());
            open_variations_.pop_back();
        } else if (open_variations_.size() >= max_variation_depth) {
            fail(fmt::format("variations may be nested at most {} deep", max_variation_depth), line());
        } else {
            open_variations_.push_back(line());
        }
    }

    // In PDN a star also marks a forced move.
    bool is_forced_mark() const {
        if (!game_.is_pdn || rest()[0] != '*' || !in_movetext_ || reader_.taken_ == 0) return false;
        const char before = reader_.line_[reader_.taken_ - 1];
        const std::string_view after = trim(rest().substr(1));
        return is_digit(before) || before == '!' || before == '?' ||
               (pdn_move_length(after, false) > 0 && !after.starts_with("1."));
    }

    // Gives false if none stands here.
    bool read_draughts_move() {
        std::size_t length = pdn_move_length(rest(), !game_.is_pdn);
        if (length == 0) return false;
        // Any judgement follows its last digit.
        length += word_length(rest().substr(length - 1)) - 1;
        std::string word(rest().substr(0, length));
        std::erase(word, ' ');
        // These are results, or castling.
        if (parse_result(word) || without_move_number(word).starts_with("0-")) return false;
        game_.is_pdn = game_.is_pdn || !in_movetext_;
        if (!game_.is_pdn) return false;
        reader_.taken_ += length;
        read_move(word);
        return true;
    }

    void read_word() {
        if (is_forced_mark()) {
            ++reader_.taken_;
            return annotate("$7");
        }
        if (read_draughts_move()) return;
        const bool may_be_result = !is_letter(rest()[0]);
        const std::size_t length = std::max(word_length(rest()), may_be_result ? spaced_result_length(rest()) : 0);
        const std::string_view word = rest().substr(0, length);
        reader_.taken_ += length;
        if (const std::optional<Result> result = may_be_result ? parse_result(word) : std::nullopt) {
            begin_movetext();
            if (!open_variations_.empty()) return;
            marker_ = result;
            ended_ = true;
            // Chess servers give the reason after the result.
            if (rest().starts_with(" {") && rest().ends_with('}')) read_comment();
        } else if (word[0] == '$') {
            annotate(std::string(word));
        } else {
            read_move(word);
        }
    }

    void read_move(std::string_view word) {
        constexpr std::string_view ellipsis = "…";
        const std::string_view after_digits = word.substr(std::min(word.find_first_not_of("0123456789"), word.size()));
        // The oldest PDN may write 11-15 as 1115.
        if (game_.is_pdn && after_digits.empty() && word.size() == 4 && !is_null_move(word))
            return add(TokenType::Move, fmt::format("{}-{}", word.substr(0, 2), word.substr(2)));
        if (after_digits.empty() && !is_null_move(word)) return;
        if (after_digits.starts_with('.')) numbered_token_ = game_.movetext.size();
        word = after_digits.starts_with(ellipsis) ? after_digits.substr(ellipsis.size()) : without_move_number(word);
        if (word.empty()) return;
        if (is_annotation(word)) return annotate(as_annotation(word));
        const std::size_t length = judged_move_length(word);
        const std::string plain = without_typography(word.substr(0, length));
        add(TokenType::Move, is_null_move(plain) ? plain : word.substr(0, length));
        if (length < word.size()) annotate(as_annotation(word.substr(length)));
    }

    void begin_movetext() {
        claim_line();
        if (game_.line == 0) game_.line = line();
        in_movetext_ = true;
        after_blank_line_ = false;
    }

    void add(TokenType type, std::string_view text) {
        begin_movetext();
        if (game_.problem) return;
        if (text.size() > longest_move_text) return fail(quote(text) + " is not a move", line());
        if (game_.movetext.size() >= max_tokens) {
            return fail(fmt::format("a game may have at most {} moves, variations included", max_tokens), line());
        }
        game_.movetext.push_back({type, line(), std::string(text)});
    }

    // The 0-0 of a double forfeit was taken for castling, and a draughts score such as 4-6 for a move; which they are
    // only after a move number.
    void drop_odd_result(const std::string& score) {
        std::vector<PgnGame::Token>& tokens = game_.movetext;
        const auto last = std::find_if(tokens.rbegin(), tokens.rend(),
                                       [](const auto& token) { return token.type != TokenType::Annotation; });
        if (last == tokens.rend() || plain_score(last->text) != score) return;
        const std::size_t index = tokens.rend() - last - 1;
        if (index == 0 || index != numbered_token_) tokens.erase(std::prev(last.base()));
    }

    // The tag and the closing marker may each be missing or "*", but they may not name different results.
    void settle_result() {
        const std::string_view tag = game_.tag("Result").value_or("*");
        if (!marker_ && (plain_score(tag) == "0-0" || game_.is_pdn)) drop_odd_result(plain_score(tag));
        const Result tagged = parse_result(tag).value_or(Result::Ongoing);
        const Result marked = marker_.value_or(Result::Ongoing);
        game_.result = marked == Result::Ongoing ? tagged : marked;
        if (tagged != Result::Ongoing && tagged != game_.result) {
            fail(fmt::format("the moves end in {}, but the Result tag says {}", result_text(marked),
                             result_text(tagged)),
                 line());
        }
    }

    PgnReader& reader_;
    PgnGame& game_;
    // The line of each.
    std::vector<int> open_variations_;
    std::optional<Result> marker_;
    std::size_t tag_bytes_ = 0;
    // The token that follows the latest move number.
    std::size_t numbered_token_ = 0;
    bool in_movetext_ = false;
    bool after_blank_line_ = false;
    bool ended_ = false;
};

bool PgnReader::next(PgnGame& game) {
    game = {.file = lines_.name(), .is_pdn = to_lower(lines_.name()).ends_with(".pdn")};
    return Parser(*this, game).read();
}

}  // namespace boardwright
