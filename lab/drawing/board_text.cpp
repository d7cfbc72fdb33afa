#include "lab/drawing/board_text.hpp"

#include <fmt/format.h>

#include "core/support/strings.hpp"
#include "variants/board_drawing.hpp"

namespace boardwright {
namespace {

std::string hand_as_text(const Game& game, Side side) {
    const Variant& variant = game.variant();
    std::vector<std::string> parts;
    for (int kind = 0; kind < variant.kind_count(); ++kind) {
        const Man man(side, kind);
        const int count = game.in_hand(man);
        if (count > 0) parts.push_back(variant.letter_of(man) + (count > 1 ? fmt::format(" x{}", count) : ""));
    }
    return fmt::format("{} holds {}.\n", side_name(side), parts.empty() ? "nothing" : join(parts, ", "));
}

}  // namespace

std::string draw_board_as_text(const Game& game) {
    const Variant& variant = game.variant();
    const Region in_play = squares_in_play(variant);
    const Region walls = game.walls();
    const auto cell = [&](Square square) {
        const Man man = game.man_at(square);
        const char* empty = walls.has(square.index()) ? "*" : in_play.has(square.index()) ? "." : "";
        return fmt::format("{:>{}} ", man ? variant.letter_of(man) : empty, sign_width(variant));
    };
    const auto rank_label = [](int number) { return fmt::format("{:>2} ", number); };
    std::string text;
    for (const std::string& line : draw_cells(variant, {cell, rank_label}).lines)
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    if (walls.any()) text += fmt::format("\n* = {}\n", printable(variant.wall_name));
    if (variant.traits.hands) text += '\n' + hand_as_text(game, Side::White) + hand_as_text(game, Side::Black);
    return text;
}

}  // namespace boardwright
