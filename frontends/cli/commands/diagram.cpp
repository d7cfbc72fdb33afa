#include "lab/drawing/diagram.hpp"

#include "frontends/cli/bad_games.hpp"
#include "frontends/cli/game_files.hpp"
#include "frontends/cli/shared_options.hpp"
#include "lab/drawing/cell_names.hpp"
#include "lab/system/atomic_file.hpp"

namespace boardwright::cli {
namespace {

struct Subject {
    Game game;
    PgnNotes notes;
};

// Games are counted as they stand in the files, so a bad one before it does not matter.
Subject read_chosen_game(const Arguments& arguments, GameSource& source) {
    for (const char* flag : {"setup", "fen", "moves"}) {
        if (arguments.has(flag)) throw InputError(fmt::format("give a PGN file or --{}, not both", flag));
    }
    const std::int64_t wanted = arguments.integer("game", 1, INT32_MAX).value_or(1);
    std::optional<Subject> found;
    std::int64_t games = 0;
    std::atomic<bool> is_past = false;
    const auto consider = [&](const SourcedGame& game) {
        games = game.number;
        is_past = games >= wanted;
        if (games == wanted) found = {game.game, game.notes};
    };
    const BadGames bad = source.read(consider, false, is_past);
    if (found) return std::move(*found);
    if (bad.count > 0) throw InputError(bad.problems);
    throw InputError(Problem{.file = arguments.operands().front(),
                             .message = fmt::format("there is no game {}; the last is game {}", wanted, games)});
}

void read_marks(const Arguments& arguments, const Shape& shape, DiagramStyle& style) {
    for (const std::string& written : arguments.all("mark")) {
        for (const std::string_view name : split(written, ',')) {
            const std::optional<Square> square = parse_cell(shape, name);
            if (!square) throw InputError(fmt::format("--mark: there is no square {}", quote(name)));
            style.marked |= Region::of(square->index());
        }
    }
    for (const std::string& written : arguments.all("arrow")) {
        for (const std::string_view ends : split(written, ',')) {
            const auto arrow = parse_arrow(shape, ends);
            if (!arrow)
                throw InputError(
                    fmt::format("--arrow needs two squares of the board, as in a1b2, not {}", quote(ends)));
            style.arrows.push_back(*arrow);
        }
    }
}

std::string players_title(const PgnTags& tags) {
    const std::string_view white = find_tag(tags, "White").value_or("?");
    const std::string_view black = find_tag(tags, "Black").value_or("?");
    return white == "?" && black == "?" ? "" : fmt::format("{} – {}", white, black);
}

std::string ending_of(const Subject& subject) {
    const Outcome outcome = subject.game.outcome();
    const Result result = subject.notes.result == Result::Ongoing ? outcome.result : subject.notes.result;
    if (result == Result::Ongoing) return "";
    return result == outcome.result ? fmt::format("{}, {}", result_text(result), outcome.reason)
                                    : std::string(result_text(result));
}

DiagramStyle read_diagram_style(const Arguments& arguments, const Subject& subject) {
    DiagramStyle style{.flipped = arguments.has("flip"),
                       .has_coordinates = !arguments.has("no-coordinates"),
                       .title = arguments.text("title").value_or(players_title(subject.notes.tags)),
                       .ending = ending_of(subject)};
    style.pixels_a_square = static_cast<int>(arguments.integer("size", 8, 1000).value_or(style.pixels_a_square));
    style.milliseconds_a_move =
        static_cast<int>(arguments.integer("delay", 50, 60'000).value_or(style.milliseconds_a_move));
    read_marks(arguments, subject.game.variant().shape, style);
    return style;
}

ExitStatus run_diagram(const Arguments& arguments) {
    const bool has_file = !arguments.operands().empty();
    if (!has_file && arguments.has("game")) throw InputError("--game chooses among the games of a PGN file");
    GameSource source(arguments.operands(), has_file ? read_given_variants(arguments) : std::vector<Game>());
    const std::optional<std::string> name = arguments.text("out");
    const std::filesystem::path out = name ? check_output(*name, {".svg"}, arguments, source).path : "";

    Subject subject = has_file ? read_chosen_game(arguments, source) : Subject{.game = read_position(arguments)};
    Game& game = subject.game;
    if (const auto ply = arguments.integer("ply", 0, std::ssize(game.moves()))) {
        if (*ply < std::ssize(game.moves())) subject.notes.result = Result::Ongoing;
        while (std::ssize(game.moves()) > *ply) game.undo();
    }
    const bool is_animated = arguments.has("animate") || (has_file && !arguments.has("ply") && !arguments.has("still"));
    if (arguments.has("animate") && arguments.has("still")) throw InputError("give --animate or --still, not both");
    const DiagramStyle style = read_diagram_style(arguments, subject);
    const std::string picture = is_animated ? draw_game(game, style) : draw_position(game, style);

    if (name && !bears_mark(out, picture.substr(0, picture.find("width=")))) put_aside(out);
    if (name) write_file_atomically(out, picture);
    if (arguments.json()) {
        print_json({{"variant", game.variant().name},
                    {"fen", game.fen()},
                    {"positions", is_animated ? game.moves().size() + 1 : 1},
                    {name ? "file" : "svg", name.value_or(picture)}});
    } else if (!name) {
        fmt::print("{}", picture);
    }
    return Done;
}

}  // namespace

Command diagram_command() {
    return {.name = "diagram",
            .summary = "Draws a position as SVG, or a game of a PGN file as an animated one.",
            .example = "diagram -v shogi --moves \"c4 g6\" --out shogi.svg",
            .operands = {"[PGN_OR_DIR]", 0, 1},
            .options = position_options() +
                       Options{{"out,o", "FILE", "an .svg file (default: print it)"},
                               {"game", "N", "which game of the file (default: 1)"},
                               {"ply", "N", "the position after N plies of the game"},
                               {"still", "", "the game's last position, and no animation"},
                               {"animate", "", "an animation of --moves, or up to --ply"},
                               {"delay", "MS", "the time of each move in an animation (default: 1000)"},
                               {"flip", "", "put Black at the bottom"},
                               {"size", "PIXELS", "the width of a square (default: 50)"},
                               {"title", "TEXT", "a line above the board (default: a game's players)"},
                               {"no-coordinates", "", "leave out the names and numbers of the squares"},
                               {"mark", "SQUARES", "colour these squares, such as e4,d5; may be repeated", true},
                               {"arrow", "SQUARES", "draw arrows, such as g1f3,e2e4; may be repeated", true}},
            .run = run_diagram};
}

}  // namespace boardwright::cli
