#include "frontends/cli/solution_text.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/notation/pgn_writer.hpp"
#include "core/support/strings.hpp"

namespace boardwright::cli {
namespace {

std::string choices_text(Game game, const std::vector<Move>& moves) {
    std::vector<std::string> texts;
    texts.reserve(moves.size());
    for (const Move& move : moves) texts.push_back(to_san(game, move));
    return join(texts, " ");
}

std::string counted(std::int64_t count, std::string_view one, std::string_view more) {
    return fmt::format("{} {}", count, count == 1 ? one : more);
}

std::string value_text(const Game& game, const proof::Solution& solution) {
    if (!solution.value) return "Unknown.";
    if (solution.value == Verdict::Draw) return "A draw.";
    const Side winner = solution.value == Verdict::Win ? game.turn() : ~game.turn();
    if (solution.plies == 0) return fmt::format("{} has won.", side_name(winner));
    const int plies = solution.plies.value_or(solution.wins_within[winner]);
    if (plies < 0) return fmt::format("{} wins.", side_name(winner));
    return fmt::format("{} wins in {}{} ({}).", side_name(winner), solution.plies ? "" : "at most ",
                       counted((plies + (winner == game.turn() ? 1 : 0)) / 2, "move", "moves"),
                       counted(plies, "ply", "plies"));
}

// A line goes on for as long as there is one reply. Where there are more, each starts a line of its own.
void print_variation(Game& game, const proof::Variation& variation, int ply, std::string text, bool starts_line) {
    if (starts_line || ply % 2 == 0) text += fmt::format("{}{}", ply / 2 + 1, ply % 2 == 0 ? ". " : "... ");
    text += to_san(game, variation.move);
    game.play(variation.move);
    if (variation.replies.size() == 1) {
        print_variation(game, variation.replies.front(), ply + 1, text + ' ', false);
    } else {
        fmt::print("{}\n", printable(text));
        const std::string indent(text.find_first_not_of(' ') + 4, ' ');
        for (const proof::Variation& reply : variation.replies) print_variation(game, reply, ply + 1, indent, true);
    }
    game.undo();
}

}  // namespace

void print_solution(const Game& game, const proof::Solution& solution) {
    fmt::print("{}\n", value_text(game, solution));
    for (const Side side : both_sides) {
        const int none = solution.no_win_within[side];
        if (solution.value || none < 1) continue;
        fmt::print("{} cannot force a win{}.\n", side_name(side),
                   none == proof::Answer::forever ? "" : " within " + counted(none, "ply", "plies"));
    }
    const auto print_moves = [&](std::string_view label, const std::vector<Move>& moves) {
        if (!moves.empty()) fmt::print("{}: {}\n", label, printable(choices_text(game, moves)));
    };
    print_moves(!solution.plies                  ? "Moves that keep it"
                : solution.value == Verdict::Win ? "The quickest"
                                                 : "The longest defence",
                solution.moves);
    print_moves("Not decided", solution.undecided);
    if (!solution.has_all_moves) fmt::print("There are more moves, which were not looked at.\n");
    if (!solution.line.empty()) fmt::print("Line: {}\n", printable(join(to_san(game, solution.line), " ")));
    for (const std::string& note : solution.notes) fmt::print("{}\n", note);
    fmt::print("{}{} nodes in {:.2f} s.\n", solution.value ? fmt::format("Proved by {}: ", solution.method) : "",
               solution.nodes, solution.seconds);
}

void print_problem(const Game& game, const proof::Stipulation& stipulation, const proof::ProblemSolution& solution) {
    const bool is_complete = solution.undecided.empty();
    if (solution.keys.empty()) {
        fmt::print(fmt::runtime(is_complete ? "There is no {}.\n" : "Unknown: no {} has been found.\n"),
                   stipulation.text());
    } else {
        fmt::print("The {} has {}{}.\n", stipulation.text(), is_complete ? "" : "at least ",
                   counted(std::ssize(solution.keys), "key", "keys"));
    }
    Game board = game;
    for (const proof::Variation& key : solution.keys) {
        fmt::print("\n");
        print_variation(board, key, 0, "", true);
        if (key.plies + 1 < stipulation.plies())
            fmt::print("That takes only {}.\n", counted((key.plies + 1) / 2, "move", "moves"));
    }
    if (!solution.has_all_variations) fmt::print("\nThe variations are cut short; --moves goes into one.\n");
    if (!is_complete) fmt::print("\nNot decided: {}\n", printable(choices_text(game, solution.undecided)));
}

}  // namespace boardwright::cli
