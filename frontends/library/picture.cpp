#include <fmt/format.h>

#include "frontends/library/configs.hpp"
#include "frontends/library/states.hpp"
#include "frontends/library/views.hpp"
#include "lab/drawing/board_text.hpp"
#include "lab/drawing/diagram.hpp"

namespace boardwright::v1 {
namespace {

void read_marks(Reader& json, const Shape& shape, DiagramStyle& style) {
    for (const Node* name : json.texts("marks", "").value_or(std::vector<const Node*>())) {
        const auto square = parse_cell(shape, name->text);
        if (square) style.marked |= Region::of(square->index());
        if (!square) json.problems().add(*name, "there is no square " + quote(name->text));
    }
    for (const Node* ends : json.texts("arrows", "").value_or(std::vector<const Node*>())) {
        const auto arrow = parse_arrow(shape, ends->text);
        if (arrow) style.arrows.push_back(*arrow);
        if (!arrow) json.problems().add(*ends, "needs two squares of the board, as in a1b2, not " + quote(ends->text));
    }
}

}  // namespace

std::string Game::text() const {
    return draw_board_as_text(state_->game);
}

std::string Game::svg(std::string_view settings) const {
    return api::with_public_errors([&] {
        boardwright::Game game = state_->game;
        game.undo_steps();
        DiagramStyle style;
        bool is_animated = false;
        api::read_settings(settings, "svg", [&](Reader& json) {
            style.flipped = json.flag("flip", "").value_or(false);
            style.has_coordinates = json.flag("coordinates", "").value_or(true);
            style.pixels_a_square = json.integer("size", "", {8, 1000}).value_or(style.pixels_a_square);
            style.title = json.text("title", "").value_or("");
            read_marks(json, game.variant().shape, style);
            is_animated = json.flag("animate", "").value_or(false);
            style.milliseconds_a_move = json.integer("delay_ms", "", {50, 60'000}).value_or(style.milliseconds_a_move);
        });
        if (const auto end = game.outcome()) style.ending = fmt::format("{}, {}", result_text(end.result), end.reason);
        return is_animated ? draw_game(game, style) : draw_position(game, style);
    });
}

}  // namespace boardwright::v1
