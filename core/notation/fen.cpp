#include "core/notation/fen.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "core/game.hpp"
#include "core/notation/moves.hpp"
#include "core/notation/pdn.hpp"
#include "core/support/error.hpp"
#include "core/support/strings.hpp"
#include "core/support/unicode.hpp"

namespace boardwright {
namespace {

constexpr std::size_t max_fen_length = 20'000;
constexpr int max_quiet_plies = 30'000;
constexpr int max_move_number = 1'000'000;

// A name of several letters stands in brackets.
std::string fen_letter(const Variant& variant, Man man) {
    std::string letter = variant.letter_of(man);
    const std::size_t start = letter.starts_with('+') ? 1 : 0;
    return letter.size() > start + 1 ? letter.insert(start, "(") + ')' : letter;
}

Man take_man(const Variant& variant, std::string_view& text, std::string_view where) {
    std::string letter(take_character(text).bytes);
    if (letter == "+" && !text.empty()) letter += take_character(text).bytes;
    if (const std::size_t close = text.find(')'); letter.ends_with('(') && close > 0 && close <= max_letters) {
        letter.replace(letter.size() - 1, 1, text.substr(0, close));
        text.remove_prefix(close + 1);
    }
    const Side side = std::ranges::any_of(letter, is_upper) ? Side::White : Side::Black;
    if (const auto kind = variant.find_letter(side, letter)) return {side, *kind};

    for (int kind = 0; kind < variant.kind_count(); ++kind) {
        const Piece& piece = variant.pieces[kind];
        if (piece.in_army[side] && equal_ignoring_case(piece.san_letter, letter))
            return {side, static_cast<Kind>(kind)};
    }

    std::vector<std::string> letters;
    for (int kind = 0; kind < variant.kind_count(); ++kind) {
        if (variant.pieces[kind].in_army[side]) letters.push_back(fen_letter(variant, Man(side, kind)));
    }
    throw InputError(fmt::format("{} has {}, which is no piece's letter; {}'s are {}", where, quote(letter),
                                 side_name(side), join(letters, " ")));
}

void read_rank(const Variant& variant, std::string_view text, int rank, Diagram& diagram) {
    const std::string where = fmt::format("rank {}", rank + 1);
    std::int64_t file = 0;
    while (!text.empty()) {
        if (is_digit(text[0]) && text[0] != '0') {
            const std::size_t digits = std::min({text.find_first_not_of("0123456789"), text.size(), std::size_t{6}});
            file += parse_integer(text.substr(0, digits)).value_or(0);
            text.remove_prefix(digits);
            continue;
        }
        // A rank that is too long is reported once it has been counted.
        const int index = Square{static_cast<int>(std::min<std::int64_t>(file++, max_board_size - 1)), rank}.index();
        if (text[0] == '*') {
            diagram.holes |= Region::of(index);
            text.remove_prefix(1);
            continue;
        }
        diagram.men[index] = take_man(variant, text, where);
        if (text.starts_with('~')) {
            diagram.promoted |= Region::of(index);
            text.remove_prefix(1);
        }
    }
    if (file != variant.shape.width) {
        throw InputError(fmt::format("{} has {} squares, but the board is {} wide", where, file, variant.shape.width));
    }
}

void read_hands(const Variant& variant, std::string_view text, Diagram& diagram) {
    if (text == "-") return;
    while (!text.empty()) {
        // SFEN writes "3P" for three pawns.
        const std::size_t digits = std::min({text.find_first_not_of("0123456789"), text.size() - 1, std::size_t{4}});
        const int count = static_cast<int>(parse_integer(text.substr(0, digits)).value_or(1));
        text.remove_prefix(digits);
        const Man man = take_man(variant, text, "the hand");
        int& held = diagram.hands[man.side()][man.kind()];
        held += count;
        if (held > max_in_hand) {
            throw InputError(fmt::format("a hand may hold at most {} of one piece", max_in_hand));
        }
    }
}

void read_placement(const Variant& variant, std::string_view text, Diagram& diagram) {
    const std::size_t bracket = text.find('[');
    if (bracket != std::string_view::npos) {
        if (!text.ends_with(']')) throw InputError("the hands must end with ']'");
        read_hands(variant, text.substr(bracket + 1, text.size() - bracket - 2), diagram);
    }
    std::vector<std::string_view> ranks = split(text.substr(0, bracket), '/');
    const int height = variant.shape.height;
    if (variant.traits.hands && bracket == std::string_view::npos && std::ssize(ranks) == height + 1) {
        read_hands(variant, ranks.back(), diagram);
        ranks.pop_back();
    }
    if (std::ssize(ranks) != height) {
        const std::string found =
            ranks.size() == 1 ? "there is one rank" : fmt::format("there are {} ranks", ranks.size());
        throw InputError(fmt::format("{}, but the board has {}", found, height));
    }
    for (int rank = height - 1; rank >= 0; --rank) read_rank(variant, ranks[height - 1 - rank], rank, diagram);
}

bool is_count(std::string_view field) {
    return std::ranges::all_of(field, is_digit);
}

int read_count(std::string_view field, std::string_view what, int most) {
    const auto value = parse_integer(field);
    if (!value || *value > most) throw InputError(fmt::format("the {} may be at most {}", what, most));
    return static_cast<int>(*value);
}

// The fields after the side to move. Any of them may be left out from the end.
void read_state(const std::vector<std::string_view>& fields, Diagram& diagram) {
    const auto is_extra = [](std::string_view field) { return field.find_first_of("+:") != std::string_view::npos; };
    std::vector<std::string_view> plain;
    for (const std::string_view field : fields) {
        if (is_extra(field)) diagram.extras.emplace_back(field);
        if (!is_extra(field)) plain.push_back(field);
    }
    std::size_t next = 0;
    if (next < plain.size() && !is_count(plain[next])) diagram.castling = plain[next++];
    // Counting rules keep a number in the en passant field.
    if (next < plain.size() && (!is_count(plain[next]) || plain.size() - next > 2))
        diagram.en_passant = to_lower(plain[next++]);
    for (std::size_t i = next; i < plain.size(); ++i) {
        if (!is_count(plain[i]) || i >= next + 2) {
            throw InputError(fmt::format("unexpected {}; a FEN ends with two counts of moves", quote(plain[i])));
        }
    }
    if (next < plain.size()) diagram.quiet_plies = read_count(plain[next++], "half-move clock", max_quiet_plies);
    if (next < plain.size()) diagram.move_number = std::max(1, read_count(plain[next], "move number", max_move_number));
}

// A board without hands, the side, the hands, and perhaps a number. A FEN has more fields, or its hands by the board.
bool is_sfen(const Variant& variant, const std::vector<std::string_view>& fields) {
    if (!variant.traits.hands || !has_promoted_forms(variant) || fields.size() < 3 || is_count(fields[2])) return false;
    if (fields[0].ends_with(']') || std::ranges::count(fields[0], '/') == variant.shape.height) return false;
    return fields.size() == 3 || (fields.size() == 4 && is_count(fields[3]));
}

// The first player is called Black, and each ply is a move.
void read_sfen_state(const Variant& variant, const std::vector<std::string_view>& fields, Diagram& diagram) {
    diagram.turn = ~diagram.turn;
    read_hands(variant, fields[2], diagram);
    if (fields.size() > 3)
        diagram.move_number = std::max(1, (read_count(fields[3], "move number", max_move_number) + 1) / 2);
}

// Without what the file or the protocol around it has left on it.
std::vector<std::string_view> fen_fields(std::string_view text) {
    std::vector<std::string_view> fields = split_words(text.substr(0, text.find_last_not_of("; \t") + 1));
    if (fields.size() > 1 && (fields[0] == "sfen" || fields[0] == "fen")) fields.erase(fields.begin());
    return fields;
}

// Whether a right that the usual castling cannot back is more than a leftover: it names the file of a man, or the
// whole back rank is there in another order.
bool is_shuffled_right(const Variant& variant, const Diagram& diagram, char right) {
    const Side side = is_upper(right) ? Side::White : Side::Black;
    const auto back_rank = [&](const Diagram& of) {
        return std::span(of.men).subspan(Square{0, variant.shape.own_rank(side, 0)}.index(), variant.shape.width);
    };
    const int file = to_lower(right) - 'a';
    if (to_lower(right) != 'k' && file >= 0 && file < variant.shape.width) {
        const Man man = back_rank(diagram)[file];
        return man && man.side() == side && file != 0 && file != variant.shape.width - 1;
    }
    const Diagram start = parse_fen(variant, variant.setups.front().fen);
    return std::ranges::is_permutation(back_rank(diagram), back_rank(start));
}

std::string format_rank(const Variant& variant, const Diagram& diagram, int rank) {
    std::string text;
    int empty = 0;
    for (int file = 0; file < variant.shape.width; ++file) {
        const int index = Square{file, rank}.index();
        const Man man = diagram.men[index];
        if (!man && !(variant.shape.holes | diagram.holes).has(index)) {
            ++empty;
            continue;
        }
        if (empty > 0) text += std::to_string(std::exchange(empty, 0));
        text += man ? fen_letter(variant, man) : "*";
        if (diagram.promoted.has(index)) text += '~';
    }
    return empty > 0 ? text + std::to_string(empty) : text;
}

}  // namespace

Region Diagram::squares_of(Man man) const {
    Region region{};
    for (int index = 0; index < std::ssize(men); ++index) {
        if (men[index] == man) region |= Region::of(index);
    }
    return region;
}

Diagram parse_fen(const Variant& variant, std::string_view text) {
    if (text.size() > max_fen_length)
        throw InputError(fmt::format("a FEN may have at most {} characters", max_fen_length));
    if (is_pdn_fen(text)) return parse_pdn_fen(variant, text, starts_with_black(variant));
    const std::vector<std::string_view> fields = fen_fields(text);
    if (fields.empty()) throw InputError("the FEN is empty");
    Diagram diagram;
    read_placement(variant, fields[0], diagram);
    if (fields.size() == 1) return diagram;

    const std::string turn = to_lower(fields[1]);
    // In xiangqi the first player is Red.
    if (turn != "w" && turn != "r" && turn != "b")
        throw InputError(fmt::format("the side to move is w or b, not {}", quote(fields[1])));
    diagram.turn = turn == "b" ? Side::Black : Side::White;
    if (is_sfen(variant, fields)) {
        read_sfen_state(variant, fields, diagram);
    } else {
        read_state({fields.begin() + 2, fields.end()}, diagram);
    }
    return diagram;
}

std::string format_fen(const Variant& variant, const Diagram& diagram) {
    std::string text;
    for (int rank = variant.shape.height - 1; rank >= 0; --rank) {
        text += format_rank(variant, diagram, rank) + (rank > 0 ? "/" : "");
    }
    if (variant.traits.hands) {
        text += '[';
        for (const Side side : both_sides) {
            for (int kind = variant.kind_count() - 1; kind >= 0; --kind) {
                for (int i = 0; i < diagram.hands[side][kind]; ++i) text += fen_letter(variant, Man(side, kind));
            }
        }
        text += ']';
    }
    text += fmt::format(" {} {} {}", diagram.turn == Side::White ? 'w' : 'b', diagram.castling, diagram.en_passant);
    // Our own fields come last, where other programs pass over them.
    std::string own;
    for (const std::string& extra : diagram.extras) (extra.find(':') == std::string::npos ? text : own) += ' ' + extra;
    return text + fmt::format(" {} {}{}", diagram.quiet_plies, diagram.move_number, own);
}

void reset_leniently(Game& game, std::string_view fen) {
    const auto accepts = [&](std::string_view text) {
        try {
            game.reset(text);
            return true;
        } catch (const InputError&) {
            return false;
        }
    };
    if (is_pdn_fen(fen)) return game.reset(fen);
    if (accepts(fen)) return;
    const Variant& variant = game.variant();
    const Diagram diagram = parse_fen(variant, fen);
    const std::vector<std::string_view> fields = fen_fields(fen);
    const auto with = [&](const std::string& castling, const std::string& en_passant) {
        std::vector<std::string> changed(fields.begin(), fields.end());
        if (fields.size() > 2 && fields[2] == diagram.castling) changed[2] = castling.empty() ? "-" : castling;
        if (fields.size() > 3 && is_letter(fields[3][0])) changed[3] = en_passant;
        return join(changed, " ");
    };
    game.reset(with("", "-"));
    std::string rights;
    for (const char right : diagram.castling) {
        if (rights.find(right) != std::string::npos) continue;
        if (accepts(with(rights + right, "-"))) {
            rights += right;
        } else if (!is_letter(right)) {
            throw InputError(fmt::format("{} are not castling rights", quote(diagram.castling)));
        } else if (!variant.traits.free_castling && is_shuffled_right(variant, diagram, right)) {
            throw InputError(fmt::format("the castling right {} is that of a shuffled start, which {} does not have",
                                         quote(std::string(1, right)), variant.name));
        }
    }
    accepts(with(rights, diagram.en_passant));
}

}  // namespace boardwright
