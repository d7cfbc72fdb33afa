#include "frontends/web/api.hpp"

#include <algorithm>
#include <map>
#include <random>

#include <fmt/format.h>

#include "core/notation/moves.hpp"
#include "core/setups.hpp"
#include "core/support/json/whole_number.hpp"
#include "core/support/line_reader.hpp"
#include "core/support/strings.hpp"
#include "frontends/web/chart_view.hpp"
#include "frontends/web/pasted_pgn.hpp"
#include "frontends/web/position_editor.hpp"
#include "frontends/web/study.hpp"
#include "frontends/web/turn_entry.hpp"
#include "frontends/web/views.hpp"
#include "frontends/web/workbench_views.hpp"
#include "lab/play/records/pgn_replayer.hpp"
#include "lab/play/tournament/tournament.hpp"
#include "lab/questions/balance/balance_output.hpp"
#include "lab/report/board_json.hpp"
#include "lab/report/rules_json.hpp"
#include "variants/authoring/check.hpp"
#include "variants/variant_tag.hpp"

namespace boardwright::web {
namespace {

void send_line(const Caller& caller, const char* kind, Json content) {
    caller.send(Json{{kind, std::move(content)}}.dump(-1, ' ', false, Json::error_handler_t::replace));
}

// An external engine cannot be told of a null move, so a search starts the game anew after one.
enum class NullMoves { Keep, StartAnew };

// The bytes of a file that the user has picked.
std::string decoded(std::string_view bytes) {
    LineReader lines = LineReader::of_text("the file", bytes);
    std::string text;
    for (std::string line; lines.next(line);) text += line + '\n';
    return text;
}

Json record_view(const std::string& variant, const Game& game) {
    return {{"variant", variant}, {"fen", game.start_fen()}, {"moves", moves_in_uci(game)}};
}

}  // namespace

// Each public function is a route.
class Api::Request {
public:
    Request(const Api& api, std::string_view body, const Caller& caller)
        : api_(api), json_(Json::parse(body)), caller_(caller) {}

    Json catalogue() const {
        Json variants = Json::array();
        for (const Summary& summary : api_.shelf_.summaries()) {
            variants.push_back({{"name", summary.name},
                                {"description", summary.description},
                                {"family", summary.family},
                                {"aliases", summary.aliases}});
        }
        Json players = Json::array();
        for (const Opponent& opponent : api_.roster_.opponents()) {
            Json strengths = Json::array();
            for (const Opponent::Strength& strength : opponent.strengths) strengths.push_back(strength.label);
            players.push_back({{"name", opponent.name},
                               {"description", opponent.description},
                               {"strengths", strengths},
                               {"usualStrength", opponent.usual_strength},
                               {"levels", opponent.levels}});
        }
        const Launch& launch = api_.launch_;
        return {{"variants", variants},
                {"players", players},
                {"start", record_view(api_.shelf_.first().name, launch.game)},
                {"run", launch.run},
                {"insists", launch.insists},
                {"givenPlayer", launch.players.empty() ? Json() : players.front().at("name")}};
    }

    Json variant() const {
        const Game game = chosen_variant();
        Json view = rules_json(game.variant());
        view["identity"] = fmt::format("{:x}", game.variant().identity.rules);
        return view;
    }

    Json setup() const {
        const Game game = chosen_variant();
        Random random(std::random_device{}());
        return draw_setup(game, game.variant().setup_named(text("setup")), random);
    }

    // The whole record, and the position after "ply" of its moves. What is "entered" and "typed" begins or makes one
    // more.
    Json game() const {
        Game game = chosen_game(NullMoves::Keep);
        enter_steps(game, json_.value("entered", std::vector<std::string>()));
        if (json_.contains("typed")) enter_text(game, text("typed"));
        Game shown = game;
        while (shown.moves().size() > json_.value("ply", game.moves().size())) shown.undo();
        game.undo_steps();
        const GameClock clock = GameClock::of_request(json_);
        Json view = score_sheet_view(game, json_.value("source", ""), json_.value("white", "?"),
                                     json_.value("black", "?"), clock);
        view["fen"] = game.start_fen();
        view["moves"] = moves_in_uci(game);
        view["ply"] = shown.moves().size();
        view["position"] =
            position_view(shown, shown.moves().size() == game.moves().size() ? clock.outcome(game) : shown.outcome());
        const std::vector<Move> moves = game.moves();
        while (!game.moves().empty()) game.undo();
        view["setups"] = setups_giving(game);
        view["firstPly"] = 2 * (game.move_number() - 1) + static_cast<int>(game.turn());
        view["san"] = to_san(game, moves);
        return view;
    }

    Json think() const {
        const Game game = game_to_search();
        const auto progress = [&](const Analysis& so_far) {
            send_line(caller_, "progress", analysis_view(game, so_far));
        };
        return analysis_view(game, api_.roster_.think(text("player"), whole_number<std::size_t>(json_.at("strength")),
                                                      game, caller_.stop, progress, time_left(json_)));
    }

    Json analyse() const {
        const Game game = game_to_search();
        const auto progress = [&](const Analysis& so_far) { send_line(caller_, "progress", lines_view(game, so_far)); };
        return lines_view(game, api_.roster_.analyse(text("player"), whole_number<int>(json_.at("lines")), game,
                                                     caller_.stop, progress));
    }

    Json study() const {
        Game start = chosen_variant();
        start.reset(text("fen"));
        return study_view(start, json_.at("variations"), text("pgn"));
    }

    // The record's "variant" is empty if it is the request's own.
    Json pgn() const {
        const PastedPgn pasted = read_pasted_pgn(text("pgn"));
        Game game = chosen_variant();
        std::string name = variant_for(pasted.first, game.variant());
        if (!name.empty()) game = api_.shelf_.find(name).game;
        // The page can go on with a game from a shuffled start only in a variant that it can name.
        PgnReplayer replayer;
        const Game& played = replayer.replay(pasted.first, game);
        if (&played != &game) {
            name = played.variant().name;
            game = api_.shelf_.find(name).game;
            replay_pgn(pasted.first, game);
        }
        // PDN shortens a capture, which may then be read as another of its routes.
        const std::string source = source_text(pasted.first, game);
        if (pasted.first.is_pdn) replay_pgn(read_pasted_pgn(source).first, game);
        Json record = record_view(name, game);
        record["source"] = source;
        record["variations"] = variations_view(read_pasted_pgn(source).first, game);
        return {{"record", record}, {"hasMore", pasted.has_more}};
    }

    Json edit() const { return edit_position(chosen_variant(), json_); }

    Json arrange() const { return edit_setup(json_); }

    Json lessons() const { return {{"schema", variant_schema_view()}, {"given", api_.given_text_}}; }

    Json outline() const {
        return outline_view(text("text"), whole_number<std::size_t>(json_.value("setup", Json(0))));
    }

    Json refit() const { return refitted_setups_view(json_); }

    Json chart() const { return chart_view(json_); }

    Json starter() const { return workbench_starter(api_.shelf_.find(text("name")), api_.given_text_); }

    Json check() const {
        const auto [config, game] = read_written_variant(text("text"));
        const CheckedFile checked = check_variant(config, game);
        return {{"summary", checked.summary}, {"warnings", problems_view(checked.warnings)}};
    }

    // As the balance command does by default, but for the number of games.
    Json balance() const {
        constexpr std::int64_t most_games = 1000;
        constexpr int max_moves = 300;
        const Game game = chosen_variant();
        const auto games = whole_number<std::int64_t>(json_.at("games"));
        if (games < 2 || games > most_games || games % 2 == 1) {
            throw InputError(fmt::format("the number of games must be even, and from 2 to {}", most_games));
        }
        const BalanceSettings settings{
            .player = load_player("boardwright"),
            .conditions = {.limits = {.nodes = Tournament::default_nodes}, .adjudication = {.max_moves = max_moves}},
            .games = games};
        const std::int64_t workload = balance_workload(game, settings);
        std::int64_t done = 0;
        const auto progress = [&](std::int64_t more) {
            send_line(caller_, "progress", {{"done", done += more}, {"all", workload}});
        };
        const std::vector results{measure_balance(game, settings, {.stop = &caller_.stop, .on_games = progress})};
        return {{"figures", Json::parse(balance_json(results, settings))},
                {"complete", results.front().complete},
                {"report", balance_report(results, settings)}};
    }

private:
    std::string text(const char* key) const { return json_.at(key).get<std::string>(); }

    Game chosen_variant() const {
        const Json& choice = json_.at("variant");
        if (choice.contains("text")) return read_written_variant(choice.at("text").get<std::string>()).game;
        return api_.shelf_.find(choice.at("name").get<std::string>()).game;
    }

    Game chosen_game(NullMoves null_moves) const {
        Game game = chosen_variant();
        game.reset(text("fen"));
        for (const Json& move : json_.at("moves")) {
            if (caller_.stop) throw InputError("the game takes too long to replay");
            const bool is_null = play_recorded(game, move.get<std::string>());
            if (is_null && null_moves == NullMoves::StartAnew) game.reset(game.fen());
        }
        return game;
    }

    Game game_to_search() const {
        Game game = chosen_game(NullMoves::StartAnew);
        if (!game.has_legal_move()) throw InputError("the game is over, so there is no move to look for");
        return game;
    }

    // The shelf's name for the variant of `record`; empty if it is `present`.
    std::string variant_for(const PgnGame& record, const Variant& present) const {
        std::string tag = variant_tag(record.tags);
        if (tag.empty() && record.is_pdn) {
            const Game chosen = chosen_variant();
            tag = PgnReplayer({chosen}).likeliest_draughts(record).variant().name;
            if (tag != present.name) return tag;
        }
        // Bare moves belong to the board at hand, while PGN with tags is chess unless it says otherwise.
        if (record.tags.empty() || tag_names_variant(tag, present)) return "";
        for (const Summary& known : api_.shelf_.summaries()) {
            if (tag_names_variant(tag, known.name)) return known.name;
        }
        throw InputError(Problem{.line = record.line,
                                 .message = fmt::format("the variant {} is not built in; play it from the workbench "
                                                        "first, and then load the game",
                                                        quote(tag))});
    }

    const Api& api_;
    const Json json_;
    const Caller& caller_;
};

Api::Api(Launch launch)
    : launch_(std::move(launch)),
      shelf_(given_variant(launch_.variant, launch_.game)),
      given_text_(self_contained_text(launch_.variant)),
      roster_(launch_.players, launch_.game) {
    if (launch_.run.empty()) launch_.run = std::to_string(std::random_device{}());
}

void Api::answer(std::string_view route, std::string_view body, const Caller& caller) const {
    static const std::map<std::string_view, Json (Request::*)() const> routes{
        {"catalogue", &Request::catalogue}, {"variant", &Request::variant}, {"setup", &Request::setup},
        {"game", &Request::game},           {"think", &Request::think},     {"pgn", &Request::pgn},
        {"edit", &Request::edit},           {"starter", &Request::starter}, {"check", &Request::check},
        {"balance", &Request::balance},     {"arrange", &Request::arrange}, {"lessons", &Request::lessons},
        {"outline", &Request::outline},     {"refit", &Request::refit},     {"chart", &Request::chart},
        {"analyse", &Request::analyse},     {"study", &Request::study}};
    const auto refuse = [&](const std::vector<Problem>& problems) {
        send_line(caller, "problems", problems_view(problems));
    };
    try {
        if (route == "decode") return send_line(caller, "answer", decoded(body));
        const auto found = routes.find(route);
        if (found == routes.end()) throw InputError(fmt::format("there is no route {}", quote(route)));
        send_line(caller, "answer", (Request(*this, body, caller).*found->second)());
    } catch (const InputError& error) {
        refuse(error.problems());
    } catch (const Json::exception& error) {
        refuse({{.message = "the request is malformed: " + quote(error.what())}});
    } catch (const std::exception& error) {
        refuse({{.message = fmt::format("the engine failed: {}", error.what())}});
    }
}

}  // namespace boardwright::web
