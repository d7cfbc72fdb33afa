#include <algorithm>

#include "core/notation/moves.hpp"
#include "core/notation/pdn.hpp"
#include "core/support/strings.hpp"
#include "core/support/wrapping.hpp"
#include "frontends/cli/json_output.hpp"
#include "frontends/cli/shared_options.hpp"
#include "lab/drawing/board_text.hpp"
#include "variants/piece_diagram.hpp"
#include "variants/piece_words.hpp"

namespace boardwright::cli {
namespace {

void print_wrapped(const std::string& lead, const std::string& text) {
    constexpr std::size_t columns = 100;
    fmt::print("{}", wrapped(lead, printable(text), columns));
}

struct MoveList {
    std::vector<std::string> texts;
    // If not, there are too many whole turns to list, and these are the steps that one can begin with.
    bool is_whole = true;
};

MoveList sorted_moves(const Game& game, const auto& spell) {
    constexpr std::size_t most_turns = 10'000;
    const auto moves = game.try_legal_moves(game.variant().traits.steps ? most_turns : Game::max_listed_moves);
    MoveList list{.is_whole = moves.has_value()};
    if (moves) {
        for (const Move& move : *moves) list.texts.push_back(spell(move));
    } else {
        for (const Step& step : game.legal_steps()) list.texts.push_back(to_uci(game.variant(), step));
    }
    std::ranges::sort(list.texts);
    return list;
}

std::vector<std::string> setup_names(const Variant& variant) {
    std::vector<std::string> names;
    names.reserve(variant.setups.size());
    for (const Setup& setup : variant.setups) names.push_back(setup.name);
    return names;
}

std::string pdn_fen_of(const Game& game) {
    return format_pdn_fen(game.variant(), parse_fen(game.variant(), game.fen()));
}

void print_position(Game game) {
    const Outcome outcome = game.outcome();
    fmt::print("{}\nFEN: {}\n", draw_board_as_text(game), game.fen());
    if (has_pdn_fen(game.variant())) fmt::print("PDN FEN: {}\n", pdn_fen_of(game));
    if (outcome) {
        fmt::print("The game is over: {} ({}).\n", result_text(outcome.result), outcome.reason);
    } else {
        fmt::print("{} to move{}.\n", side_name(game.turn()), game.in_check() ? ", in check" : "");
    }
    const auto [moves, is_whole] = sorted_moves(game, [&](const Move& move) { return to_san(game, move); });
    if (moves.empty()) return;
    print_wrapped(is_whole ? fmt::format("{} legal move{}: ", moves.size(), moves.size() == 1 ? "" : "s")
                           : "Too many turns to list; they begin: ",
                  join(moves, " "));
}

std::string piece_heading(const Variant& variant, Kind kind) {
    const Piece& piece = variant.pieces[kind];
    const Side owner = piece.in_army[Side::White] ? Side::White : Side::Black;
    std::vector<std::string> notes;
    if (!piece.betza.empty()) notes.push_back(piece.betza);
    if (piece.royal) notes.emplace_back("royal");
    if (!piece.in_army[~owner]) notes.push_back(fmt::format("{} only", side_name(owner)));
    return notes.empty() ? piece.name : fmt::format("{} ({})", piece.name, join(notes, ", "));
}

void print_pieces(const Variant& variant) {
    fmt::print("\nPieces\n");
    bool has_diagram = false;
    for (int kind = 0; kind < variant.kind_count(); ++kind) {
        const Piece& piece = variant.pieces[kind];
        const Man man(piece.in_army[Side::White] ? Side::White : Side::Black, kind);
        print_wrapped(fmt::format("{:>3}  ", variant.letter_of(man)),
                      piece_heading(variant, kind) + ": " + describe_piece(variant, piece));
        const std::vector<std::string> rows = diagram_for_reader(variant.shape, piece);
        has_diagram = has_diagram || !rows.empty();
        if (!rows.empty()) fmt::print("\n       {}\n\n", join(rows, "\n       "));
    }
    if (has_diagram) fmt::print("     {}\n", diagram_legend);
}

void print_variant(const Variant& variant) {
    print_pieces(variant);
    fmt::print("\nRules\n");
    for (const std::string& sentence : variant.explanations) print_wrapped("  - ", sentence);
    if (std::ranges::any_of(variant.setups, [](const Setup& setup) { return setup.shuffle.has_value(); })) {
        print_wrapped("  - ", "The pieces are shuffled before each game, alike for both sides.");
    }
    if (variant.setups.size() == 1) return;
    fmt::print("\n");
    print_wrapped("Setups: ", join(setup_names(variant), ", "));
}

Json position_json(const Game& game) {
    const Variant& variant = game.variant();
    Json pieces = Json::array();
    for (const Piece& piece : variant.pieces) {
        pieces.push_back({{"name", piece.name},
                          {"letter", piece.letter},
                          {"moves", piece.betza},
                          {"description", describe_piece(variant, piece)}});
    }
    const Outcome outcome = game.outcome();
    const MoveList moves = sorted_moves(game, [&](const Move& move) { return to_uci(variant, move); });
    return {{"variant", variant.name},
            {"fen", game.fen()},
            {"pdn_fen", has_pdn_fen(variant) ? Json(pdn_fen_of(game)) : Json()},
            {"legal_moves", moves.is_whole ? Json(moves.texts) : Json()},
            {"first_steps", moves.is_whole ? Json() : Json(moves.texts)},
            {"result", result_text(outcome.result)},
            {"reason", outcome.reason},
            {"in_check", game.in_check()},
            {"rules", variant.explanations},
            {"pieces", pieces},
            {"setups", setup_names(variant)}};
}

ExitStatus run_show(const Arguments& arguments) {
    const Game game = read_position(arguments);
    if (arguments.json()) {
        print_json(position_json(game));
        return Done;
    }
    const Variant& variant = game.variant();
    print_wrapped("", variant.description.empty() ? variant.name : variant.name + ": " + variant.description);
    fmt::print("\n");
    print_position(game);
    print_variant(variant);
    return Done;
}

}  // namespace

Command show_command() {
    return {.name = "show",
            .summary = "Draws a position and explains its variant's rules.",
            .example = "show -v microchess --setup elena --moves \"c3 b4\"",
            .options = position_options(),
            .run = run_show};
}

}  // namespace boardwright::cli
