// boardwright._native: the public C++ library, call for call. The package beside it makes Python of that.
#include <pybind11/stl.h>
#include <system_error>

#include "boards.hpp"
#include "watched.hpp"

namespace boardwright::python {
namespace {

namespace py = pybind11;
using Text = std::string_view;
using Callback = const py::object&;

v1::Side side_of(bool is_black) {
    return is_black ? v1::Side::Black : v1::Side::White;
}

// White's kinds, and then Black's.
int number_of(const Board& board, v1::Piece piece) {
    return piece.kind + (piece.side == v1::Side::Black ? static_cast<int>(board.variant->kinds.size()) : 0);
}

py::tuple variant_of(const Board& board) {
    board.now();
    return py::make_tuple(board.variant->name, board.variant->width, board.variant->height, board.variant->kinds);
}

// The names of the squares of which `describe` says something, each with what it says.
py::dict squares_of(const Board& board, const std::function<std::optional<int>(v1::Square)>& describe) {
    const v1::Position& position = board.now();
    py::dict found;
    for (int rank = 0; rank < board.variant->height; ++rank) {
        for (int file = 0; file < board.variant->width; ++file) {
            if (const auto value = describe({file, rank})) found[py::str(position.name_of({file, rank}))] = *value;
        }
    }
    return found;
}

std::optional<int> piece_on(const Board& board, v1::Square square) {
    const std::optional<v1::Piece> piece = board.now().piece_at(square);
    return piece ? std::optional(number_of(board, *piece)) : std::nullopt;
}

void bind_board(py::module_& module) {
    using This = const Board&;
    py::class_<Board>(module, "Board")
        .def("variant", &variant_of)
        .def("is_blacks_turn", [](This board) { return board.now().turn() == v1::Side::Black; })
        .def("in_check", [](This board) { return board.now().in_check(); })
        .def("fen", [](This board) { return board.now().fen(); })
        .def("piece_at", [](This board, Text name) { return piece_on(board, board.now().square_named(name)); })
        .def("pieces", [](This board) { return squares_of(board, std::bind_front(piece_on, board)); })
        .def("walls",
             [](This board) {
                 return squares_of(board, [&](v1::Square square) {
                     return board.now().is_wall(square) ? std::optional(1) : std::nullopt;
                 });
             })
        .def("in_hand",
             [](This board, bool is_black, int kind) { return board.now().in_hand({side_of(is_black), kind}); })
        .def("is_attacked",
             [](This board, Text name, bool by_black) {
                 return board.now().is_attacked(board.now().square_named(name), side_of(by_black));
             })
        .def("coordinates",
             [](This board, Text name) {
                 const v1::Square square = board.now().square_named(name);
                 return py::make_tuple(square.file, square.rank);
             })
        .def("plane_names", [](This board) { return board.now().plane_names(); })
        .def("planes", [](This board) {
            const std::vector<float> numbers = board.now().planes();
            return py::bytearray(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float));
        });
}

// A long call works on a copy, since another thread may push a move meanwhile.
std::uint64_t perft(const GameBoard& board, int depth, Callback on_progress, Callback on_note) {
    std::uint64_t paths = 0;
    watched(on_progress, on_note, [&, game = board.game](const v1::Watch& watch) {
        paths = game.perft(depth, watch).value_or(0);
        return "";
    });
    return paths;
}

void bind_game(py::module_& module) {
    using This = const GameBoard&;
    py::class_<GameBoard, Board>(module, "Game")
        .def("copy", [](This board) { return board; })
        .def("definition", [](This board) { return board.game.definition(); })
        .def("rules", [](This board) { return board.game.rules(); })
        .def("setups", [](This board) { return board.game.setups(); })
        .def("reset", [](GameBoard& board, Text fen) { board.game.reset(fen); })
        .def("set_up",
             [](GameBoard& board, Text setup, std::optional<std::uint64_t> seed) { board.game.set_up(setup, seed); })
        .def("play", [](GameBoard& board, Text move) { board.game.play(move); })
        .def("play_moves", [](GameBoard& board, Text moves) { board.game.play_moves(moves); })
        .def("play_action", [](GameBoard& board, int action) { board.game.play_action(action); })
        .def("undo", [](GameBoard& board) { board.game.undo(); })
        .def("legal_moves", [](This board) { return board.game.legal_moves(); })
        .def("legal_steps", [](This board) { return board.game.legal_steps(); })
        .def("legal_actions", [](This board) { return board.game.legal_actions(); })
        .def("action_count", [](This board) { return board.game.action_count(); })
        .def("steps_begun", [](This board) { return board.game.steps_begun(); })
        .def("moves", [](This board) { return board.game.moves(); })
        .def("last_move", [](This board) { return board.game.last_move(); })
        .def("start_fen", [](This board) { return board.game.start_fen(); })
        .def("result", [](This board) { return static_cast<int>(board.game.outcome().result); })
        .def("reason", [](This board) { return std::string(board.game.outcome().reason); })
        .def("key", [](This board) { return board.game.key(); })
        .def("san", [](This board, Text move) { return board.game.san(move); })
        .def("pgn", [](This board) { return board.game.pgn(); })
        .def("text", [](This board) { return board.game.text(); })
        .def("svg", [](This board, Text settings) { return board.game.svg(settings); })
        .def("perft", &perft);
}

void bind_player(py::module_& module) {
    py::class_<v1::Player>(module, "Player")
        .def("new_game", &v1::Player::new_game)
        .def("evaluate",
             [](v1::Player& player, const GameBoard& board) { return player.evaluate(v1::Game(board.game)); })
        .def("analyse",
             [](v1::Player& player, const GameBoard& board, Text settings, Callback on_progress, Callback on_note) {
                 return watched(on_progress, on_note, [&, game = board.game](const v1::Watch& watch) {
                     return player.analyse(game, settings, watch);
                 });
             });
}

// For the library's calls that take a game and settings.
auto about_game(std::string (v1::Library::*call)(const v1::Game&, Text, const v1::Watch&) const) {
    return [call](const v1::Library& library, const GameBoard& board, Text settings, Callback on_progress,
                  Callback on_note) {
        return watched(on_progress, on_note, [&, game = board.game](const v1::Watch& watch) {
            return (library.*call)(game, settings, watch);
        });
    };
}

void bind_library(py::module_& module) {
    using This = const v1::Library&;
    module.def("built_in", &v1::Library::built_in);
    module.attr("version") = v1::Library::version();
    py::class_<v1::Library>(module, "Library")
        .def(py::init())
        .def("add_evaluator",
             [](v1::Library& library, Text name, py::handle score) {
                 library.add_evaluator(std::string(name), evaluator_calling(score));
             })
        .def("add_variant", [](v1::Library& library, const GameBoard& board) { library.add_variant(board.game); })
        .def("game", [](This library, Text variant) { return GameBoard(library.game(variant)); })
        .def("player_name", &v1::Library::player_name)
        .def("player",
             [](This library, Text player, const GameBoard& board) {
                 const v1::Game game = board.game;
                 const py::gil_scoped_release released;
                 return library.player(player, game);
             })
        .def("tournament",
             [](This library, Text tournament, Text settings, Callback on_progress, Callback on_note) {
                 return watched(on_progress, on_note, [&](const v1::Watch& watch) {
                     return library.tournament(tournament, settings, watch);
                 });
             })
        .def("balance",
             [](This library, const py::list& boards, Text settings, Callback on_progress, Callback on_note) {
                 std::vector<v1::Game> games;
                 for (const py::handle board : boards) games.push_back(board.cast<const GameBoard&>().game);
                 return watched(on_progress, on_note,
                                [&](const v1::Watch& watch) { return library.balance(games, settings, watch); });
             })
        .def("train", about_game(&v1::Library::train))
        .def("solve", about_game(&v1::Library::solve));
}

void translate_system_error(std::exception_ptr failure) {
    try {
        std::rethrow_exception(std::move(failure));
    } catch (const std::system_error& error) {
        PyErr_SetObject(PyExc_OSError, py::make_tuple(error.code().value(), error.what()).ptr());
    }
}

}  // namespace
}  // namespace boardwright::python

PYBIND11_MODULE(_native, module) {
    using namespace boardwright::python;
    py::register_local_exception<boardwright::v1::Error>(module, "Error", PyExc_ValueError).attr("__module__") =
        "boardwright";
    py::register_local_exception_translator(translate_system_error);
    bind_board(module);
    bind_game(module);
    bind_player(module);
    bind_library(module);
}
