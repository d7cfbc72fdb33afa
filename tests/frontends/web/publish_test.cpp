// What `publish` writes and refuses. The module here only stands in; published_pages.js plays on the real one.
#include <nlohmann/json.hpp>

#include "build_settings.hpp"
#include "core/support/strings.hpp"
#include "evaluators/formula/formula.hpp"
#include "frontends/web/publishing/baggage.hpp"
#include "search/player_config.hpp"
#include "support/support.hpp"
#include "variants/loader.hpp"

namespace boardwright::test {
namespace {

class Publisher {
public:
    Publisher() {
        scratch.write("engine-" BOARDWRIGHT_VERSION ".js", "var startEngine; // </script>");
        scratch.write("engine-" BOARDWRIGHT_VERSION ".wasm.gz", "\x1F\x8B\x08 code");
    }

    Finished publish(std::vector<std::string> options) const {
        options.insert(options.begin(), {"publish", "--module", ".", "--out", "page.html"});
        return run_boardwright(options, scratch.path());
    }

    std::string page(const std::vector<std::string>& options) const {
        const Finished finished = publish(options);
        REQUIRE_MESSAGE(finished.status == 0, finished.err);
        return read_file(scratch.path() / "page.html");
    }

    Scratch scratch;
};

nlohmann::json publication_in(const std::string& page) {
    constexpr std::string_view opening = R"(id="publication">)";
    const std::size_t start = page.find(opening) + opening.size();
    return nlohmann::json::parse(page.substr(start, page.find("</script>", start) - start));
}

}  // namespace

TEST_CASE("a page for one game carries only that game's weights and scripts, and the studio all") {
    const Publisher publisher;
    const std::string game = publisher.page({"-v", "microchess", "--moves", "a3"});
    CHECK(publication_in(game)["files"].size() == 1);
    CHECK(publication_in(game)["files"].contains("weights/microchess.weights"));
    CHECK(publication_in(game)["launch"]["moves"] == nlohmann::json{"a2a3"});
    CHECK(!contains(game, "boardwright/workbench.js"));
    const auto relative = publication_in(publisher.page({"-v", "chess:rules.move_limit=30"}))["files"];
    CHECK(relative.size() == 2);
    CHECK(relative.contains("variant.json"));

    const std::string studio = publisher.page({});
    CHECK(publication_in(studio)["files"].size() >= 12);
    CHECK(contains(studio, "boardwright/workbench.js"));
}

TEST_CASE("a variant's words cannot end an element of its page") {
    const Publisher publisher;
    publisher.scratch.write("game.json",
                            R"({"extends": "tictactoe", "name": "</title><i>&lt;", "description": "</script><i>"})");
    const std::string page = publisher.page({"-v", "game.json"});
    CHECK(contains(page, "<title>&lt;/title>&lt;i>&amp;lt;</title>"));
    CHECK(!contains(page, "<i>"));
    CHECK(publication_in(page)["worker"].get<std::string>().starts_with("var startEngine; // </script>"));
}

TEST_CASE("what a page carries needs no other file, and is the same game and the same players") {
    const Scratch author;
    const std::filesystem::path trained = source_path("tests/data/stored/training-2");
    author.write("parent.json", read_file(trained / "game.json"));
    const std::string variant = author.write("child.json", R"({"extends": "parent.json"})");
    author.write("base.json", R"({"extends": "material", "values": {"pawn": 2}})");
    const std::vector<std::string> players{
        (trained / "mine.json").string() + ":threads=2",
        author.write("judge.json", R"({"extends": "base.json", "weights": {"material": 3}})")};
    const Game game = load_variant(variant);
    web::Baggage baggage;
    baggage.pack_variant(variant);
    for (const std::string& player : players) baggage.pack_player(player, game);

    const Scratch page;
    for (const auto& [path, bytes] : baggage.files) page.write(path, bytes);
    const Game carried = load_variant(baggage.variant, page.path());
    CHECK(carried.variant().name == "child");
    CHECK(carried.variant().identity.game == game.variant().identity.game);
    CHECK(load_player(baggage.players[0], page.path()).fingerprint ==
          load_player((trained / "mine.json").string()).fingerprint);
    CHECK(load_player(baggage.players[1], page.path()).formula->fingerprint() ==
          load_player(players[1]).formula->fingerprint());
}

TEST_CASE("a player that could not play in the page is refused, and no page is written") {
    const Publisher publisher;
    publisher.scratch.write("engine.json", R"({"command": ["fairy-stockfish"]})");
    const Finished external = publisher.publish({"-v", "chess", "-p", "engine.json"});
    CHECK(external.status == 2);
    CHECK_CONTAINS(external.err, "is another program");
    CHECK_CONTAINS(publisher.publish({"-v", "chess", "-p", "rcskak", "--level", "3"}).err, "rcskak:level=3");
    CHECK(publisher.publish({"-v", "shogi", "-p", source_path("tests/data/stored/training-2/mine.json")}).status == 2);
    CHECK(!std::filesystem::exists(publisher.scratch.path() / "page.html"));
}

TEST_CASE("without the module, publish names the script that builds it") {
    const Scratch scratch;
    std::filesystem::create_directory(scratch.path() / "bin");
    const std::filesystem::path program = scratch.path() / "bin/boardwright";
    std::filesystem::copy_file(program_path(), program);
    const std::vector<std::string> command{program, "publish", "-v", "hex", "--out", "page.html"};
    const Finished missing = run(command, scratch.path());
    CHECK(missing.status == 1);
    CHECK_CONTAINS(missing.err, "scripts/build-module");

    std::filesystem::create_directories(scratch.path() / "share/boardwright");
    std::filesystem::copy(Publisher().scratch.path(), scratch.path() / "share/boardwright/web");
    CHECK(run(command, scratch.path()).status == 0);
}

TEST_CASE("publish replaces its own page, and keeps any other") {
    const Publisher publisher;
    publisher.scratch.write("page.html", "<p>Mine");
    CHECK_CONTAINS(publisher.publish({"-v", "hex"}).err, "is kept as");
    CHECK(publisher.publish({"-v", "hex"}).err == "");
}

}  // namespace boardwright::test
