#include <filesystem>

#include <nlohmann/json.hpp>

#include "core/support/strings.hpp"
#include "frontends/cli/check_file.hpp"
#include "frontends/cli/config_kinds.hpp"
#include "support/support.hpp"
#include "variants/authoring/key_reference.hpp"
#include "variants/authoring/schema.hpp"
#include "variants/loader.hpp"
#include "variants/piece_diagram.hpp"
#include "variants/piece_words.hpp"

namespace boardwright::test {
namespace {

CheckedFile check_text(std::string_view json) {
    const Scratch scratch;
    return check_file(scratch.write("tried.json", json));
}

std::string all_said(const std::vector<Problem>& problems) {
    std::string text;
    for (const Problem& problem : problems) text += problem.text() + '\n';
    return text;
}

std::string mistakes_in_chess_with(const std::string& members) {
    return all_said(check_text(R"({"extends": "chess", )" + members + "}").problems);
}

std::string warnings_in_microchess_with(const std::string& members) {
    const CheckedFile checked = check_text(R"({"extends": "microchess", )" + members + "}");
    CHECK(all_said(checked.problems) == "");
    return all_said(checked.warnings);
}

Piece piece_moving(const std::string& betza) {
    const std::string json = R"({"extends": "chess", "pieces": {"x": {"letter": "x", "moves": ")" + betza + R"("}}})";
    return parse_variant(json, "x.json").variant().pieces.back();
}

// Debian's validator, which does not read comments.
Finished validate(ConfigKind kind, const std::vector<std::string>& texts) {
    const Scratch scratch;
    std::vector<std::string> command{"jsonschema"};
    for (const std::string& text : texts) {
        const std::string plain = nlohmann::json::parse(text, nullptr, true, true).dump();
        command.insert(command.end(), {"-i", scratch.write(std::to_string(command.size()), plain)});
    }
    command.push_back(scratch.write("schema.json", config_schema(format_of(kind))));
    return run(command);
}

}  // namespace

TEST_CASE("check and show name the file, the line and the cause of each reference mistake") {
    const auto data = nlohmann::json::parse(read_file(source_path("tests/data/mistakes.json")));
    const std::string sound = join(data.at("sound").get<std::vector<std::string>>(), "\n");
    CHECK(check_text(sound).problems.empty());
    const Scratch scratch;
    for (const auto& mistake : data.at("mistakes")) {
        INFO(mistake.dump());
        const std::string right = mistake.at("replace");
        scratch.write("slip.json", std::string(sound).replace(sound.find(right), right.size(),
                                                              mistake.at("with").get<std::string>()));
        const Finished checked = run_boardwright({"check", "slip.json"}, scratch.path());
        CHECK(checked.status == 2);
        CHECK((checked.err.starts_with("slip.json:") && is_digit(checked.err.at(10))));
        CHECK_CONTAINS(to_lower(checked.err), mistake.at("names").get<std::string>());
        CHECK(run_boardwright({"show", "-v", "slip.json"}, scratch.path()).err == checked.err);
    }
}

TEST_CASE("a newcomer's slips get a way out") {
    CHECK_CONTAINS(mistakes_in_chess_with(R"("castling": false)"), R"(belongs inside "rules")");
    CHECK_CONTAINS(mistakes_in_chess_with(R"("board": {"width": 6})"), R"("setups" of its own)");
    CHECK_CONTAINS(mistakes_in_chess_with(R"("pieces": {"knigth": {"moves": "C"}})"), R"(did you mean "knight")");
    CHECK_CONTAINS(mistakes_in_chess_with(R"("rules": {"Circe": true})"), R"(unknown rule; did you mean "rebirth"?)");
    CHECK_CONTAINS(mistakes_in_chess_with(R"("rules": {"madrasi": true})"), R"(did you mean "paralysis"?)");
    CHECK_CONTAINS(mistakes_in_chess_with(R"("rules": {"lines": 3})"), R"(did you mean "line"?)");
    CHECK_CONTAINS(mistakes_in_chess_with(R"("pieces": {"queen": {"moves": "rook or knight"}})"), R"(mean "NR")");
    CHECK_CONTAINS(mistakes_in_chess_with(R"("pieces": {"queen": {"moves": "B+N"}})"), "side by side");
    CHECK_CONTAINS(mistakes_in_chess_with(R"("rules": {"promotion": {"to": "q"}})"), R"(write its name, "queen")");
    CHECK_CONTAINS(mistakes_in_chess_with(R"("rules": {"atomic": true})"), "schema keys");
    CHECK_CONTAINS(mistakes_in_chess_with(R"("setups": ["k......./8/8/8/8/8/8/KQ6"])"), "written as its length");
    CHECK_CONTAINS(mistakes_in_chess_with("rules: {}"), "double quotes");
    CHECK_CONTAINS(mistakes_in_chess_with(R"("rules": )"), "a value is missing");
    CHECK_CONTAINS(all_said(check_text(R"({"extends": "chess.json"})").problems), R"(the built-in one is "chess")");
    CHECK(check_text(R"({"extends": "chess", "pieces": {"knight": "N"}})").problems.size() == 1);
}

TEST_CASE("check tells the kinds of file apart") {
    const Scratch scratch;
    scratch.write("a.json", R"({"extends": "b.json"})");
    scratch.write("b.json", R"({"extends": "rcskak"})");
    scratch.write("c.json", R"({"variants": "chess", "players": ["a.json", "random"]})");
    scratch.write("d.json", R"({"$schema": "../player.schema.json", "extends": "gone.json"})");
    scratch.write("e.json", R"({"extends": "e.json"})");
    scratch.write("f.json", "{");
    const Finished done =
        run_boardwright({"check", "--json", "a.json", "c.json", "d.json", "e.json", "f.json"}, scratch.path());
    const auto report = nlohmann::json::parse(done.out);
    std::string verdicts;
    for (const auto& file : report.at("files")) verdicts += file.at("kind").dump() + file.at("ok").dump() + ' ';
    CHECK(verdicts == R"("player"true "tournament"true "player"false "variant"false nullfalse )");
    CHECK(report.at("ok") == false);
    CHECK(report.at("problems").size() == 3);
    CHECK(done.status == 2);
}

TEST_CASE("check warns of what is allowed but probably not meant") {
    CHECK(warnings_in_microchess_with(R"("name": "sound")") == "");
    CHECK_CONTAINS(warnings_in_microchess_with(R"json("pieces": {"knight": {"moves": "(7,1)"}})json"),
                   "pieces.knight: the knight can never move");
    CHECK_CONTAINS(
        warnings_in_microchess_with(R"("pieces": {"knight": {"moves": "bW"}}, "rules": {"promotion": "queen"})"),
        "from where it starts");
    CHECK_CONTAINS(warnings_in_microchess_with(R"("pieces": {"knight": {"moves": ""}})"), "are empty");
    CHECK_CONTAINS(warnings_in_microchess_with(
                       R"("pieces": {"x": {"letter": "x", "moves": "W"}}, "rules": {"promotion": {"to": "queen"}})"),
                   "is in no setup");
    CHECK_CONTAINS(warnings_in_microchess_with(R"("setups": ["QKBNR/PPPPP/5/5/ppppp/qkbnr"])"), "upside down");
    CHECK_CONTAINS(
        warnings_in_microchess_with(R"("rules": {"move_limit": false, "repetition": false, "dead_material": false})"),
        "may never end");
}

TEST_CASE("new writes a file that plays as its parent does, and overwrites nothing") {
    const Scratch scratch;
    std::filesystem::create_directory(scratch.path() / "inner");
    CHECK(run_boardwright({"new", "mine", "--extends", "chess960"}, scratch.path()).status == 0);
    CHECK(run_boardwright({"new", "inner/heir.json", "--extends", "mine.json"}, scratch.path()).status == 0);
    const Game heir = load_variant("inner/heir.json", scratch.path());
    CHECK(heir.variant().name == "heir");
    CHECK(heir.variant().setups.front().shuffle);
    CHECK(heir.perft(3) == load_variant("chess960").perft(3));

    scratch.write("mine.json", "my work");
    CHECK(run_boardwright({"new", "mine"}, scratch.path()).status == 2);
    CHECK(read_file(scratch.path() / "mine.json") == "my work");
    CHECK(run_boardwright({"new", "other", "--extends", "nothing"}, scratch.path()).status == 2);
    CHECK(!std::filesystem::exists(scratch.path() / "other.json"));
}

TEST_CASE("pieces are explained in words and drawn") {
    const auto words = [](const std::string& betza) { return describe_piece(Variant(), piece_moving(betza)); };
    CHECK(words("") == "Never moves.");
    CHECK(words("FfW") == "Steps one square diagonally or forward.");
    CHECK(words("cN") == "Leaps 2 by 1 squares, only to capture.");
    CHECK(words("vR3") == "Slides up to 3 squares forward or backward.");
    CHECK(words("pR") == "Slides any distance orthogonally, over exactly one piece.");
    CHECK(words("yafsF") == "Steps one square diagonally to an empty square, then slides any distance outward.");
    CHECK(draw_piece_moves({}, piece_moving("fmWfcFbWilW")) == std::vector<std::string>{"x o x", "+ @ .", ". * ."});
    CHECK(draw_piece_moves({1, 8}, piece_moving("gfR")) == std::vector<std::string>{"*", "#", ".", "@", ".", ".", "."});
}

TEST_CASE("show draws holes and hands, and keeps a file's text from steering the terminal") {
    const Scratch scratch;
    const std::string file = scratch.write("v.json", R"({"extends": "microchess", "name": "a\u001b[2J",
        "setups": ["k4/5/1*3/5/5/4K[NNp] b"], "rules": {"drops": true}})");
    const std::string shown = run_boardwright({"show", "-v", file}).out;
    CHECK_CONTAINS(shown, " 4  .     .  .  .\n");
    CHECK_CONTAINS(shown, "White holds N x2.\nBlack holds p.\n");
    CHECK_CONTAINS(shown, "Black to move.");
    CHECK(!contains(shown, "\x1b"));
    CHECK_CONTAINS(run_boardwright({"show", "--moves", "f3 e5 g4 Qh4"}).out, "The game is over: 0-1 (checkmate).");
}

TEST_CASE("analyse and eval answer in JSON, and refuse what they cannot do") {
    const auto analysis =
        nlohmann::json::parse(run_boardwright({"analyse", "-p", "turing", "--moves", "f3 e5 g4", "--json"}).out);
    CHECK(analysis.at("best_move") == "d8h4");
    CHECK(analysis.at("win_in_plies") == -1);
    CHECK(nlohmann::json::parse(run_boardwright({"eval", "-e", "rcskak", "--moves", "e4", "--json"}).out).at("score") ==
          14);
    CHECK(run_boardwright({"analyse", "-p", "turing", "--moves", "f3 e5 g4 Qh4"}).status == 2);
    CHECK_CONTAINS(run_boardwright({"analyse", "-p", "turing", "--depth", "5"}).err, "no deeper than 2");
}

TEST_CASE("Ctrl-C ends an analysis with the best move so far") {
    const Finished done =
        run({"timeout", "--preserve-status", "--foreground", "-s", "INT", "2", program_path().string(), "analyse", "-v",
             "shogi", "-p", "rcskak:level=8,node_ceiling=1e15", "--moves", "c4 g6 Bxh8+ Sxh8"});
    CHECK(done.status == 130);
    CHECK_CONTAINS(done.out, "Best move: ");
}

TEST_CASE("the schemas and the key reference are in step with the loaders") {
    const auto is_current = [](const std::string& file, const std::string& text) {
        CHECK_MESSAGE((read_file(source_path(file)) == text), file, " is out of date; run scripts/generate");
    };
    for (const ConfigKind kind : all_config_kinds) {
        is_current("configs/schemas/" + std::string(kind_name(kind)) + ".schema.json", config_schema(format_of(kind)));
    }
    is_current("docs/variant-keys.md", key_reference(all_config_formats()));
}

TEST_CASE("a validator accepts every shipped config by its schema") {
    for (const ConfigKind kind : all_config_kinds) {
        std::vector<std::string> texts{R"({"description": null})"};
        for (const std::string& name : built_in_names(kind)) {
            texts.push_back(read_file(source_path("configs/" + std::string(kind_name(kind)) + "s/" + name + ".json")));
        }
        const Finished done = validate(kind, texts);
        CHECK_MESSAGE(done.status == 0, done.err);
    }
}

TEST_CASE("a validator refuses mistakes by the schemas") {
    const Finished variants = validate(
        ConfigKind::Variant, {R"({"rules": {"castlign": true}})", R"({"board": {"width": 17}})",
                              R"({"rules": {"stalemate": "lost"}})", R"({"rules": {"promotion": {"too": "rook"}}})"});
    for (const char* slip : {"castlign", "17", "lost", "too"}) CHECK_CONTAINS(variants.err, slip);
    CHECK_CONTAINS(validate(ConfigKind::Tournament, {R"({"players": ["turing", {"levle": 2}]})"}).err, "levle");
}

TEST_CASE("a shuffle that could break the castling rights is refused as it loads") {
    const test::Scratch scratch;
    const auto problems = [&](const std::string& rights, const std::string& shuffle) {
        const std::string fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w " + rights;
        const std::string json =
            R"({"extends": "chess", "setups": [{"fen": ")" + fen + R"(", "shuffle": )" + shuffle + "}]}";
        return test::run_boardwright({"show", "-v", scratch.write("v.json", json)}).err;
    };
    const std::string flanked = R"({"flanked": "king", "between": "rook"})";
    CHECK_CONTAINS(problems("KQkq", "true"), "no partner to castle with");
    CHECK_CONTAINS(problems("Hh", flanked), "as K or Q");
    CHECK(problems("Kk", flanked).empty());
    CHECK(problems("HAha", flanked).empty());
    CHECK(problems("-", "true").empty());
}

TEST_CASE("names that a Variant tag could confuse are warned of, and told apart where both are given") {
    const test::Scratch scratch;
    scratch.write("atomic-chess.json", R"({"extends": "microchess"})");
    scratch.write("camel.json", R"({"extends": "chess"})");
    scratch.write("camel-chess.json", R"({"extends": "microchess"})");
    scratch.write("g.pgn", "[Variant \"camel-chess\"]\n1. a3 *");
    const test::Finished checked = test::run_boardwright({"check", "atomic-chess.json"}, scratch.path());
    CHECK_CONTAINS(checked.out + checked.err, "a built-in variant is called \"atomic\"");
    CHECK_CONTAINS(
        test::run_boardwright({"replay", "g.pgn", "-v", "camel.json", "-v", "camel-chess.json"}, scratch.path()).out,
        "qkbnr/ppppp/5/P4/");
}

}  // namespace boardwright::test
