#include <algorithm>
#include <fstream>
#include <list>

#include "frontends/cli/bad_games.hpp"
#include "frontends/cli/game_files.hpp"
#include "frontends/cli/interrupt.hpp"
#include "frontends/cli/progress_bar.hpp"
#include "frontends/cli/shared_options.hpp"
#include "lab/play/engines/engine_fault.hpp"
#include "lab/questions/annotate/annotated_pgn.hpp"
#include "lab/questions/annotate/annotation_output.hpp"
#include "lab/system/cores.hpp"
#include "lab/system/draft_file.hpp"
#include "lab/system/this_process.hpp"
#include "proof/tables/table_check.hpp"

namespace boardwright::cli {
namespace {

AnnotatorSettings read_annotator_settings(const Arguments& arguments) {
    AnnotatorSettings settings{.player = read_player_flags(arguments, "boardwright")};
    const PlayerConfig& player = settings.player;
    if (!player.engine && player.evaluator.empty())
        throw InputError(fmt::format("{} gives no scores, so it cannot judge moves", quote(player.name)));

    if (read_limits(arguments).any() || player.limits_itself()) {
        settings.limits = read_limits(arguments, player);
    } else if (player.engine) {
        settings.limits.movetime = Milliseconds(200);
    } else {
        settings.limits.nodes = 100'000;
    }
    // Searches that share the processor would each get less out of their time.
    const int usual = settings.limits.movetime ? 1 : std::max(1, usable_cores() / player.threads);
    settings.concurrency = static_cast<int>(arguments.integer("concurrency", 1, max_concurrency).value_or(usual));
    return settings;
}

std::string annotation_method(const AnnotatorSettings& settings, const Arguments& arguments) {
    const Limits& limits = settings.limits;
    std::vector<std::string> parts;
    if (limits.depth) parts.push_back(fmt::format("depth {}", *limits.depth));
    if (limits.nodes) parts.push_back(fmt::format("{} nodes", *limits.nodes));
    if (limits.movetime) parts.push_back(fmt::format("{} ms", limits.movetime->count()));
    const std::string evaluator = arguments.has("evaluator") ? " with " + settings.player.evaluator : "";
    return fmt::format("{}{} at {} a position", settings.player.name, evaluator, join_prose(parts, "or"));
}

// Whether the first game of the file was annotated here.
bool is_annotated_pgn(const std::filesystem::path& path) {
    const std::string tag = fmt::format("[{} \"{}", analysis_tag, analysis_mark);
    std::ifstream stream(path);
    for (std::string line; std::getline(stream, line) && line.starts_with('[');) {
        if (line.starts_with(tag)) return true;
    }
    return false;
}

std::string score_in_words(const Json& pawns) {
    if (pawns.is_null()) return "no score";
    const double value = pawns;
    if (std::abs(value) < Assessment::won) return fmt::format("{:+.2f}", value);
    return value > 0 ? "White wins" : "Black wins";
}

std::string faults_text(std::int64_t number, const Json& game, const JudgedGame& judged) {
    const auto text = [](const Json& value) { return printable(value.get<std::string>()); };
    std::string lines = fmt::format("{}. {} - {}: {}, {}\n", number, text(game["white"]), text(game["black"]),
                                    text(game["result"]), text(game["variant"]));
    bool has_faults = false;
    for (std::size_t ply = 0; ply < judged.moves.size(); ++ply) {
        const Judgement judgement = judged.moves[ply].judgement;
        if (judgement == Judgement::None) continue;
        has_faults = true;
        const Json& move = game["moves"][ply];
        const std::string played =
            move_number_text(move["number"], move["side"] == "white" ? Side::White : Side::Black) +
            text(move["san"]).append(sign_of(judgement));
        lines += fmt::format("   {:<17} {:<10} {:>10}   {} was better: {}\n", played, name_of(judgement),
                             score_in_words(move["pawns"]), text(move["best_san"]), score_in_words(move["best_pawns"]));
    }
    return has_faults ? lines : lines + "   no mistakes found\n";
}

// Where the judged games go. They are printed as they come, in JSON too, so that any number takes little memory.
class AnnotationOutputs {
public:
    AnnotationOutputs(const Arguments& arguments, const GameSource& source, std::string method)
        : as_json_(arguments.json()), method_(std::move(method)) {
        for (const std::string& operand : arguments.operands()) {
            // A pipe has no real path.
            std::error_code error;
            const std::filesystem::path real = std::filesystem::weakly_canonical(operand, error);
            titles_.push_back((error ? std::filesystem::path(operand) : real).filename().string());
        }
        for (const std::string& name : arguments.all("out")) {
            const OutputFile file = check_output(name, {".pgn", ".pdn", ".html"}, arguments, source);
            (file.ending == ".html" ? pages_ : pgns_).emplace_back(file.path);
        }
        if (has_files()) survive_closed_pipes();
    }

    void add(const SourcedGame& source, const JudgedGame& judged) {
        const PgnNotes notes = without_analysis(source.notes);
        const std::string pgn = annotated_pgn(source.game, notes, judged, method_);
        const Json json = judged_game_json(source.game, notes, judged);
        for (DraftFile& file : pgns_) file.write(pgn);
        if (!pages_.empty()) page_.add(source.game, notes, judged);
        if (as_json_) {
            print(fmt::format("{}\n    {}", games_ == 0 ? json_opening : ",", one_line(json)));
        } else {
            print(has_files() ? faults_text(source.number, json, judged) : pgn);
        }
        ++games_;
    }

    // Neither a part of the work nor games of ours take the place of what may be worth more.
    void finish(const BadGames& bad, bool is_complete) {
        if (games_ > 0) {
            for (DraftFile& file : pages_) file.write(page_.html(join(titles_, ", "), method_));
            for (DraftFile& file : pgns_) commit(file, is_complete && is_annotated_pgn(file.path()));
            for (DraftFile& file : pages_) commit(file, is_complete && bears_mark(file.path(), "white_points"));
        }
        if (!as_json_) return;
        fmt::print("{}\n  ],\n  \"complete\": {},\n  \"bad_games\": {},\n  \"problems\": {}\n}}\n",
                   games_ == 0 ? json_opening : "", is_complete, bad.count, one_line(problems_json(bad)));
    }

private:
    static constexpr std::string_view json_opening = "{\n  \"games\": [";

    bool has_files() const { return !pgns_.empty() || !pages_.empty(); }

    // The files must not be lost because a reader such as `head` has gone.
    void print(const std::string& text) const {
        try {
            fmt::print("{}", text);
        } catch (const std::system_error&) {
            if (!has_files()) throw;
        }
        std::fflush(stdout);
    }

    static void commit(DraftFile& file, bool may_replace) {
        if (!may_replace) put_aside(file.path());
        file.commit();
    }

    bool as_json_;
    std::string method_;
    std::vector<std::string> titles_;
    std::list<DraftFile> pgns_;
    std::list<DraftFile> pages_;
    AnnotationPage page_;
    std::int64_t games_ = 0;
};

// The games may be of several variants, and tables must cover one of them. False for a pipe, which cannot be read
// ahead.
bool check_tables_ahead(const Arguments& arguments, const PlayerConfig& player) {
    if (!player.tables) return true;
    if (std::ranges::any_of(arguments.operands(), [](const auto& path) { return std::filesystem::is_other(path); }))
        return false;
    std::vector<Game> variants;
    std::atomic<bool> is_covered = false;
    const auto consider = [&](const SourcedGame& found) {
        const auto name_of_variant = [](const Game& game) { return game.variant().name; };
        if (std::ranges::count(variants, name_of_variant(found.game), name_of_variant) == 0)
            variants.push_back(found.game);
        is_covered = player.tables_for(found.game) != nullptr;
    };
    GameSource(arguments.operands(), read_given_variants(arguments)).read(consider, false, is_covered);
    if (!is_covered) proof::require_tables(player.tables.get(), variants);
    return true;
}

ExitStatus run_annotate(const Arguments& arguments) {
    GameSource source(arguments.operands(), read_given_variants(arguments));
    const AnnotatorSettings settings = read_annotator_settings(arguments);
    bool are_tables_checked = check_tables_ahead(arguments, settings.player);
    const std::atomic<bool>& stop = catch_interrupts();
    AnnotationOutputs outputs(arguments, source, annotation_method(settings, arguments));
    Annotator annotator(settings, stop);
    ProgressBar bar(100);
    const auto annotate = [&](const SourcedGame& game) {
        if (!are_tables_checked) proof::require_tables(settings.player.tables.get(), game.game);
        are_tables_checked = true;
        const std::size_t plies = game.game.moves().size();
        const JudgedGame judged = annotator.judge(game.game, [&](std::size_t done) {
            const double share = std::lerp(game.start, game.end, done / (plies + 1.0));
            bar.update(static_cast<int>(100 * share),
                       [&] { return fmt::format("game {}, ply {} of {}", game.number, done, plies); });
        });
        bar.wipe();
        if (!stop || !judged.moves.empty()) outputs.add(game, judged);
    };
    BadGames bad;
    try {
        bad = source.read(annotate, true, stop);
    } catch (const EngineFault&) {
        bar.wipe();
        outputs.finish(bad, false);
        throw;
    }
    bar.wipe();
    const bool is_complete = !stop;
    outputs.finish(bad, is_complete);
    const ExitStatus status = report_bad_games(bad);
    if (!is_complete) fmt::print(stderr, "Interrupted; the moves that were judged so far are kept.\n");
    return is_complete ? status : Interrupted;
}

}  // namespace

Command annotate_command() {
    return {
        .name = "annotate",
        .summary = "Scores each move of some games, and finds the mistakes and better moves.",
        .example = "annotate games.pgn --out annotated.pgn --out annotated.html",
        .operands = {"PGN_OR_DIR...", 1, SIZE_MAX},
        .options =
            Options{{"out,o", "FILE", "a .pgn or .pdn file, or an .html page; may be repeated (default: print the PGN)",
                     true},
                    {"player,p", "NAME", "who judges: a player, a JSON file or NAME:key=value (default: boardwright)"},
                    {"evaluator,e", "NAME", "an evaluator or its file, in place of the player's own"}} +
            tables_option() + limit_options() +
            Options{{"concurrency", "N", "positions at a time (default: all cores, or 1 under a time limit)"},
                    given_variants_option()},
        .run = run_annotate};
}

}  // namespace boardwright::cli
