#include "core/notation/epd.hpp"
#include "core/support/strings.hpp"
#include "frontends/cli/json_output.hpp"
#include "frontends/cli/shared_options.hpp"
#include "lab/questions/analysis.hpp"

namespace boardwright::cli {
namespace {

PlayerConfig player_asked_for(const Arguments& arguments) {
    const std::optional<std::string> name = arguments.text("player");
    if (!name) return load_player_with("boardwright", arguments.text("evaluator").value_or("classic"));
    if (arguments.has("evaluator")) throw InputError("give either --evaluator or --player");
    PlayerConfig player = load_player(*name);
    if (player.evaluator.empty()) throw InputError(fmt::format("{} has no evaluator to choose", quote(player.name)));
    return player;
}

// Prints each position as it comes, as a line of tab-separated values or as a line of one JSON document.
class PositionPrinter {
public:
    // `sample` shows which terms there are.
    PositionPrinter(const std::string& evaluator, const Evaluation& sample, bool as_json) : as_json_(as_json) {
        if (as_json) {
            fmt::print("{{\"evaluator\": {}, \"pawn\": {}, \"positions\": [", one_line(evaluator),
                       one_line(sample.pawn));
            return;
        }
        fmt::print("line\tscore");
        for (const Term& term : sample.terms) fmt::print("\t{}", term.name);
        fmt::print("\tfen\n");
    }

    void print(const EpdRecord& record, const Evaluation& evaluation) {
        if (as_json_) {
            const EpdRecord::Operation* id = record.find("id");
            const Json row{{"line", record.line},
                           {"id", id != nullptr ? Json(join(id->operands, " ")) : Json()},
                           {"fen", record.fen},
                           {"score", evaluation.score},
                           {"terms", terms_json(evaluation)}};
            return fmt::print("{}\n  {}", std::exchange(separator_, ","), one_line(row));
        }
        fmt::print("{}\t{}", record.line, evaluation.score + 0.0);
        for (const Term& term : evaluation.terms) fmt::print("\t{}", term.value + 0.0);
        fmt::print("\t{}\n", record.fen);
    }

    void finish(std::int64_t bad_lines) const {
        if (as_json_) fmt::print("\n], \"bad_lines\": {}}}\n", bad_lines);
    }

private:
    static std::string one_line(const Json& value) {
        return value.dump(-1, ' ', false, Json::error_handler_t::replace);
    }

    bool as_json_;
    const char* separator_ = "";
};

// A bad line is reported, and costs no other its score.
ExitStatus evaluate_file(const std::string& path, Game game, const PlayerConfig& player, bool as_json) {
    constexpr std::int64_t most_listed = 100;
    const Explainer explain = player.explainer(game);
    EpdReader reader(path);
    PositionPrinter printer(player.evaluator_on(game.variant()), explain(game), as_json);
    std::int64_t bad_lines = 0;
    bool has_positions = false;
    for (EpdRecord record; !reader.unreadable();) {
        try {
            if (!reader.next(record, game)) break;
            printer.print(record, explain(game));
            has_positions = true;
        } catch (const InputError& error) {
            if (++bad_lines <= most_listed) fmt::print(stderr, "{}\n", error.problems().front().text());
        }
    }
    printer.finish(bad_lines);
    if (bad_lines > most_listed) fmt::print(stderr, "and {} more bad lines\n", bad_lines - most_listed);
    if (bad_lines == 0 && !has_positions) throw InputError(Problem{.file = path, .message = "holds no positions"});
    return bad_lines == 0 ? Done : BadInput;
}

ExitStatus run_eval(const Arguments& arguments) {
    const Game game = read_position(arguments);
    const PlayerConfig player = player_asked_for(arguments);
    if (!arguments.operands().empty()) {
        if (arguments.has("fen") || arguments.has("moves") || arguments.has("setup"))
            throw InputError("give a file of positions or --setup, --fen and --moves, not both");
        if (to_lower(arguments.operands().front()).ends_with(".json"))
            throw InputError(
                "FILE is for positions; an evaluator's file goes after --evaluator, and a variant's after -v");
        return evaluate_file(arguments.operands().front(), game, player, arguments.json());
    }
    const Evaluation evaluation = player.explainer(game)(game);
    const std::string evaluator = player.evaluator_on(game.variant());
    if (arguments.json()) {
        print_json(evaluation_json(evaluation, evaluator));
        return Done;
    }
    for (const Term& term : evaluation.terms) fmt::print("{:<24}{:>10.2f}\n", term.name, term.value);
    fmt::print("\n{:<24}{:>10}\n", "evaluator", printable(evaluator));
    fmt::print("{:<24}{:>10.2f}  for White, with a pawn as {:g}\n", "score", evaluation.score, evaluation.pawn);
    return Done;
}

}  // namespace

Command eval_command() {
    return {.name = "eval",
            .summary = "Gives the static score of a position, or of each in an EPD or FEN file, term by term.",
            .example = "eval --evaluator turing --moves \"e4 e5\"",
            .operands = {"[FILE]", 0, 1},
            .options = position_options() +
                       Options{{"evaluator,e", "NAME", "one of \"list evaluators\" or a JSON file (default: classic)"},
                               {"player", "PLAYER", "use this player's evaluator instead, with its weights"}},
            .run = run_eval};
}

}  // namespace boardwright::cli
