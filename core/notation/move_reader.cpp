// Reads the moves of files and of the command line.
#include <algorithm>

#include <fmt/format.h>

#include "core/notation/move_grammar.hpp"
#include "core/notation/move_text.hpp"
#include "core/support/error.hpp"
#include "core/support/strings.hpp"

namespace boardwright {
namespace {

// Journals and engines give millions of moves in UCI, which need no grammar.
std::optional<Move> find_uci(const Game& game, std::string_view text) {
    std::string_view rest = text;
    const std::optional<Square> from = game.variant().shape.take_square(rest);
    const std::optional<Square> to = game.variant().shape.take_square(rest);
    if (!from || !to || game.variant().traits.steps) return std::nullopt;
    for (const Step& step : game.legal_steps()) {
        if (step.from == *from && step.to == *to && to_uci(game.variant(), step) == text) return Move(step);
    }
    return std::nullopt;
}

constexpr std::size_t most_listed = 12;

std::string list_of(const Game& game, const std::vector<Move>& moves, SanStyle style) {
    Game copy = game;
    std::vector<std::string> texts;
    for (std::size_t i = 0; i < std::min(moves.size(), most_listed); ++i)
        texts.push_back(to_san(copy, moves[i], style));
    if (moves.size() > most_listed) texts.emplace_back("others");
    return join_prose(texts, "or");
}

std::string why_broken_off(const Game& game, const MoveMatch& match) {
    Game trial = game.branch();
    for (const Step& step : match.begun) trial.play_step(step);
    const std::string begun = to_uci(game.variant(), Move(match.begun));
    if (!trial.moves().empty()) return fmt::format("goes on after the turn has ended with {}", begun);
    std::vector<std::string> texts;
    for (const Step& step : trial.legal_steps()) {
        if (texts.size() < most_listed) texts.push_back(to_uci(game.variant(), step));
    }
    if (trial.legal_steps().size() > most_listed) texts.emplace_back("others");
    return fmt::format("{}: after {} and a comma comes {}",
                       match.is_unfinished ? "is only the start of a turn" : "is not legal", begun,
                       join_prose(texts, "or"));
}

std::string why_refused(const Game& game, const MoveMatch& match, SanStyle style) {
    if (!match.moves.empty()) return "could be " + list_of(game, match.moves, style);
    const std::string_view side = side_name(game.turn());
    if (!game.has_legal_move()) {
        return fmt::format("comes after the end of the game ({}, {})", result_text(game.outcome().result),
                           game.outcome().reason);
    }
    if (has_draughts_notation(game.variant()) && match.begun.empty()) {
        return fmt::format("is not legal: {} can play {}", side,
                           list_of(game, game.some_legal_moves(most_listed + 1), style));
    }
    if (!match.looks_like_move()) return "is not a move; write UCI (e2e4) or SAN (Nf3)";
    if (!match.near.empty()) return fmt::format("is not legal; did you mean {}?", list_of(game, match.near, style));
    if (!match.begun.empty()) return why_broken_off(game, match);
    if (game.in_check()) {
        return fmt::format("is not legal: {} is in check, and can play {}", side,
                           list_of(game, game.some_legal_moves(most_listed + 1), style));
    }
    // A longer one would bury the message.
    constexpr std::size_t longest_fen = 100;
    const std::string fen = game.fen();
    return fmt::format("is not legal for {}{}", side, fen.size() <= longest_fen ? " in " + fen : "");
}

}  // namespace

Move parse_move(const Game& game, std::string_view text, SanStyle style) {
    if (const auto move = style == SanStyle::XBoard ? std::nullopt : find_uci(game, text)) return *move;
    const MoveMatch match = match_move(game, text, {.style = style});
    if (match.moves.size() == 1) return match.moves.front();
    throw InputError(fmt::format("{} {}", quote(trim(text)), why_refused(game, match, style)));
}

void play_moves(Game& game, std::string_view text) {
    int count = 0;
    for (const std::string_view numbered : split_words(text)) {
        const std::string_view word = without_move_number(numbered);
        if (word.empty() || word == "e.p.") continue;
        ++count;
        try {
            game.play(parse_move(game, word));
        } catch (const InputError& error) {
            throw InputError(fmt::format("move {} of the list: {}", count, error.what()));
        }
    }
}

}  // namespace boardwright
