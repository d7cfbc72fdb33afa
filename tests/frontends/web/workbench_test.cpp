#include "frontends/web/workbench.hpp"

#include "frontends/web/position_editor.hpp"
#include "frontends/web/workbench_views.hpp"
#include "support/support.hpp"
#include "variants/loader.hpp"

namespace boardwright::test {
namespace {

// The first setup of a built-in variant, once `changes` are merged onto that.
std::string refitted(const std::string& parent, web::Json changes) {
    changes["extends"] = parent;
    const web::Json request{{"before", web::Json{{"extends", parent}}.dump()},
                            {"after", changes.dump()},
                            {"fens", web::Json::array({load_variant(parent).variant().setups.front().fen})}};
    return web::refitted_setups_view(request).at(0);
}

web::Json sized(int width, int height) {
    return {{"board", {{"width", width}, {"height", height}}}};
}

}  // namespace

TEST_CASE("a setup follows its board's size, with the armies at their edges and the kings kept") {
    CHECK(refitted("chess", sized(10, 8)) == "1rnbqkbnr1/pppppppppp/10/10/10/10/PPPPPPPPPP/1RNBQKBNR1 w - - 0 1");
    CHECK(refitted("chess", sized(8, 5)) == "rnbqkbnr/pppppppp/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    CHECK(refitted("microchess", sized(1, 2)) == "k/K w - - 0 1");
    CHECK(refitted("gardner", sized(5, 7)) == "rnbqk/ppppp/5/5/5/PPPPP/RNBQK w - - 0 1");
    CHECK(refitted("tictactoe", sized(4, 2)) == "4/4[PPPPPpppp] w - - 0 1");
}

TEST_CASE("a setup loses what its variant no longer has, and nothing else") {
    const std::string men = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    CHECK(refitted("chess", {{"pieces", {{"queen", nullptr}}}}) ==
          "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1");
    CHECK(refitted("chess", {{"rules", {{"castling", false}}}}) == men + " w - - 0 1");
    CHECK(refitted("crazyhouse", {{"rules", {{"drops", false}}}}) == men + " w KQkq - 0 1");
    CHECK(refitted("3check", {{"rules", {{"check_count", 5}}}}) == men + " w KQkq - 0 1");
}

TEST_CASE("each built-in variant's starter is the same game, and its setup needs no refitting") {
    for (const std::string& name : built_in_names(ConfigKind::Variant)) {
        INFO(name);
        const Game game = load_variant(name);
        const std::string text = web::workbench_starter({name, name, game}, "");
        CHECK(!contains(text, "extends"));
        CHECK(web::read_written_variant(text).game.variant().identity.game == game.variant().identity.game);
        const web::Json fens = web::Json::array({game.variant().setups.front().fen});
        CHECK(web::refitted_setups_view({{"before", text}, {"after", text}, {"fens", fens}}) == fens);
    }
}

TEST_CASE("a variant with mistakes is drawn as far as it can be") {
    const web::Json view = web::outline_view(R"({"extends": "gardner", "board": {"width": 6}, "rules": {"x": 1}})", 0);
    CHECK(view["problems"].size() == 2);
    CHECK(view["variant"]["width"] == 6);
    CHECK(view["start"]["men"].empty());
    CHECK(web::Json::parse(view["inherited"].get<std::string>())["board"]["width"] == 5);
    CHECK(web::outline_view(R"({"extends": "gardner", "board": {"width": 60}})", 0)["variant"].is_null());
}

TEST_CASE("a setup is edited with its mirror image, while the rules still refuse it") {
    web::Json request{{"text", R"({"extends": "gardner", "setups": ["x"]})"}, {"fen", ""}};
    const auto change = [&](const web::Json& how) {
        request["change"] = how;
        const web::Json view = web::edit_setup(request);
        request["fen"] = view["fen"];
        return view;
    };
    CHECK(change({{"man", "R"}, {"to", "a1"}, {"mirror", true}})["objection"] != "");
    CHECK(change({{"man", "k"}, {"to", "c5"}, {"mirror", true}})["isMirrored"] == true);
    const web::Json view = change({{"man", "R"}, {"from", "a1"}, {"to", "e3"}, {"mirror", true}});
    CHECK(view["fen"] == "2k2/5/4R/5/2K2 w - - 0 1");
    CHECK(view["objection"] == "");
    CHECK(view["isMirrored"] == false);
}

}  // namespace boardwright::test
