#include <cmath>
#include <set>

#include "core/notation/moves.hpp"
#include "lab/play/openings/book.hpp"
#include "lab/play/openings/opening.hpp"
#include "lab/play/openings/opening_filter.hpp"
#include "lab/play/tournament/tournament.hpp"
#include "support/support.hpp"
#include "variants/loader.hpp"

namespace boardwright {
namespace {

std::vector<std::string> opening_fens(Game game, const RandomOpenings& settings, int count, std::uint64_t seed = 1) {
    const auto openings = generate_openings(game, settings, seed);
    std::vector<std::string> fens;
    for (int number = 0; number < count; ++number) {
        openings->set_up(number, game);
        CHECK(!game.outcome());
        fens.push_back(game.fen());
    }
    return fens;
}

std::size_t count_distinct(const std::vector<std::string>& fens) {
    return std::set(fens.begin(), fens.end()).size();
}

std::vector<std::string> book_fens(const std::string& path, const Book::Settings& settings = {}) {
    Game game = load_variant("chess");
    const Book book(path, game, settings);
    std::vector<std::string> fens;
    for (std::size_t number = 0; number < book.size(); ++number) {
        book.set_up(static_cast<std::int64_t>(number), game);
        fens.push_back(game.fen());
    }
    return fens;
}

TEST_CASE("generated openings are distinct, and depend only on their seed and number") {
    Game game = load_variant("microchess");
    const std::vector<std::string> fens = opening_fens(game, {}, 120);
    CHECK(count_distinct(fens) == 120);
    CHECK(opening_fens(game, {}, 120, 2) != fens);
    const auto backwards = generate_openings(game, {}, 1);
    for (int number = 119; number >= 0; --number) {
        backwards->set_up(number, game);
        CHECK(game.fen() == fens[number]);
    }
}

TEST_CASE("they cycle through the setups, and each setup gets odd and even lengths equally") {
    Game game = load_variant("microchess");
    const auto openings = generate_openings(game, {.plies = 3, .odd_and_even = true}, 1);
    for (int number = 0; number < 24; ++number) {
        const Setup& setup = game.variant().setups[number % 4];
        CHECK(openings->set_up(number, game) == setup.name);
        CHECK(game.start_fen() == setup.fen);
        CHECK(std::ssize(game.moves()) == 3 + number / 4 % 2);
    }
}

TEST_CASE("the filter keeps openings near the setup's own score, however lopsided that is") {
    Game game = parse_variant(
        R"({"extends": "microchess", "name": "odds", "setups": ["1kbnr/ppppp/5/5/PPPPP/QKBNR w - - 0 1"]})",
        "odds.json");
    const auto judge = make_player(load_player("boardwright"), game);
    const auto pawns = [&](const std::string& fen) {
        game.reset(fen);
        judge->new_game(0);
        return judge->think(game, {.depth = 4}).best().pawns;
    };
    const double setup = pawns(game.variant().setups[0].fen);
    REQUIRE(setup > 4);
    const auto mean_drift = [&](bool filter) {
        double sum = 0;
        for (const std::string& fen : opening_fens(game, {.filter = filter}, 60))
            sum += std::min(std::abs(pawns(fen) - setup), 10.0);
        return sum / 60;
    };
    CHECK(mean_drift(true) < 0.6 * mean_drift(false));
}

TEST_CASE("when distinct openings run out they come round again") {
    const std::vector<std::string> fens = opening_fens(load_variant("chess"), {.plies = 1, .filter = false}, 60);
    CHECK(count_distinct(fens) == 20);
    for (int number = 20; number < 60; ++number) CHECK(fens[number] == fens[number - 20]);
}

TEST_CASE("there are openings even if none meets the margin, or no game lasts that long") {
    CHECK(count_distinct(opening_fens(load_variant("chess"), {.plies = 1, .margin = 0}, 4)) >= 1);
    CHECK(count_distinct(opening_fens(load_variant("tictactoe"), {.plies = 20, .filter = false}, 4)) == 4);
}

TEST_CASE("recorded openings stand, are not used twice, and change nothing if this build would have made them") {
    const RandomOpenings settings{.plies = 1, .margin = 5};
    const auto resumed_from = [&](std::uint64_t seed) {
        Game game = load_variant("chess");
        const auto earlier = generate_openings(game, settings, seed);
        const auto openings = generate_openings(game, settings, 1, nullptr, [&](std::int64_t number, Game& board) {
            return number < 5 || (seed == 1 && number % 3 == 0) ? std::optional(earlier->set_up(number, board))
                                                                : std::nullopt;
        });
        std::vector<std::string> fens;
        for (int number = 0; number < 40; ++number) {
            openings->set_up(number, game);
            fens.push_back(game.fen());
        }
        return fens;
    };
    CHECK(resumed_from(1) == opening_fens(load_variant("chess"), settings, 40));
    std::vector<std::string> mixed = resumed_from(2);
    mixed.resize(10);
    CHECK(count_distinct(mixed) == 10);
    mixed.resize(5);
    CHECK(mixed == opening_fens(load_variant("chess"), settings, 5, 2));
}

TEST_CASE("the filter's work is bounded where every pawn move promotes") {
    Game game = parse_variant(R"({"extends": "chess", "rules": {"promotion": {"zone": "board"}}})", "wild.json");
    OpeningFilter filter(RandomOpenings().depth, nullptr);
    const auto openings = generate_openings(game, {}, 1);
    for (int number = 0; number < 20; ++number) {
        openings->set_up(number, game);
        CHECK(filter.drift(game, OpeningFilter::won).nodes <= Tournament::default_nodes);
    }
}

TEST_CASE("a shuffled setup never starts in check") {
    Game game = parse_variant(R"({"extends": "chess", "setups": [
        {"fen": "rnbqkbnr/pppppp1p/8/8/8/8/P1PPPPPP/RNBQKBNR w", "shuffle": true}]})",
                              "open-files.json");
    const auto openings = generate_openings(game, {.plies = 0}, 1);
    for (int number = 0; number < 500; ++number) {
        openings->set_up(number, game);
        CHECK(!game.in_check());
    }
}

TEST_CASE("a book reads the same with a byte-order mark and Windows line endings") {
    const test::Scratch scratch;
    const std::vector<std::pair<std::string, std::string>> books{
        {"epd", "4k3/p7/8/8/8/8/P7/4K3 w - -\n\n4k3/pp6/8/8/8/8/P7/4K3 b - - 3 9\n"},
        {"PGN", "[Event \"a\"]\n\n1. e4 e5 *\n\n[Event \"b\"]\n\n1. d4 d5 2. c4 1/2-1/2\n"}};
    for (const auto& [extension, plain] : books) {
        std::string windows = "\xEF\xBB\xBF";
        for (const char c : plain) windows += c == '\n' ? "\r\n" : std::string(1, c);
        const std::vector<std::string> fens = book_fens(scratch.write("plain." + extension, plain));
        CHECK(fens.size() == 2);
        CHECK(book_fens(scratch.write("windows." + extension, windows)) == fens);
    }
}

TEST_CASE("a four-field EPD line keeps its en passant square and its counters") {
    const test::Scratch scratch;
    const std::string path = scratch.write("b.epd", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 hmvc 0; fmvn 4;\n");
    CHECK(book_fens(path) == std::vector<std::string>{"4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 4"});
}

TEST_CASE("a castling right without a rook is never played from a book") {
    const test::Scratch scratch;
    Game game = load_variant("chess");
    const std::string path = scratch.write("b.epd", "4k3/p7/8/8/8/8/P7/4K3 w K -\n");
    const std::string refusal = test::refusal([&] {
        Book(path, game, {}).set_up(0, game);
        for (const Move& move : game.legal_moves()) CHECK(move.type != MoveType::Castling);
    });
    CHECK((refusal.empty() || test::contains(refusal, "b.epd:1")));
}

TEST_CASE("a PGN book can be cut short, and any book shuffled") {
    const test::Scratch scratch;
    std::string text;
    for (const char file : std::string_view("abcdefgh"))
        text += std::string("[Event \"?\"]\n\n1. ") + file + "3 e5 *\n\n";
    const std::string path = scratch.write("b.pgn", text);
    const std::vector<std::string> fens = book_fens(path, {.plies = 1});
    CHECK(fens[0] == "rnbqkbnr/pppppppp/8/8/8/P7/1PPPPPPP/RNBQKBNR b KQkq - 0 1");
    const std::vector<std::string> shuffled = book_fens(path, {.plies = 1, .seed = 1});
    CHECK(shuffled != fens);
    CHECK(std::set(shuffled.begin(), shuffled.end()) == std::set(fens.begin(), fens.end()));
}

TEST_CASE("other people's books load") {
    if (const auto path = test::sample_path("openings.epd")) CHECK(book_fens(path->string()).size() == 100);
    if (const auto path = test::sample_path("openings.pgn")) CHECK(book_fens(path->string()).size() == 5);
}

TEST_CASE("book_plies is refused for a book that has no lines to cut") {
    const test::Scratch scratch;
    scratch.write("b.epd", "4k3/8/8/8/8/8/8/R3K3 w - -\n");
    const std::string file = scratch.write("t.json", R"({"variants": ["chess"], "players": ["turing", "random"],
        "openings": {"book": "b.epd", "book_plies": 4}})");
    const test::Finished checked = test::run_boardwright({"check", file});
    CHECK_CONTAINS(checked.out + checked.err, "only a PGN book");
}

TEST_CASE("the search for a late opening ends when it is stopped") {
    Game game = load_variant("chess");
    const std::atomic<bool> stop = true;
    generate_openings(game, {.plies = 20}, 1, &stop)->set_up(1'000'000'000, game);
    CHECK(game.moves().empty());
}

}  // namespace
}  // namespace boardwright
