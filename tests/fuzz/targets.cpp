// libFuzzer targets for every parser; BOARDWRIGHT_FUZZ names one. Each may throw InputError, and nothing else.
// They write in the current folder. scripts/fuzz runs them.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <map>

#include "core/movement/betza.hpp"
#include "core/notation/moves.hpp"
#include "core/support/random.hpp"
#include "core/support/strings.hpp"
#include "evaluators/learned/network/lineage.hpp"
#include "evaluators/learned/weights_file.hpp"
#include "frontends/console/console.hpp"
#include "frontends/engine/session.hpp"
#include "frontends/web/study.hpp"
#include "lab/play/journal/entries.hpp"
#include "lab/play/journal/outputs.hpp"
#include "lab/play/records/pgn_replayer.hpp"
#include "lab/questions/annotate/annotated_pgn.hpp"
#include "lab/questions/suite/suite.hpp"
#include "lab/questions/sweep/sweep_output.hpp"
#include "lab/training/fit.hpp"
#include "lab/tuning/tuning.hpp"
#include "proof/solver.hpp"
#include "variants/authoring/move_chart.hpp"
#include "variants/import/importer.hpp"
#include "variants/loader.hpp"
#include "variants/overrides.hpp"

namespace boardwright::fuzz {
namespace {

void require(bool holds) {
    if (!holds) std::abort();
}

std::filesystem::path saved(const std::filesystem::path& path, std::string_view bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
}

// Checksums are mended, here and for weights, or nothing would get past them.
std::string with_seals_mended(std::string_view text) {
    std::string mended;
    for (const std::string_view line : split(text, '\n')) {
        const std::string_view body = line.substr(0, line.rfind(R"(,"crc":)"));
        mended += std::string(body) + (body == line ? "" : seal_of(body)) + '\n';
    }
    return mended;
}

// The first line names a variant, in which the rest is read.
Game variant_named_in(std::string_view& text) {
    static const std::map<std::string, Game, std::less<>> games = [] {
        std::map<std::string, Game, std::less<>> loaded;
        for (const std::string& name : built_in_names(ConfigKind::Variant)) loaded.emplace(name, load_variant(name));
        return loaded;
    }();
    const std::string_view name = text.substr(0, text.find('\n'));
    const auto found = games.find(name);
    if (found == games.end()) return games.at("chess");
    text.remove_prefix(std::min(name.size() + 1, text.size()));
    return found->second;
}

void require_reads_back(Game& game, const Move& move) {
    try {
        require(parse_move(game, to_san(game, move)) == move);
        require(parse_move(game, to_uci(game.variant(), move)) == move);
    } catch (const InputError&) {
        std::abort();
    }
}

// What was accepted must be playable, and what we write of it must read back.
void play_on(Game& game, int plies) {
    Random random(1);
    for (int ply = 0; ply < plies && !game.outcome(); ++ply) {
        const Move move = game.random_move(random);
        require_reads_back(game, move);
        game.play(move);
    }
    require(!game.fen().empty());
}

void betza(std::string_view text) {
    const std::vector<Route> routes = parse_betza(text);
    require(routes.size() <= max_routes);
    std::vector<Route> of_parts;
    for (const std::string& part : betza_parts(text)) {
        for (Route& route : parse_betza(part)) {
            if (std::ranges::count(of_parts, route) == 0) of_parts.push_back(std::move(route));
        }
    }
    require(of_parts == routes);
    MoveChart(text, Grid::Squares).betza();
}

void fen(std::string_view text) {
    Game game = variant_named_in(text);
    game.reset(text);
    play_on(game, 3);
}

void san(std::string_view text) {
    Game game = variant_named_in(text);
    play_moves(game, text);
}

// After the variant come a FEN and one turn, each on a line.
void turn(std::string_view text) {
    Game game = variant_named_in(text);
    const std::size_t line_end = std::min(text.find('\n'), text.size());
    game.reset(text.substr(0, line_end));
    const Move move = parse_move(game, trim(text.substr(line_end)));
    require(game.is_legal(move));
    require_reads_back(game, move);
}

void pgn(std::string_view text) {
    static PgnReplayer replayer;
    PgnReader reader(saved("input.pgn", text));
    reader.keep_annotations();
    for (PgnGame game; reader.next(game);) {
        try {
            const Game& played = replayer.replay(game);
            const PgnNotes notes = notes_of(game, played, SanStyle::XBoard);
            require(!to_pgn(played, notes).empty());
            for (const std::string& annotation : without_analysis(notes).annotations)
                require(comments_in(annotation).size() <= annotation.size());
        } catch (const InputError&) {
            continue;
        }
    }
}

// What is read as draughts must read back from our own PDN.
void pdn(std::string_view text) {
    static PgnReplayer replayer;
    PgnReader reader(saved("input.pdn", text));
    reader.keep_annotations();
    for (PgnGame record; reader.next(record);) {
        Game game = replayer.replay(record);
        if (game.variant().pdn_game_type.empty()) continue;
        const std::string fen = game.fen();
        const std::string written = to_pgn(game, {.result = record.result});
        PgnReader again(LineReader::of_text("written", written));
        try {
            require(again.next(record));
            replay_pgn(record, game);
        } catch (const InputError&) {
            std::abort();
        }
        require(game.fen() == fen);
    }
}

void epd(std::string_view text) {
    const Game game = variant_named_in(text);
    read_suite(saved("input.epd", text), game);
}

void variant(std::string_view text) {
    static const PlayerConfig config = load_player("boardwright:hash_mb=1");
    Game game = parse_variant(text, "input.json");
    play_on(game, 20);
    if (game.outcome()) return;
    const Move best = make_player(config, game)->think(game, {.nodes = 100}).best_move();
    require(game.is_legal(best));
}

void overrides(std::string_view text) {
    static const Game parent = load_variant("microchess");
    Game game = with_overrides(parent.variant(), parse_overrides(text));
    play_on(game, 4);
    Variation::parse(text);
}

// What is accepted must score, play, and read back from our own text.
void evaluator(std::string_view text) {
    Game game = variant_named_in(text);
    const Formula formula = load_formula(saved("input.json", text).string());
    try {
        require(load_formula(saved("written.json", formula_text(formula)).string()).fingerprint() ==
                formula.fingerprint());
    } catch (const InputError&) {
        std::abort();
    }
    PlayerConfig config = load_player("boardwright:hash_mb=1");
    config.adopt(formula);
    play_on(game, 20);
    require(std::isfinite(config.explainer(game)(game).score));
    if (!game.outcome()) require(game.is_legal(make_player(config, game)->think(game, {.nodes = 100}).best_move()));
}

void notebook(std::string_view text) {
    static const Game game = load_variant("microchess");
    static const Formula start = load_formula("material");
    std::filesystem::remove("input.tuning");
    const tuning::Notebook stored("input.tuning", game, start, {});
    std::ofstream("input.tuning", std::ios::app) << with_seals_mended(text);
    tuning::tune_by_self_play(game, start, stored, {.groups = tuning::Groups().set(), .games = 1, .test_games = 0});
}

void ini(std::string_view text) {
    import_variants(text, "input.ini");
}

void journal(std::string_view text) {
    std::filesystem::create_directory("journal");
    saved("journal/journal.jsonl", with_seals_mended(text));
    const Journal merged("journal");
    if (merged.tournament().sweep.empty()) return write_outputs(merged, tally_journal(merged));
    const Sweep sweep = sweep_of(merged.tournament());
    write_sweep_outputs(sweep, recall_sweep(sweep, merged), merged);
}

void weights(std::string_view bytes) {
    static const Game start = load_variant("game.json");
    std::string mended(bytes.substr(0, std::max<std::size_t>(bytes.size(), 8) - 8));
    const std::uint64_t checksum = learned::checksum_of_bytes(mended);
    for (int shift = 0; shift < 64; shift += 8) mended += static_cast<char>(checksum >> shift);
    Game game = start;
    play_on(game, 4);
    evaluate(game, "learned", std::make_shared<const learned::Weights>(learned::decode_weights(mended, "input")));
}

void positions(std::string_view bytes) {
    static const Game game = load_variant("crazyhouse:rules.check_count=3");
    static const learned::Network network = learned::newborn(learned::architecture_for(game), 0, 200);
    training::Dataset dataset(game.variant(), 0, 0.5);
    dataset.add(std::string(bytes));
    if (!dataset.points().empty()) training::loss_of(network, game, dataset.points());
}

// The first line is sealed, or nothing would get past the checksum.
std::filesystem::path sealed(std::string_view kind, std::string_view text) {
    const std::string_view words = text.substr(0, std::min<std::size_t>(text.find('\n'), 200));
    std::string bytes;
    proof::seal(kind, 1, words, std::as_bytes(std::span(text.substr(words.size()))),
                [&](std::string_view more) { bytes += more; });
    return saved("input.sealed", bytes);
}

void table(std::string_view text) {
    static const Game game = load_variant("microchess:board.width=2,board.height=4,setups=1k/2/2/K1 w");
    const std::string words = fmt::format("{:016x} {}", game.variant().identity.rules, text);
    proof::Table::read(game, sealed("boardwright-table", words), 1 << 20).tally();
}

void checkpoint(std::string_view text) {
    static const Game game = load_variant("hexapawn");
    proof::Effort effort({.nodes = 1000});
    proof::Prover prover(game, effort, proof::Survey::of(game, true));
    std::string own;
    prover.save(0, [&](std::string_view bytes) { own += bytes; });
    const std::string question =
        proof::SealedFile(saved("own.sealed", own), "boardwright-checkpoint", 1).words().front();
    prover.resume(0, sealed("boardwright-checkpoint", question + ' ' + std::string(text)));
    prover.ask(proof::Question::can_win(Side::White), {}, 9);
}

void men(std::string_view text) {
    const Game game = variant_named_in(text);
    const proof::Material material = proof::Material::parse(game.variant(), text);
    require(proof::Material::parse(game.variant(), material.name(game.variant())) == material);
}

bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
    const std::string lower = to_lower(text);
    return std::ranges::any_of(words, [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

template <auto Start>
void protocol(std::string_view text) {
    // These would start programs, read folders, or rightly take all the memory or time that they are given.
    if (mentions(text, {"player", "path", "tables", "hash", "memory", "threads", "cores", "perft"})) return;
    const auto session = Start({.player = "boardwright:hash_mb=1", .write = [](std::string_view) {}, .wake = [] {}});
    for (const std::string_view line : split(text, '\n')) session->receive(line);
    session->receive("quit");
}

class Typist final : public console::Terminal {
public:
    explicit Typist(std::string_view text) : lines_(split(text, '\n')) {}

    std::optional<std::string> read_line(const std::string& /*prompt*/) override {
        return next_ < lines_.size() ? std::optional<std::string>(lines_[next_++]) : std::nullopt;
    }
    void write(std::string_view /*text*/) override {}

private:
    std::vector<std::string_view> lines_;
    std::size_t next_ = 0;
};

void dialogue(std::string_view text) {
    // Files outside this folder, and other players, which may be programs; demos only take time.
    if (text.empty() || mentions(text, {"/", "~", ":", "op", "mo", "de"})) return;
    Typist typist(text.substr(1));
    std::atomic<bool> interrupted = false;
    console::Console({.game = load_variant("microchess"),
                      .player = load_player("random"),
                      .language = *console::Language::named(text[0] == 'd' ? "da" : "en")},
                     typist, interrupted)
        .run();
    std::filesystem::remove("CHESS.LOG");
    std::filesystem::remove("SKAK.LOG");
}

// A game's variations, as the browser keeps them.
void variations(std::string_view text) {
    const Game game = variant_named_in(text);
    try {
        web::study_view(game, web::Json::parse(text), to_pgn(game, {}));
    } catch (const web::Json::exception&) {
        return;
    }
}

using Target = void (*)(std::string_view);

Target chosen_target() {
    const std::map<std::string_view, Target> targets{{"betza", betza},
                                                     {"fen", fen},
                                                     {"san", san},
                                                     {"turn", turn},
                                                     {"pgn", pgn},
                                                     {"pdn", pdn},
                                                     {"epd", epd},
                                                     {"variant", variant},
                                                     {"overrides", overrides},
                                                     {"ini", ini},
                                                     {"evaluator", evaluator},
                                                     {"notebook", notebook},
                                                     {"journal", journal},
                                                     {"weights", weights},
                                                     {"positions", positions},
                                                     {"table", table},
                                                     {"checkpoint", checkpoint},
                                                     {"men", men},
                                                     {"uci", protocol<engine::start_uci_session>},
                                                     {"xboard", protocol<engine::start_xboard_session>},
                                                     {"variations", variations},
                                                     {"console", dialogue}};
    const char* name = std::getenv("BOARDWRIGHT_FUZZ");
    return targets.at(name != nullptr ? name : "");
}

}  // namespace
}  // namespace boardwright::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto target = boardwright::fuzz::chosen_target();
    try {
        target({reinterpret_cast<const char*>(data), size});
    } catch (const boardwright::InputError&) {
        return 0;
    }
    return 0;
}
