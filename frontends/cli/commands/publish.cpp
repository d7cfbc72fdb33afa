#include "frontends/cli/game_files.hpp"
#include "frontends/cli/json_output.hpp"
#include "frontends/cli/opponent_options.hpp"
#include "frontends/cli/shared_options.hpp"
#include "frontends/web/publishing/page.hpp"
#include "frontends/web/roster.hpp"
#include "lab/system/atomic_file.hpp"

namespace boardwright::cli {
namespace {

web::Publication read_publication(const Arguments& arguments) {
    // Someone who has only just read the rules should be able to win.
    constexpr int newcomers_level = 2;
    web::Publication publication{.variant = arguments.text("variant").value_or("chess"),
                                 .game = read_position(arguments),
                                 .is_studio = arguments.has("studio") || !arguments.has("variant"),
                                 .players = read_opponents(arguments),
                                 .level = arguments.integer("level", 1, web::level_count)};
    if (!publication.level && publication.players.empty()) publication.level = newcomers_level;
    if (!publication.level || publication.players.empty()) return publication;
    if (const PlayerConfig player = load_player(publication.players.front()); !web::has_levels(player)) {
        throw InputError(
            fmt::format("--level: {} has no such levels; set its strength in the player, as in "
                        "rcskak:level=3",
                        quote(player.name)));
    }
    return publication;
}

ExitStatus run_publish(const Arguments& arguments) {
    const std::string name = arguments.required("out");
    const std::filesystem::path out = check_output(name, {".html", ".htm"}, arguments, GameSource({}, {})).path;
    const web::Publication publication = read_publication(arguments);
    const std::string page = web::published_page(publication, web::read_engine_module(arguments.text("module")));

    if (!bears_mark(out, web::published_page_mark)) put_aside(out);
    write_file_atomically(out, page);
    const std::string& variant = publication.game.variant().name;
    if (arguments.json()) {
        print_json({{"file", name}, {"variant", variant}, {"studio", publication.is_studio}, {"bytes", page.size()}});
    } else {
        fmt::print("{} holds {}, in {:.1f} MB. Open it in a browser, mail it, or put it on any web host.\n",
                   printable(name), publication.is_studio ? "the whole studio" : printable(variant),
                   static_cast<double>(page.size()) / 1e6);
    }
    return Done;
}

}  // namespace

Command publish_command() {
    return {.name = "publish",
            .summary = "Writes one HTML file on which anyone can play a variant; without one, the whole studio.",
            .example = "publish -v microchess --out microchess.html",
            .options = position_options() + opponent_options() +
                       Options{{"out,o", "FILE", "the .html file to write"},
                               {"level", "N", "the opponent's level at first, 1 to 6 (default: 2, or a player's best)"},
                               {"studio", "", "with --variant: also every built-in game, the editor and the workbench"},
                               {"module", "DIR", "where scripts/build-module's files are (default: by the program)"}},
            .run = run_publish};
}

}  // namespace boardwright::cli
