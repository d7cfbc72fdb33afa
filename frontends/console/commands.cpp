// The console's commands, and how their names and arguments are read.
#include <algorithm>
#include <array>
#include <ctime>
#include <filesystem>
#include <limits>
#include <ranges>

#include "core/notation/pdn.hpp"
#include "core/notation/pgn_writer.hpp"
#include "core/setups.hpp"
#include "core/support/json/config_loader.hpp"
#include "core/support/strings.hpp"
#include "core/support/wrapping.hpp"
#include "frontends/console/console.hpp"
#include "frontends/console/demo.hpp"
#include "frontends/console/game_file.hpp"
#include "frontends/console/help.hpp"
#include "frontends/console/log.hpp"
#include "frontends/console/position_builder.hpp"
#include "variants/loader.hpp"

namespace boardwright::console {
namespace {

bool file_exists(std::string_view path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored);
}

bool is_same_file(const std::string& one, const std::string& other) {
    std::error_code ignored;
    return std::filesystem::equivalent(one, other, ignored);
}

// A name may have spaces, and may stand in quotes.
std::string name_or(std::string_view text, const std::string& fallback) {
    if (text.size() >= 2 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
    return text.empty() ? fallback : std::string(text);
}

// Takes a last word that follows a name, unless the whole text names a file.
std::string_view take_word_after_name(std::string_view& text) {
    const std::size_t space = text.find_last_of(" \t");
    if (space == std::string_view::npos || text.ends_with('"') || file_exists(text)) return {};
    const std::string_view word = text.substr(space + 1);
    text = trim(text.substr(0, space));
    return word;
}

// A built-in name may be typed in any case, and so may a player's settings. A variant's hold Betza text and FENs.
std::string config_reference(ConfigKind kind, std::string_view text) {
    const std::string name = to_lower(text.substr(0, text.find(':')));
    const bool keeps_case = kind == ConfigKind::Variant && name.size() < text.size();
    return !keeps_case && std::ranges::count(built_in_names(kind), name) > 0 && text.find('/') == std::string_view::npos
               ? to_lower(text)
               : name_or(text, "");
}

std::string todays_date() {
    const std::time_t now = std::time(nullptr);
    const std::tm local = *std::localtime(&now);
    return fmt::format("{}.{:02}.{:02}", local.tm_year + 1900, local.tm_mon + 1, local.tm_mday);
}

}  // namespace

// A prefix means the first command that has it, so English LO is LOAD.
std::span<const Console::Command> Console::commands() {
    static constexpr auto table = std::to_array<Command>({
        {"init", "init", &Console::new_game, false},
        {"end", "slut", &Console::quit, false},
        {"go", "træk", &Console::go},
        {"save", "gem", &Console::save},
        {"load", "hent", &Console::load},
        {"log", "log", &Console::change_log},
        {"lg", "", &Console::change_log},
        {"board", "bræt", &Console::build_position},
        {"switch", "faciliteter", &Console::toggle},
        {"set", "sæt", &Console::set},
        {"demo", "demo", &Console::demo},
        {"help", "hjælp", &Console::help},
        {"undo", "fortryd", &Console::undo},
        {"hint", "tip", &Console::hint, false},
        {"variant", "variant", &Console::choose_variant},
        {"opponent", "modstander", &Console::choose_opponent},
        {"show", "vis", &Console::show, false},
        {"flip", "vend", &Console::flip, false},
        {"list", "liste", &Console::list_game, false},
        {"moves", "mulige", &Console::list_legal_moves, false},
    });
    return table;
}

const Console::Command* Console::find_command(std::string_view word) const {
    // What a stranger tries first.
    const std::string typed = fold(word);
    const std::string_view alias = typed == "?" || typed == "help"      ? "help"
                                   : typed == "quit" || typed == "exit" ? "end"
                                                                        : "";
    for (const Command& command : commands()) {
        if (command.english == alias || abbreviates(word, language_.danish ? command.danish : command.english))
            return &command;
    }
    return nullptr;
}

int Console::read_count(std::string_view text, int most) const {
    const auto count = parse_integer(text);
    if (count && *count >= 1 && *count <= most) return static_cast<int>(*count);
    throw InputError(language_.say("Give a whole number from 1 to {}, not {}.",
                                   "Angiv et helt tal fra 1 til {}, ikke {}.", most, quote(text)));
}

void Console::new_game(std::string_view /*arguments*/) {
    const Variant& variant = game().variant();
    Game fresh = game();
    fresh.reset(draw_setup(fresh, setup_.empty() ? variant.setups.front() : variant.setup_named(setup_), random_));
    begin({std::move(fresh)});
}

void Console::quit(std::string_view /*arguments*/) {
    running_ = false;
}

void Console::go(std::string_view arguments) {
    const int count = arguments.empty() ? 1 : read_count(arguments, Game::max_plies);
    require_game_in_play();
    for (int made = 0; made < count && !game().outcome() && (made == 0 || !interrupted_); ++made) {
        computer_move(Record::Author::Computer);
    }
    show();
}

void Console::undo(std::string_view arguments) {
    if (!game().steps().empty()) {
        drop_unfinished_turn();
        if (arguments.empty()) return show();
    }
    const int plies = static_cast<int>(game().moves().size());
    if (plies == 0) {
        if (!replaced_)
            throw InputError(language_.say("There is no move to take back.", "Der er intet træk at fortryde."));
        tell(language_.say("Back to the game before this one.", "Tilbage til det forrige parti."));
        return begin(*replaced_);
    }
    const int wanted = record_.authors.back() == Record::Author::Reply ? 2 : 1;
    for (int count = arguments.empty() ? wanted : read_count(arguments, plies); count > 0; --count) {
        const Move move = game().moves().back();
        game().undo();
        record_.authors.pop_back();
        const std::string text =
            language_.say("Taken back: {}", "Fortrudt: {}", notation().spell_numbered(game(), move));
        tell(text);
        log(text);
    }
    show();
}

void Console::hint(std::string_view /*arguments*/) {
    require_game_in_play();
    const Analysis analysis = think();
    tell(language_.say("Hint: {}", "Tip: {}", notation().spell(game(), analysis.best_move())));
    tell_statistics(analysis);
}

PgnTags Console::new_tags() const {
    PgnTags tags{{"Event", "Boardwright console"}, {"Date", todays_date()}, {"Round", "-"}};
    for (const Side side : both_sides) {
        int lead = 0;
        Side mover = game().turn();
        for (const Record::Author author : std::views::reverse(record_.authors)) {
            mover = ~mover;
            if (mover == side) lead += author == Record::Author::Person ? -1 : 1;
        }
        tags.push_back(
            {std::string(side_name(side)), lead > 0 ? opponent_.name() : language_.say("Player", "Spiller")});
    }
    return tags;
}

PgnNotes Console::notes_to_save() const {
    PgnNotes notes = record_.original ? record_.original->notes : PgnNotes();
    if (notes.tags.empty()) notes.tags = new_tags();
    if (record_.original) {
        const std::vector<Move>& loaded = record_.original->game.moves();
        if (loaded == game().moves() && (notes.result != Result::Ongoing || !game().outcome())) return notes;
        // The rest spoke of moves that have been taken back, or of the game's old end.
        notes.annotations.resize(std::ranges::mismatch(loaded, game().moves()).in1 - loaded.begin() + 1);
        std::erase_if(notes.tags,
                      [](const PgnTag& tag) { return tag.name == "PlyCount" || tag.name == "Termination"; });
    }
    const Outcome outcome = game().outcome();
    notes.result = outcome.result;
    notes.closing_comment = outcome.reason;
    return notes;
}

bool Console::may_overwrite(const std::string& path) {
    if (!terminal_.is_interactive()) {
        throw InputError(language_.say("{} is not a file of games; choose another.",
                                       "{} er ikke en fil med partier; vælg en anden.", quote(path)));
    }
    const std::string answer =
        fold(trim(ask(language_.say("Replace {}? (y/n) ", "Erstat {}? (j/n) ", quote(path))).value_or("")));
    return answer == "y" || answer == "yes" || answer == "j" || answer == "ja";
}

void Console::save(std::string_view arguments) {
    const std::string path = name_or(arguments, default_file("PGN"));
    if (is_same_file(path, log_file_)) {
        throw InputError(
            language_.say("{} is the log; choose another file.", "{} er loggen; vælg en anden fil.", quote(path)));
    }
    GameFile file(path, language_);
    if (file.is_foreign()) {
        if (!may_overwrite(path)) return tell(language_.say("Not saved.", "Ikke gemt."));
        file.clear();
    }
    const auto is_here = [&](const StoredGame& stored) { return is_same_file(stored.path, path); };
    const auto earlier = std::ranges::find_if(record_.saves, is_here);
    const StoredGame* replaced = earlier != record_.saves.end() ? &*earlier : nullptr;
    if (const auto& original = record_.original; original && is_here(original->stored)) {
        // A loaded game gives way only to its own continuation.
        const std::vector<Move>& loaded = original->game.moves();
        const bool continues = original->notes.result == Result::Ongoing &&
                               std::ranges::mismatch(loaded, game().moves()).in1 == loaded.end();
        if (loaded == game().moves() && file.still_holds(original->stored)) return tell_saved(original->stored);
        if (replaced == nullptr) replaced = &original->stored;
        if (replaced->number == original->stored.number && !continues) replaced = nullptr;
    }
    StoredGame saved = file.save(to_pgn(game(), notes_to_save()), replaced, game().variant());
    std::erase_if(record_.saves, is_here);
    tell_saved(record_.saves.emplace_back(std::move(saved)));
}

void Console::tell_saved(const StoredGame& saved) {
    last_saved_ = saved;
    tell(saved.number == 1
             ? language_.say("Saved in {}.", "Gemt i {}.", quote(saved.path))
             : language_.say("Saved in {} as game {}.", "Gemt i {} som parti {}.", quote(saved.path), saved.number));
}

void Console::load(std::string_view arguments) {
    std::string_view name = arguments;
    const std::string_view last = take_word_after_name(name);
    const bool is_numbered = parse_integer(last).has_value();
    const std::string path = name_or(is_numbered ? name : arguments, default_file("PGN"));
    const int number = is_numbered                            ? read_count(last, 1'000'000)
                       : is_same_file(path, last_saved_.path) ? last_saved_.number
                                                              : 1;
    LoadedGame loaded = load_game(path, number, variants_, language_);
    tell(language_.say("Loaded {}.", "Hentet fra {}.", quote(path)));
    if (loaded.more_follow) {
        tell(language_.say("It holds more games; LOAD {} {} takes the next.",
                           "Der er flere partier; HENT {} {} tager det næste.", printable(path), number + 1));
    }
    begin({.game = loaded.game, .original = std::move(loaded)});
}

void Console::change_log(std::string_view arguments) {
    const std::string path = name_or(arguments, default_file("LOG"));
    if (const std::error_code error = append_to_log(path, "")) {
        throw InputError(language_.say("Cannot write the log {}: {}. It stays {}.",
                                       "Kan ikke skrive loggen {}: {}. Den er stadig {}.", quote(path),
                                       language_.translate(error.message(), game().variant()), quote(log_file_)));
    }
    log_file_ = path;
    log_failed_ = false;
    tell(language_.say("The log is now {}.", "Loggen er nu {}.", quote(path)));
}

void Console::build_position(std::string_view arguments) {
    const bool empty = arguments.empty() || abbreviates(arguments, language_.say("new", "nyt"));
    if (!empty && !abbreviates(arguments, language_.say("old", "gl.")) &&
        !abbreviates(arguments, language_.say("old", "gammelt"))) {
        throw InputError(language_.say("Write BOARD NEW or BOARD OLD.", "Skriv BRÆT NYT eller BRÆT GL."));
    }
    drop_unfinished_turn();
    PositionBuilder builder(game(), language_, empty);
    const auto draw = [&] {
        BoardView draft = view();
        draft.notes = {language_.say("{} to move", "{} er i trækket", language_.side(builder.diagram().turn))};
        const Variant& variant = game().variant();
        if (builder.castling() != "-" && parse_fen(variant, variant.setups.front().fen).castling != "-") {
            draft.notes.push_back(language_.say("Castling: {}", "Rokade: {}", builder.castling()));
        }
        terminal_.write(draw_board(variant, builder.diagram(), draft));
    };
    terminal_.write(builder.help());
    draw();
    while (const std::optional<std::string> line = ask(language_.say("board> ", "bræt> "))) {
        try {
            if (trim(*line).empty()) continue;
            const PositionBuilder::Step step = builder.obey(*line);
            if (step == PositionBuilder::Step::Done) return begin({builder.game()});
            if (step == PositionBuilder::Step::Abandoned) return show();
            step == PositionBuilder::Step::Help ? terminal_.write(builder.help()) : draw();
        } catch (const InputError& error) {
            report(error);
        }
    }
}

void Console::toggle(std::string_view arguments) {
    bool expert = opponent_.expert();
    struct Switch {
        std::string word;
        std::string meaning;
        bool& state;
    };
    const std::array<Switch, 4> switches{{
        {language_.say("ECho", "KOpi"), language_.say("copy input to the log", "kopi af input til loggen"),
         copies_input_},
        {language_.say("EXpert", "EXpert"), language_.say("expert style", "ekspertstil"), expert},
        {language_.say("REply", "AUtomatik"), language_.say("automatic reply", "automatisk svar"), replies_},
        {language_.say("STatistics", "STatistik"), language_.say("statistics", "statistik"), shows_statistics_},
    }};
    std::string words(arguments);
    std::ranges::replace(words, ',', ' ');
    std::vector<const Switch*> chosen;
    for (const std::string_view word : split_words(words)) {
        const auto found =
            std::ranges::find_if(switches, [&](const Switch& one) { return abbreviates(word, one.word); });
        if (found == switches.end()) {
            throw InputError(language_.say("{} is no switch; they are EC, EX, RE and ST.",
                                           "{} er ingen facilitet; de hedder KO, EX, AU og ST.", quote(word)));
        }
        chosen.push_back(&*found);
    }
    for (const Switch* one : chosen) one->state = !one->state;
    for (const Switch& one : switches) {
        if (!chosen.empty() && std::ranges::count(chosen, &one) == 0) continue;
        tell(fmt::format("  {:<11} {}: {}", one.word, one.meaning,
                         one.state ? language_.say("on", "til") : language_.say("off", "fra")));
    }
    if (expert == opponent_.expert()) return;
    opponent_.set_expert(expert);
    if (expert && !opponent_.has_expert_style()) {
        tell(language_.say("{} has no expert style, and plays as before.",
                           "{} har ingen ekspertstil og spiller som før.", printable(opponent_.name())));
    }
    show();
}

void Console::tell_opponent() {
    tell(language_.say("Level {}: {} {}.", "Niveau {}: {} {}.", opponent_.level(), printable(opponent_.name()),
                       opponent_.strength(language_)));
}

void Console::set(std::string_view arguments) {
    if (!abbreviates(take_word(arguments), language_.say("level", "niveau")) || arguments.empty()) {
        throw InputError(language_.say("Write SET LEVEL and a number from 1 to {}.",
                                       "Skriv SÆT NIVEAU og et tal fra 1 til {}.", Opponent::top_level));
    }
    opponent_.set_level(read_count(arguments, Opponent::top_level));
    tell_opponent();
    show();
}

void Console::choose_variant(std::string_view arguments) {
    const auto tell_setups = [&](const Variant& variant) {
        std::vector<std::string> names;
        names.reserve(variant.setups.size());
        for (const Setup& setup : variant.setups) names.push_back(printable(setup.name));
        if (names.size() > 1) terminal_.write(wrapped(language_.say("Setups: ", "Opstillinger: "), join(names, ", ")));
    };
    if (arguments.empty()) {
        terminal_.write(wrapped("  ", join(built_in_names(ConfigKind::Variant), " ")));
        tell(language_.say("This is {}. VARIANT and a name or a JSON file starts another.",
                           "Dette er {}. VARIANT og et navn eller en JSON-fil begynder en anden.",
                           printable(game().variant().name)));
        return tell_setups(game().variant());
    }
    const std::string_view wanted = take_word_after_name(arguments);
    Game chosen = load_variant(config_reference(ConfigKind::Variant, arguments));
    const Variant& variant = chosen.variant();
    const auto named = std::ranges::find_if(
        variant.setups, [&](const Setup& setup) { return wanted.empty() || equal_ignoring_case(setup.name, wanted); });
    const Setup& setup = named != variant.setups.end() ? *named : variant.setup_named(wanted);
    chosen.reset(draw_setup(chosen, setup, random_));
    std::erase_if(variants_, [&](const Game& known) { return known.variant().name == variant.name; });
    variants_.push_back(chosen);
    tell_setups(variant);
    begin({chosen});
    setup_ = setup.name;
}

void Console::choose_opponent(std::string_view arguments) {
    if (arguments.empty()) {
        terminal_.write(wrapped("  ", join(built_in_names(ConfigKind::Player), " ")));
        tell(language_.say("OPPONENT and a name, NAME:key=value or a JSON file chooses one.",
                           "MODSTANDER og et navn, NAVN:nøgle=værdi eller en JSON-fil vælger en."));
    } else {
        opponent_.choose(load_player(config_reference(ConfigKind::Player, arguments)), game());
    }
    tell_opponent();
}

void Console::flip(std::string_view /*arguments*/) {
    flipped_ = !flipped_;
    show();
}

void Console::list_game(std::string_view /*arguments*/) {
    for (const std::string& line : score_sheet(game(), language_, game().moves().size())) tell(line);
    tell("FEN: " + game().fen());
    const Variant& variant = game().variant();
    if (has_pdn_fen(variant)) tell("PDN FEN: " + format_pdn_fen(variant, parse_fen(variant, game().fen())));
}

void Console::list_legal_moves(std::string_view /*arguments*/) {
    require_game_in_play();
    constexpr std::size_t most_turns = 200;
    const Notation spelling = notation();
    const bool has_steps = game().variant().traits.steps;
    const std::vector<Move> turns = game().some_legal_moves(most_turns + 1);
    std::vector<std::string> moves;
    if (has_steps && game().steps().empty() && turns.size() <= most_turns) {
        for (const Move& turn : turns) moves.push_back(spelling.spell(game(), turn));
        std::ranges::sort(moves);
    } else {
        if (has_steps) tell(language_.say("The turn's next step:", "Turens næste skridt:"));
        moves = spelling.spell_each(game(), game().legal_steps());
    }
    terminal_.write(wrapped("  ", join(moves, " ")));
}

void Console::demo(std::string_view arguments) {
    constexpr double usual_seconds = 2;
    constexpr double most_seconds = 3600;
    std::string pace(take_word(arguments));
    std::ranges::replace(pace, ',', '.');
    const std::optional<double> seconds = pace.empty() ? usual_seconds : parse_number(pace);
    if (!seconds || *seconds < 0 || *seconds > most_seconds) {
        throw InputError(language_.say("Give the seconds a move, from 0 to {}, not {}.",
                                       "Angiv sekunder pr. træk, fra 0 til {}, ikke {}.", most_seconds, quote(pace)));
    }
    std::span<const FamousGame> games = famous_games();
    if (!arguments.empty()) games = games.subspan(read_count(arguments, static_cast<int>(games.size())) - 1, 1);
    tell(language_.say("Ctrl-C stops the demo. Your game is kept.", "Ctrl-C standser demoen. Dit parti bevares."));
    run_demo(games, *seconds, view(), terminal_, interrupted_);
    tell(language_.say("\nBack to your game.", "\nTilbage til dit parti."));
    show();
}

void Console::help(std::string_view arguments) {
    std::vector<std::string> pages;
    for (int page = 1; page <= help_page_count; ++page) {
        if (arguments.empty() || arguments == std::to_string(page) ||
            abbreviates(arguments, help_title(page, language_))) {
            pages.push_back(help_page(page, game().variant(), language_));
        }
    }
    if (pages.empty()) {
        throw InputError(language_.say("The pages are 1 notation, 2 commands, 3 rules and 4 glossary.",
                                       "Siderne er 1 notation, 2 kommandoer, 3 regler og 4 ordliste."));
    }
    page_through(pages);
}

// A person is asked to go on after each page, and after each screenful of a long one.
void Console::page_through(const std::vector<std::string>& pages) {
    const int screenful = terminal_.height() > 2 ? terminal_.height() - 1 : std::numeric_limits<int>::max();
    for (const std::string& page : pages) {
        int shown = &page == &pages.front() ? 0 : screenful;
        for (const std::string_view line : split(std::string_view(page).substr(0, page.size() - 1), '\n')) {
            if (shown == screenful) shown = 0;
            if (shown++ == 0 && line.data() != pages.front().data() && terminal_.is_interactive()) {
                const auto answer =
                    ask(language_.say("Enter for more, or q to stop > ", "Enter for mere, eller q for at standse > "));
                if (!answer || interrupted_ || equal_ignoring_case(trim(*answer), "q")) return;
                // Whoever types a move or a command here has read enough.
                if (!trim(*answer).empty()) return obey(*answer);
            }
            terminal_.write_line(line);
        }
    }
}

}  // namespace boardwright::console
