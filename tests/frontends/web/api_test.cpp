#include "frontends/web/api.hpp"

#include <nlohmann/json.hpp>

#include "core/notation/moves.hpp"
#include "core/support/strings.hpp"
#include "frontends/web/views.hpp"
#include "support/support.hpp"
#include "variants/loader.hpp"

namespace boardwright::test {
namespace {

using web::Json;

class Client {
public:
    explicit Client(const std::string& variant = "chess", std::vector<std::string> players = {})
        : api_({.variant = variant, .game = load_variant(variant), .players = std::move(players)}) {}

    Json last_line(const std::string& route, const std::string& body, bool stopped = false) const {
        const std::atomic<bool> stop = stopped;
        std::string last;
        api_.answer(route, body, {stop, [&](std::string line) { last = std::move(line); }});
        return Json::parse(last);
    }

    Json answer(const std::string& route, const Json& request) const {
        const Json line = last_line(route, request.dump());
        REQUIRE_MESSAGE(line.contains("answer"), line.dump());
        return line["answer"];
    }

    // The first problem, as "line: message".
    std::string problem(const std::string& route, const Json& request) const {
        const Json line = last_line(route, request.dump());
        REQUIRE_MESSAGE(line.contains("problems"), request.dump());
        return line["problems"][0]["line"].dump() + ": " + line["problems"][0]["message"].get<std::string>();
    }

private:
    web::Api api_;
};

Json game_of(const std::string& variant, const Json& more = Json::object()) {
    Json request{{"variant", {{"name", variant}}}, {"fen", load_variant(variant).fen()}, {"moves", Json::array()}};
    request.update(more);
    return request;
}

}  // namespace

TEST_CASE("every variant can be shown, played, edited and saved through the page's routes") {
    const Client client;
    const Json catalogue = client.answer("catalogue", Json::object());
    REQUIRE(catalogue["variants"].size() >= 95);
    for (const Json& listed : catalogue["variants"]) {
        const std::string name = listed["name"];
        INFO(name);
        Json request = game_of(name, {{"player", "random"}, {"strength", 0}});
        CHECK(!client.answer("variant", request)["pieces"].empty());
        CHECK(client.answer("edit", request)["fen"] == request["fen"]);
        for (int ply = 0; ply < 2; ++ply) request["moves"].push_back(client.answer("think", request)["move"]["uci"]);
        const Json pgn = client.answer("game", request)["pgn"];
        const Json record = client.answer("pgn", game_of("chess", {{"pgn", pgn}}))["record"];
        CHECK(record["moves"] == request["moves"]);
        CHECK(record["variant"] == (name == "chess" ? "" : name));
    }
}

TEST_CASE("in every variant, the steps that are offered make the move that is kept") {
    const Client client;
    Random random(14);
    const Json catalogue = client.answer("catalogue", Json::object());
    for (const Json& listed : catalogue["variants"]) {
        const std::string name = listed["name"];
        INFO(name);
        Game game = load_variant(name);
        Json request = game_of(name);
        const Json cells = client.answer("variant", request)["cells"];
        Json view = client.answer("game", request);
        for (int gesture = 0; gesture < (game.variant().traits.steps ? 40 : 2); ++gesture) {
            const Json position = view["position"];
            if (position["legal"].empty()) break;
            for (const auto& man : position["men"].items()) REQUIRE(cells.contains(man.key()));
            const Json step = random.pick(position["legal"]);
            for (const std::string square : step["to"]) REQUIRE(cells.contains(square));
            request["entered"] = position["entered"];
            request["entered"].push_back(step["uci"]);
            view = client.answer("game", request);
            if (view["moves"] == request["moves"]) continue;
            game.play(parse_move(game, view["moves"].back().get<std::string>()));
            REQUIRE(view["position"]["fen"] == game.fen());
            request["moves"] = view["moves"];
        }
        CHECK(!game.moves().empty());
    }
}

TEST_CASE("a turn may be typed in parts") {
    const Client client;
    const auto typed = [&](const std::string& variant, const std::string& fen, const std::vector<std::string>& parts) {
        Json request = game_of(variant);
        if (!fen.empty()) request["fen"] = fen;
        Json view;
        for (const std::string& part : parts) {
            request["typed"] = part;
            view = client.answer("game", request);
            request["entered"] = view["position"]["entered"];
        }
        return view["san"].dump();
    };
    CHECK(typed("duck", "", {"e4"}) == "[]");
    CHECK(typed("duck", "", {"e4", "d5"}) == R"(["e4,d5"])");
    CHECK(typed("duck", "", {"e4,d5"}) == R"(["e4,d5"])");
    CHECK(typed("joust", "", {"Nb3"}) == R"(["Nb3,d4"])");
    for (const char* rest : {"e5c7", "c7"})
        CHECK(typed("russian-draughts", "7p/8/3p4/8/3p4/2P5/8/8 w - - 0 1", {"c3e5", rest}) == R"(["c3xe5xc7"])");
    CHECK(client.answer("game", game_of("seirawan", {{"entered", {"b1c3"}}, {"typed", "H"}}))["san"][0] == "Nc3/H");
    CHECK_CONTAINS(client.problem("game", game_of("duck", {{"entered", {"e2e4"}}, {"typed", "e7"}})), "after e2e4");
    CHECK_CONTAINS(client.problem("game", game_of("chess", {{"entered", {"e2e4", "e7e5"}}})), "cannot go on");
}

TEST_CASE("a turn with too many forms to list is offered step by step") {
    const Client client;
    Json request = game_of("progressive", {{"fen", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 8"}});
    CHECK(client.answer("game", request)["position"]["legal"].size() == 20);
    for (int step = 0; step < 7; ++step) {
        for (const char* uci : {"g1f3", "f3g1"}) request["entered"].push_back(uci);
    }
    CHECK(client.answer("game", request)["position"]["begun"].size() == 14);
    request["typed"] = "e4";
    CHECK(client.answer("game", request)["moves"].size() == 1);
    CHECK_CONTAINS(client.problem("game", game_of("progressive", {{"fen", request["fen"]}, {"moves", {"0000", "x"}}})),
                   "not a move");
}

TEST_CASE("the editor places walls, moves the duck, and has a box for each gate") {
    const Client client;
    const auto with_walls = [&](const std::string& variant) {
        Json request = game_of(variant);
        for (const char* square : {"c5", "d5"}) {
            request["change"] = {{"man", "*"}, {"to", square}};
            request["fen"] = client.answer("edit", request)["fen"];
        }
        return request["fen"].get<std::string>();
    };
    CHECK_CONTAINS(with_walls("amazons"), "/2**6/");
    CHECK_CONTAINS(with_walls("duck"), "/3*4/");
    CHECK(client.answer("edit", game_of("glinski", {{"change", {{"man", "Q"}, {"to", "l6"}}}}))["men"]["l6"] == "Q");
    std::vector<std::string> boxes;
    const Json edited = client.answer("edit", game_of("seirawan", {{"change", {{"man", "N"}, {"from", "b1"}}}}));
    for (const Json& right : edited["castling"]) {
        if (is_upper(right["letter"].get<std::string>().front())) boxes.push_back(right["name"]);
    }
    CHECK(join(boxes, ", ") == "O-O, O-O-O, gate c, gate d, gate f, gate g");
}

TEST_CASE("no request leads to a file") {
    const Scratch scratch;
    const std::string variant = scratch.write("secret.json", R"({"extends": "gardner"})");
    const std::string player = scratch.write("player.json", R"({"extends": "random"})");
    const Client client;
    for (const std::string& file : {variant, variant + ".missing", "../variants/chess" + std::string()}) {
        const Json choice{{"name", file}};
        CHECK_CONTAINS(client.problem("variant", {{"variant", choice}}), "neither built in nor given");
        CHECK_CONTAINS(client.problem("starter", choice), "neither built in nor given");
        CHECK_CONTAINS(client.problem("pgn", game_of("chess", {{"pgn", "[Variant \"" + file + "\"]\n*"}})),
                       "not built in");
        for (const char* key : {"extends", "EXTENDS", R"(\u0065xtends)"}) {
            const Json written{{"text", "{\n\"" + std::string(key) + "\": \"" + file + "\"}"}};
            CHECK_CONTAINS(client.problem("check", written), "the workbench reads no files");
            CHECK(client.problem("variant", {{"variant", written}}).starts_with("2: "));
        }
        const Json twice{{"text", R"({"extends": "chess", "Extends": ")" + file + "\"}"}};
        CHECK(!contains(client.problem("check", twice), "no variant file"));
    }
    for (const std::string& name : {player, "boardwright:weights=" + player, "random:extends=" + player,
                                    std::string("boardwright:command=true"), std::string("rcskak:level=2")}) {
        CHECK_CONTAINS(client.problem("think", game_of("chess", {{"player", name}, {"strength", 0}})),
                       "neither built in nor given");
    }
}

TEST_CASE("the command line's files are read once, and hide no built-in name") {
    const Scratch scratch;
    scratch.write("parent.json", R"({"extends": "gardner", "rules": {"stalemate": "loss"}})");
    const Client client(scratch.write("chess.json", R"({"extends": "parent.json"})"),
                        {scratch.write("turing.json", R"({"extends": "random"})"), "rcskak:level=2"});
    for (const char* file : {"parent.json", "chess.json", "turing.json"})
        std::filesystem::remove(scratch.path() / file);

    const Json catalogue = client.answer("catalogue", Json::object());
    CHECK(catalogue["start"]["variant"] == "chess (file)");
    CHECK(catalogue["givenPlayer"] == "turing (2)");
    CHECK(client.answer("variant", {{"variant", {{"name", "chess (file)"}}}})["width"] == 5);
    CHECK(client.answer("variant", {{"variant", {{"name", "chess"}}}})["width"] == 8);
    const Json text = client.answer("starter", {{"name", "chess (file)"}});
    CHECK(client.answer("outline", {{"text", text}})["variant"]["width"] == 5);
    CHECK(client.answer("think", game_of("chess", {{"player", "turing (2)"}, {"strength", 0}}))["pawns"].is_null());
    CHECK(client.answer("think", game_of("chess", {{"player", "rcskak:level=2"}, {"strength", 0}}))["depth"] == 3);
}

TEST_CASE("a player's strengths are those that it accepts") {
    const Client client;
    const Json catalogue = client.answer("catalogue", Json::object());
    std::map<std::string, Json> strengths;
    for (const Json& player : catalogue["players"]) strengths[player["name"]] = player["strengths"];
    CHECK(strengths["lubochess"] == Json::array({"4 plies", "6 plies"}));
    CHECK(strengths["rcskak"].size() == 8);
    CHECK(strengths["turing"].size() == 1);
    CHECK(client.answer("think", game_of("chess", {{"player", "boardwright"}, {"strength", 7}}))["depth"] == 2);
    CHECK(strengths["boardwright"][0] == "level 1: beginner");
    CHECK(strengths["boardwright"][7] == "2 plies");
    CHECK_CONTAINS(client.problem("think", game_of("chess", {{"player", "turing"}, {"strength", -1}})),
                   "no such strength");
}

TEST_CASE("a repetition ends the game, and an earlier position still has its moves") {
    const Client client;
    Json request = game_of("chess", {{"moves", {"Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6", "Ng1", "Ng8"}}});
    const Json position = client.answer("game", request)["position"];
    CHECK(position["result"] == "1/2-1/2");
    CHECK(position["legal"].empty());
    request["ply"] = 4;
    CHECK(client.answer("game", request)["position"]["legal"].size() == 20);
}

TEST_CASE("pasted PGN may be messy, and its mistakes have their lines") {
    const Client client;
    const auto request = [](const std::string& pgn) { return game_of("chess", {{"pgn", pgn}}); };
    const Json read = client.answer("pgn", request("\xEF\xBB\xBF[event \"a\"]\r\n\r\n1. e4 -- 2. d4 *\r\n\r\n1. c4 *"));
    CHECK(read["hasMore"] == true);
    CHECK(client.answer("game", game_of("chess", {{"moves", read["record"]["moves"]}}))["san"] ==
          Json::array({"e4", "--", "d4"}));
    CHECK(client.problem("pgn", request("1. e4 e5\n2. Ke3")).starts_with("2: "));
    CHECK_CONTAINS(client.problem("pgn", request(" \n")), "no game");
}

TEST_CASE("the editor drops a castling right with its rook, and says what is wrong") {
    const Client client;
    Json request = game_of("chess", {{"change", {{"man", "R"}, {"from", "h1"}}}});
    CHECK(client.answer("edit", request)["fen"] == "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBN1 w Qkq - 0 1");
    request["change"] = {{"clear", true}};
    CHECK(client.answer("edit", request)["objection"] != "");
    request["change"] = {{"man", "R"}, {"to", "i9"}};
    CHECK_CONTAINS(client.problem("edit", request), "no square");
}

TEST_CASE("a game knows its setup, shuffled or not") {
    const Client client;
    for (const char* variant : {"microchess", "chess960"}) {
        Json request = game_of(variant);
        const Json setups = client.answer("variant", request)["setups"];
        for (const Json& setup : setups) {
            request["setup"] = setup;
            request["fen"] = client.answer("setup", request);
            CHECK(client.answer("game", request)["setups"] == Json::array({setup}));
        }
    }
    const Json unmirrored{{"fen", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w KQkq - 0 1"}};
    CHECK(client.answer("game", game_of("chess960", unmirrored))["setups"].empty());
}

TEST_CASE("a castling right has one box, however it is spelt") {
    const Client client;
    const auto held = [&](const std::string& variant, const std::string& fen) {
        const Json edited = client.answer("edit", game_of(variant, {{"fen", fen}}));
        std::vector<std::string> boxes;
        for (const Json& right : edited["castling"]) {
            boxes.push_back((right["held"] == true ? "+" : "-") + right["name"].get<std::string>());
        }
        return join(boxes, ", ");
    };
    for (const char* variant : {"chess", "chess960"}) {
        CHECK(held(variant, "r3k2r/8/8/8/8/8/8/R3K2R w Kq - 0 1") == "+O-O, -O-O-O, -O-O, +O-O-O");
        CHECK(held(variant, "r3k2r/8/8/8/8/8/8/R3K2R w Ha - 0 1") == "+O-O, -O-O-O, -O-O, +O-O-O");
    }
    CHECK(held("chess960", "4k3/8/8/8/8/8/8/4K1RR w G - 0 1") == "-O-O, -O-O-O, +with the g-file, -O-O, -O-O-O");
    CHECK(held("shogi", load_variant("shogi").fen()).empty());
}

TEST_CASE("an analysis has as many lines as are asked for, the best first, whoever the opponent is") {
    const Client client;
    const Json lines = client.answer(
        "analyse", game_of("tictactoe", {{"player", "random"}, {"lines", 3}, {"moves", {"a1", "b1", "a2", "b2"}}}));
    REQUIRE(lines.size() == 3);
    CHECK(lines[0]["line"] == Json{"a3"});
    CHECK(lines[0]["winIn"] == 1);
    CHECK(lines[1]["line"][0] != lines[2]["line"][0]);
    CHECK_CONTAINS(client.problem("analyse", game_of("chess", {{"player", "random"}, {"lines", 6}})), "1 to 5 lines");
}

TEST_CASE("variations come out of PGN and go back into it, with their comments") {
    const Client client;
    const std::string movetext = "{Start} 1. e4 $1 ( {Or} 1. d4 d5 (1... Nf6 {Indian} 2. c4) 2. c4) (1. c4) 1... e5";
    const Json record =
        client.answer("pgn", game_of("chess", {{"pgn", "[White \"Ann\"]\n\n" + movetext + " 1-0"}}))["record"];
    Json request = game_of("chess", {{"pgn", record["source"]}, {"variations", record["variations"]}});
    const auto written = [&] {
        const std::string pgn = client.answer("study", request)["pgn"];
        std::vector<std::string> words;
        for (const std::string_view word : split_words(pgn)) words.emplace_back(word);
        return join(words, " ");
    };
    CHECK(client.answer("study", request)["san"] == Json{"e4", "d4", "d5", "Nf6", "c4", "c4", "c4", "e5"});
    CHECK_CONTAINS(written(), R"([White "Ann"])");
    CHECK_CONTAINS(written(), "{Start} 1. e4 $1 ({Or} 1. d4 d5 (1... Nf6 {Indian} 2. c4) 2. c4) (1. c4) 1... e5 1-0");

    request["variations"] = Json::parse(R"([[-1, "d2d4"], [-1, "e2e4"], [0, "g8f6"]])");
    CHECK_CONTAINS(written(), "{Start} {Or} 1. d4 (1. e4 $1) 1... Nf6 {Indian} *");
    for (const char* damaged : {R"([[0, "e2e4"]])", R"([[-2, "e2e4"]])", R"([[-1, "e2e4"], [-1, "e2e4"]])"}) {
        request["variations"] = Json::parse(damaged);
        CHECK_CONTAINS(client.problem("study", request), "damaged");
    }
}

TEST_CASE("a fallen flag loses, unless the other side could never win") {
    const Client client;
    Json request = game_of("chess", {{"moves", {"e2e4"}}, {"clock", "60+2"}, {"times", {61'500}}, {"flagged", true}});
    const Json view = client.answer("game", request);
    CHECK(view["result"] == "1-0");
    CHECK(view["position"]["legal"].empty());
    for (const char* part : {R"([TimeControl "60+2"])", R"([Termination "time forfeit"])", "e4 {[%clk 0:01:01]}"})
        CHECK_CONTAINS(view["pgn"].get<std::string>(), part);
    request["ply"] = 0;
    CHECK(client.answer("game", request)["position"]["legal"].size() == 20);
    CHECK(client.answer("game", game_of("chess", {{"fen", "4k2q/8/8/8/8/8/8/4K3 b"}, {"flagged", true}}))["result"] ==
          "1/2-1/2");
}

TEST_CASE("a malformed request gets a problem on every route") {
    const Client client;
    const std::string deep = R"({"variant": )" + std::string(200'000, '[') + std::string(200'000, ']') + "}";
    for (const char* route : {"variant", "setup", "game", "think", "pgn", "edit", "starter", "check", "balance", "x",
                              "arrange", "outline", "refit", "chart", "analyse", "study"}) {
        for (const std::string& body : {std::string(), std::string("[]"), std::string("{\"text\": \"\xFF\"}"), deep,
                                        std::string(R"({"variant": {"name": "chess"}, "fen": 3, "games": 1e30})")}) {
            const bool is_sound = route == std::string("variant") && contains(body, "chess");
            CHECK_MESSAGE(client.last_line(route, body).contains("problems") != is_sound, route);
        }
    }
}

TEST_CASE("work that is stopped still gives what it has") {
    const Client client;
    const std::string request = game_of("chess", {{"games", 1000}, {"player", "rcskak"}, {"strength", 7}}).dump();
    CHECK(client.last_line("balance", request, true)["answer"]["complete"] == false);
    CHECK(client.last_line("think", request, true)["answer"]["line"].size() >= 1);
}

TEST_CASE("the cap on a search's time binds a player that would never finish") {
    const Game game = load_variant("chess");
    const web::Roster roster({"boardwright:depth=100,name=deep"}, game, Milliseconds(20));
    const std::atomic<bool> never = false;
    CHECK(roster.think("deep", 0, game, never, {}).depth < 100);
}

}  // namespace boardwright::test
