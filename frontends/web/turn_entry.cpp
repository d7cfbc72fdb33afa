#include "frontends/web/turn_entry.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/notation/move_grammar.hpp"
#include "core/support/error.hpp"
#include "core/support/strings.hpp"

namespace boardwright::web {
namespace {

// A lone jump or removal is still the user's to make, so that no man vanishes unasked.
bool next_step_is_automatic(const Game& game) {
    if (game.steps().empty() || game.legal_steps().size() != 1) return false;
    const MoveType type = game.legal_steps().front().type;
    return type == MoveType::Wall || type == MoveType::Stop;
}

void play_automatic_steps(Game& game) {
    while (next_step_is_automatic(game)) game.play_step(game.legal_steps().front());
}

// Gives whether the text is a turn, or the start of one.
bool play_if_legal(Game& game, std::string_view text) {
    const MoveMatch match = match_move(game, text, {});
    const bool is_whole = match.moves.size() == 1;
    if (!is_whole && !match.is_unfinished) return false;
    for (const Step& step : is_whole ? match.moves.front().steps() : match.begun) game.play_step(step);
    play_automatic_steps(game);
    return true;
}

}  // namespace

bool play_recorded(Game& game, const std::string& uci) {
    const bool is_null = uci == "0000" && std::ranges::count(game.legal_steps(), MoveType::Pass, &Step::type) == 0;
    is_null ? game.play_null() : game.play(parse_move(game, uci));
    return is_null;
}

void enter_steps(Game& game, const std::vector<std::string>& steps) {
    const std::size_t plies = game.moves().size();
    for (const std::string& uci : steps) {
        const auto is_meant = [&](const Step& step) { return to_uci(game.variant(), step) == uci; };
        const auto step = std::ranges::find_if(game.legal_steps(), is_meant);
        if (game.moves().size() > plies || step == game.legal_steps().end())
            throw InputError(fmt::format("the turn cannot go on with {}", quote(uci)));
        game.play_step(*step);
        play_automatic_steps(game);
    }
}

void enter_text(Game& game, std::string_view text) {
    std::string turn(text);
    if (!game.steps().empty()) {
        const std::string begun = to_uci(game.variant(), Move(game.steps()));
        game.undo_steps();
        // A gate follows a stroke, and the next square of a chain an x.
        for (const char joint : {',', '/', 'x'}) {
            if (play_if_legal(game, (begun + joint).append(turn))) return;
        }
        turn = begun + ',' + turn;
    }
    // For the reason why it is refused.
    if (!play_if_legal(game, turn)) game.play(parse_move(game, turn));
}

std::vector<std::string> entered_steps(const Game& game) {
    Game trial = game.branch();
    trial.undo_steps();
    std::vector<std::string> entered;
    for (const Step& step : game.steps()) {
        if (!next_step_is_automatic(trial)) entered.push_back(to_uci(game.variant(), step));
        trial.play_step(step);
    }
    return entered;
}

}  // namespace boardwright::web
