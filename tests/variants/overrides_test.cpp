#include "variants/overrides.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "evaluators/learned/shipped.hpp"
#include "support/support.hpp"
#include "variants/loader.hpp"

namespace boardwright::test {
namespace {

void check_same_as_file(const std::string& overrides, const std::string& members) {
    INFO(overrides);
    const Game file = parse_variant(R"({"extends": "microchess", )" + members + "}", "file.json");
    CHECK(load_variant("microchess:" + overrides).variant().identity.game == file.variant().identity.game);
    CHECK(file.variant().identity.game != load_variant("microchess").variant().identity.game);
}

std::string override_refusal(const std::string& reference) {
    return refusal([&] { load_variant(reference); });
}

}  // namespace

TEST_CASE("overrides make the game that a file would") {
    const std::string odds = "qkbnr/ppppp/5/5/PPPPP/QKB1R w - - 0 1";
    check_same_as_file("rules.stalemate=loss, Rules.move_limit=30",
                       R"("rules": {"stalemate": "loss", "move_limit": 30})");
    check_same_as_file("pieces.knight.moves=NW", R"("pieces": {"knight": {"moves": "NW"}})");
    check_same_as_file("rules.repetition=null", R"("rules": {"repetition": false})");
    for (const char* list : {R"(["queen","rook"])", "[queen, rook]"})
        check_same_as_file(fmt::format("rules.promotion={},rules.drops=true", list),
                           R"("rules": {"promotion": ["queen", "rook"], "drops": true})");
    check_same_as_file(R"(rules={"stalemate":"loss","move_limit":9})",
                       R"("rules": {"stalemate": "loss", "move_limit": 9})");
    for (const std::string& setups : {odds, '[' + odds + ']', R"([{"fen": ")" + odds + R"("}])"})
        check_same_as_file("setups=" + setups, R"("setups": [")" + odds + R"("])");
    check_same_as_file("setup=elena", R"("setups": ["rbkqn/ppppp/5/5/PPPPP/NQKBR w"])");
    for (const char* key : {"setups[1]", "setups.1.fen", "setups.speed.fen"}) {
        const Game game = load_variant(fmt::format("microchess:{}={}", key, odds));
        CHECK(game.variant().setups.size() == 4);
        CHECK(game.variant().setup_named("speed").fen == odds);
    }
    CHECK(load_variant("microchess:setups.4=" + odds).variant().setups.size() == 5);
    CHECK(load_variant("microchess:setups.petty=null").variant().setups.front().name == "speed");
}

TEST_CASE("an override of a rank changes one army in every setup") {
    check_same_as_file("setups=[petty,elena],ranks.1=1KBNN,ranks[5]=5",
                       R"("setups": ["qkbnr/5/5/5/PPPPP/1KBNN w", "rbkqn/5/5/5/PPPPP/1KBNN w"])");
    CHECK(load_variant("crazyhouse:setups=k7/8/8/8/8/8/8/K7[Nn] w,ranks.1=KR6")
              .fen()
              .starts_with("k7/8/8/8/8/8/8/KR6[Nn] w"));
    CHECK(load_variant("chess:ranks.1=1NBQKBNR").fen() == "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1");
    for (const char* key : {"ranks", "ranks.0", "ranks.7", "ranks.1.a"})
        CHECK_CONTAINS(override_refusal(fmt::format("microchess:{}=QKBNR", key)), "from 1 at White's edge to 6");
    CHECK_CONTAINS(override_refusal("microchess:ranks.1=5/QKBNR"), "must be one rank");
    CHECK_CONTAINS(override_refusal("microchess:ranks.1=QKBNRR"), "rank 1 has 6 squares");
    CHECK_CONTAINS(override_refusal("microchess:board.height=7,ranks.1=QKBNR"), "does not list 7 ranks");
}

TEST_CASE("an override keeps the options that it does not name") {
    const auto repetition = [](const std::string& overrides) {
        Problems problems;
        return load_variant_config("chess:" + overrides, {}, problems).find("rules")->find("repetition")->json();
    };
    CHECK(repetition("rules.repetition.result=loss") == R"({"count":3,"result":"loss"})");
    CHECK(repetition("rules.repetition.result=loss,rules.repetition=4") == R"({"count":4,"result":"loss"})");
    CHECK(repetition("rules.repetition=true") == "3");
    CHECK(repetition("rules.repetition=false") == "false");
}

TEST_CASE("a value may hold commas, colons and digits") {
    const Game game = load_variant("checkers:description=Small, quick: 50%,pdn_game_type=21,B,8,8,N1,0,name=64");
    CHECK(game.variant().description == "Small, quick: 50%");
    CHECK(game.variant().pdn_game_type == "21,B,8,8,N1,0");
    CHECK(game.variant().name == "64");
    CHECK(load_variant(R"(chess:description="a,b=c")").variant().description == "a,b=c");
    CHECK(load_variant("crazyhouse:setups=k7/8/8/8/8/8/8/K7[Nn] w,rules.move_limit=9").in_hand(Man(Side::White, 1)));
}

TEST_CASE("a path may hold a colon or an equals sign") {
    const Scratch scratch;
    scratch.write("10:30/a=b:c.json", R"({"extends": "microchess", "name": "mine"})");
    CHECK(load_variant("10:30/a=b:c.json", scratch.path()).variant().name == "mine");
    CHECK(load_variant("10:30/a=b:c.json:description=x:y", scratch.path()).variant().name == "mine:description=x:y");
    CHECK_CONTAINS(override_refusal("10:30/none.json:rules.drops=true"), R"(no variant file "10:30/none.json")");
}

TEST_CASE("a mistake in an override is reported at its key") {
    CHECK_CONTAINS(override_refusal("chess:rules.stalmate=loss"), "chess: rules.stalmate: unknown rule; did you mean");
    CHECK_CONTAINS(override_refusal("chess:rules.castlng=null"), R"(to remove; did you mean "castling")");
    CHECK_CONTAINS(override_refusal("chess:rules.move_limit=many"), "rules.move_limit: must be a whole number");
    CHECK_CONTAINS(override_refusal("chess:rules.drops"), "write key=value");
    CHECK_CONTAINS(override_refusal("chess:rules.drops=true,rules.drops=false"), "given twice");
    CHECK_CONTAINS(override_refusal("chess:rules={drops:true}"), "not valid JSON");
    CHECK_CONTAINS(override_refusal("chess:rules..drops=true"), "this is no key");
    CHECK_CONTAINS(override_refusal("chess:extends=shogi"), "before the colon");
    CHECK_CONTAINS(override_refusal("microchess:setups=elina"), R"(did you mean "elena")");
    CHECK_CONTAINS(override_refusal("microchess:setups.9=x"), "the list has no entry");
    CHECK_CONTAINS(override_refusal("chss:rules.drops=true"), R"(did you mean "chess")");
}

TEST_CASE("an overridden variant has neither its parent's names nor its weights") {
    const Game game = load_variant("chess:rules.stalemate=loss");
    CHECK(game.variant().name == "chess:rules.stalemate=loss");
    CHECK(game.variant().aliases.empty());
    CHECK(!learned::shipped_weights(game.variant()));
    CHECK(learned::shipped_weights(load_variant("chess:rules.stalemate=draw").variant()));
}

TEST_CASE("a tournament's games keep their overrides, in the journal and in PGN") {
    const Scratch scratch;
    scratch.write("mine.json", R"({"extends": "microchess"})");
    const auto program = [&](const std::vector<std::string>& words) { return run_boardwright(words, scratch.path()); };
    const auto play = [&](const std::string& variant, const std::string& folder) {
        return program({"tournament", "-v", variant, "-p", "random", "-p", "random", "--games", "4", "-o", folder});
    };
    const std::string nimble = "microchess:pieces.knight.moves=NQ,setups=[petty,elena]";
    REQUIRE(play(nimble, "a").status == 0);
    CHECK(program({"merge", "a"}).status == 0);
    CHECK(play("microchess", "a").status == 2);
    for (const char* given : {"chess", "microchess"}) {
        const Finished replayed = program({"replay", "a/games.pgn", "-v", given, "--json"});
        CHECK(replayed.status == 0);
        CHECK(nlohmann::json::parse(replayed.out)["games"][0]["variant"] == nimble);
    }

    REQUIRE(play("mine.json:rules.move_limit=3", "b").status == 0);
    CHECK(program({"replay", "b/games.pgn", "-v", "mine.json:rules.move_limit=3"}).status == 0);
    CHECK_CONTAINS(program({"replay", "b/games.pgn", "-v", "mine.json"}).out, "mine:rules.move_limit=3");
    CHECK_CONTAINS(program({"replay", "b/games.pgn", "-v", "microchess"}).err, R"("mine" is not built in)");
}

}  // namespace boardwright::test
