#include "frontends/cli/shared_options.hpp"

#include "core/notation/fen.hpp"
#include "core/notation/moves.hpp"
#include "lab/questions/analysis.hpp"
#include "proof/tables/table_check.hpp"
#include "proof/tables/tablebase.hpp"
#include "variants/loader.hpp"

namespace boardwright::cli {

Options position_options() {
    return {{"variant,v", "NAME", "a built-in variant or a JSON file (default: chess)"},
            {"setup", "NAME", "one of the variant's setups (default: the first)"},
            {"fen", "FEN", "a position to start from instead"},
            {"moves", "MOVES", "moves to play from there, in UCI or SAN"}};
}

Game read_position(const Arguments& arguments) {
    if (arguments.has("setup") && arguments.has("fen")) throw InputError("give --setup or --fen, not both");
    Game game = load_variant(arguments.text("variant").value_or("chess"));
    if (const auto setup = arguments.text("setup")) game.reset(game.variant().setup_named(*setup).fen);
    const auto apply = [&](const std::string& flag, const auto& action) {
        try {
            if (const auto value = arguments.text(flag)) action(*value);
        } catch (const InputError& error) {
            throw InputError(Problem{.path = "--" + flag, .message = error.what()});
        }
    };
    apply("fen", [&](const std::string& fen) { reset_leniently(game, fen); });
    apply("moves", [&](const std::string& moves) { play_moves(game, moves); });
    return game;
}

Options evaluator_option() {
    return {{"evaluator,e", "NAME", "an evaluator or a JSON file, in place of the player's own"}};
}

PlayerConfig read_player_flags(const Arguments& arguments, const std::string& usual_player) {
    const std::string player = arguments.text("player").value_or(usual_player);
    const std::optional<std::string> evaluator = arguments.text("evaluator");
    PlayerConfig config = evaluator ? load_player_with(player, *evaluator) : load_player(player);
    if (const auto folder = arguments.text("tables")) config.use_tables(*folder);
    return config;
}

PlayerConfig read_player_for(const Game& game, const Arguments& arguments, const std::string& usual_player) {
    PlayerConfig config = read_player_flags(arguments, usual_player);
    proof::require_tables(config.tables.get(), game);
    return config;
}

Options tables_option() {
    return {{"tables", "DIR", "a folder of endgame tables, from `tablebase`"}};
}

std::shared_ptr<const proof::TableFolder> read_tables(const Arguments& arguments, const Game& game) {
    const auto path = arguments.text("tables");
    if (!path) return nullptr;
    auto folder = std::make_shared<const proof::TableFolder>(*path);
    proof::require_tables(folder.get(), game);
    return folder;
}

Options limit_options() {
    return {{"depth", "N", "search N plies deep"},
            {"nodes", "N", "search at most N nodes"},
            {"movetime", "MS", "search for at most MS milliseconds"}};
}

Limits read_limits(const Arguments& arguments) {
    constexpr std::int64_t most_nodes = 1'000'000'000'000'000;
    constexpr std::int64_t longest_ms = 1'000'000'000;
    Limits limits;
    limits.depth = arguments.integer("depth", 1, max_search_depth);
    limits.nodes = arguments.integer("nodes", 1, most_nodes);
    if (const auto time = arguments.integer("movetime", 1, longest_ms)) limits.movetime = Milliseconds(*time);
    return limits;
}

Limits read_limits(const Arguments& arguments, const PlayerConfig& player) {
    return analysis_limits(read_limits(arguments), player);
}

}  // namespace boardwright::cli
