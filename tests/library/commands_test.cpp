// The calls that do the commands' work. tests/python has more on each, since the Python package is made of them.
#include <boardwright/boardwright.hpp>

#include "support/support.hpp"

TEST_CASE("configs and settings are JSON text, and answers are the commands' documents") {
    namespace bw = boardwright::v1;
    bw::Library library;
    const bw::Game game = library.game(R"({"extends": "hexapawn", "name": "mine"})");
    CHECK(game.perft(2) == 10);
    CHECK_CONTAINS(library.solve(game, R"({"shortest": true})"), R"("plies": 6)");
    CHECK_CONTAINS(library.player(R"({"depth": 8})", game).analyse(game), R"("win_in_plies": -6)");
    library.add_variant(game);
    const std::string cup = R"({"variants": ["mine"], "players": ["random", "random"], "games": 2})";
    CHECK_CONTAINS(library.tournament(cup), R"("name": "mine")");
    CHECK_THROWS_WITH_AS(library.solve(game, "{\n\"mat\": 2}"),
                         R"(solve:2: mat: unknown setting; did you mean "mate"?)", bw::Error);
    CHECK_THROWS_AS(library.tournament(cup, "[]"), bw::Error);
    CHECK_THROWS_AS(bw::Library::built_in("variants"), bw::Error);
}

TEST_CASE("a long call that is stopped gives what it has") {
    namespace bw = boardwright::v1;
    const bw::Library library;
    const bw::Game game = library.game("microchess");
    bw::Player player = library.player("boardwright", game);
    std::atomic<bool> stop = false;
    const bw::Watch watch{.stop = &stop, .on_progress = [&](const bw::Watch::Progress& /*progress*/) { stop = true; }};
    const auto anew = [&]() -> const bw::Watch& {
        stop = false;
        return watch;
    };
    const std::string unfinished = R"("complete": false)";
    CHECK(!game.perft(4, anew()));
    CHECK_CONTAINS(player.analyse(game, R"({"depth": 100})", anew()), "best_move");
    CHECK_CONTAINS(library.solve(game, R"({"memory_mb": 16})", anew()), unfinished);
    CHECK_CONTAINS(library.balance({game}, R"({"games": 100000, "nodes": 9, "win_nodes": 9})", anew()), unfinished);
    CHECK_CONTAINS(library.tournament(R"({"variants": ["hexapawn"], "players": ["random", "random"]})",
                                      R"({"games": 1000000})", anew()),
                   unfinished);
}
