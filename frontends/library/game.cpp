#include <fmt/format.h>

#include "core/game_state.hpp"
#include "core/notation/moves.hpp"
#include "core/notation/pgn_writer.hpp"
#include "core/setups.hpp"
#include "core/support/strings.hpp"
#include "frontends/library/states.hpp"
#include "frontends/library/views.hpp"

namespace boardwright::v1 {
namespace {

template <class Value>
Value ask_position(const boardwright::Game& game, auto&& question) {
    return visit_geometry<Value>(game, [&]<class G>(const GameOn<G>& state) {
        return question(api::PositionView<G>(state.rules(), state.position()));
    });
}

std::vector<std::string> spelt(const boardwright::Game& game, const auto& moves) {
    std::vector<std::string> texts;
    texts.reserve(moves.size());
    for (const auto& move : moves) texts.push_back(to_uci(game.variant(), move));
    return texts;
}

}  // namespace

const boardwright::Game& Game::State::between_turns() const {
    if (game.steps().empty()) return game;
    throw Error("the turn is unfinished after " + join(spelt(game, game.steps()), ",") + "; finish it or take it back");
}

boardwright::Game Game::State::fresh() const {
    boardwright::Game start = game.branch();
    start.reset(game.variant().setups.front().fen);
    return start;
}

Game::Game(std::unique_ptr<State> state) : state_(std::move(state)) {}
Game::Game(const Game& other) : Position(other), state_(std::make_unique<State>(*other.state_)) {}
Game::~Game() = default;

Game& Game::operator=(const Game& other) {
    if (this != &other) *state_ = *other.state_;
    return *this;
}

const Variant& Game::variant() const {
    return state_->variant;
}

const std::string& Game::definition() const {
    return state_->game.variant().definition;
}

const std::vector<std::string>& Game::rules() const {
    return state_->game.variant().explanations;
}

std::vector<std::string> Game::setups() const {
    std::vector<std::string> names;
    std::ranges::transform(state_->game.variant().setups, std::back_inserter(names), &Setup::name);
    return names;
}

void Game::reset(std::string_view fen) {
    boardwright::Game trial = state_->game.branch();
    api::with_public_errors([&] { reset_leniently(trial, fen); });
    state_->game = std::move(trial);
}

void Game::set_up(std::string_view setup, std::optional<std::uint64_t> seed) {
    api::with_public_errors([&] {
        boardwright::Game& game = state_->game;
        const Setup& chosen = setup.empty() ? game.variant().setups.front() : game.variant().setup_named(setup);
        Random random(scramble(seed.value_or(0)));
        game.reset(seed ? draw_setup(game, chosen, random) : chosen.fen);
    });
}

void Game::play(std::string_view move) {
    api::with_public_errors([&] { state_->game.play(parse_move(state_->between_turns(), move)); });
}

void Game::play_moves(std::string_view moves) {
    boardwright::Game trial = state_->between_turns();
    api::with_public_errors([&] { boardwright::play_moves(trial, moves); });
    state_->game = std::move(trial);
}

void Game::undo() {
    if (!state_->game.steps().empty()) return state_->game.undo_steps();
    if (state_->game.moves().empty()) throw Error("there is no move to take back");
    state_->game.undo();
}

int Game::action_count() const {
    return state_->actions.size();
}

std::vector<int> Game::legal_actions() const {
    std::vector<int> actions;
    actions.reserve(state_->game.legal_steps().size());
    for (const Step& step : state_->game.legal_steps()) actions.push_back(state_->actions.number_of(step));
    return actions;
}

void Game::play_action(int action) {
    for (const Step& step : state_->game.legal_steps()) {
        if (state_->actions.number_of(step) == action)
            return api::with_public_errors([&] { state_->game.play_step(step); });
    }
    throw Error(fmt::format("action {} is not legal in {}", action, fen()));
}

std::vector<std::string> Game::steps_begun() const {
    return spelt(state_->game, state_->game.steps());
}

std::vector<std::string> Game::legal_moves() const {
    const boardwright::Game& game = state_->between_turns();
    // Where each step is a whole turn, their list is the quicker one.
    if (!game.variant().traits.steps) return state_->spellings->of_legal_steps(game);
    return api::with_public_errors([&] { return spelt(game, game.legal_moves()); });
}

std::vector<std::string> Game::legal_steps(std::string_view begun) const {
    boardwright::Game trial = state_->game.branch();
    for (const std::string_view text : begun.empty() ? std::vector<std::string_view>() : split(begun, ',')) {
        const std::vector<std::string> offered = spelt(trial, trial.legal_steps());
        const auto step = std::ranges::find(offered, text);
        if (!trial.moves().empty() || step == offered.end()) throw Error(quote(text) + " is not a legal step here");
        trial.play_step(trial.legal_steps()[step - offered.begin()]);
    }
    return trial.moves().empty() ? spelt(trial, trial.legal_steps()) : std::vector<std::string>();
}

std::string Game::san(std::string_view move) const {
    return api::with_public_errors([&] { return to_san(state_->game, parse_move(state_->between_turns(), move)); });
}

Outcome Game::outcome() const {
    return api::view_of(state_->game.outcome());
}

std::string Game::fen() const {
    return state_->game.fen();
}

std::string Game::pgn() const {
    const auto outcome = state_->game.outcome();
    return to_pgn(state_->game, {.result = outcome.result, .closing_comment = outcome.reason});
}

const std::string& Game::start_fen() const {
    return state_->game.start_fen();
}

std::vector<std::string> Game::moves() const {
    return spelt(state_->game, state_->game.moves());
}

std::string Game::last_move() const {
    const boardwright::Game& game = state_->game;
    return game.moves().empty() ? "" : to_uci(game.variant(), game.moves().back());
}

std::uint64_t Game::key() const {
    return state_->game.key();
}

Side Game::turn() const {
    return api::view_of(state_->game.turn());
}

std::optional<Piece> Game::piece_at(Square square) const {
    return ask_position<std::optional<Piece>>(state_->game, [&](const Position& now) { return now.piece_at(square); });
}

int Game::in_hand(Piece piece) const {
    return ask_position<int>(state_->game, [&](const Position& now) { return now.in_hand(piece); });
}

bool Game::in_check() const {
    return state_->game.in_check();
}

bool Game::is_attacked(Square square, Side by) const {
    return ask_position<bool>(state_->game, [&](const Position& now) { return now.is_attacked(square, by); });
}

bool Game::is_wall(Square square) const {
    return ask_position<bool>(state_->game, [&](const Position& now) { return now.is_wall(square); });
}

std::string Game::name_of(Square square) const {
    return ask_position<std::string>(state_->game, [&](const Position& now) { return now.name_of(square); });
}

Square Game::square_named(std::string_view name) const {
    return ask_position<Square>(state_->game, [&](const Position& now) { return now.square_named(name); });
}

std::vector<float> Game::planes() const {
    return ask_position<std::vector<float>>(state_->game, [](const Position& now) { return now.planes(); });
}

std::vector<std::string> Game::plane_names() const {
    return ask_position<std::vector<std::string>>(state_->game, [](const Position& now) { return now.plane_names(); });
}

}  // namespace boardwright::v1
