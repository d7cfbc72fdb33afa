#include "lab/play/tournament/tournament_file.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/support/json/config_loader.hpp"
#include "core/support/strings.hpp"
#include "lab/play/openings/book.hpp"
#include "lab/play/tournament/settings.hpp"
#include "lab/play/tournament/shard.hpp"
#include "lab/system/cores.hpp"
#include "variants/loader.hpp"
#include "variants/override_syntax.hpp"

namespace boardwright {
namespace {

constexpr int tournament_file_version = 1;

// Runs `action`, and files what it refuses under `node`.
void attempt_at(const Node& node, Problems& problems, const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        problems.add(node, error);
    }
}

class TournamentReader {
public:
    TournamentReader(Reader& reader, const Additions& additions)
        : reader_(reader), additions_(additions), problems_(reader.problems()) {}

    TournamentFile read() {
        const std::size_t before = problems_.count();
        tournament_.description = reader_.file_header(tournament_file_version);
        tournament_.name = reader_.text("name", "What games and reports call it.").value_or(tournament_.name);
        read_variants();
        variants_complete_ = problems_.count() == before;
        read_players();
        read_settings(reader_, tournament_);
        reader_.object("openings", "Where games start.", [&](Reader& openings) { read_openings(openings); });
        reader_.object("timeouts", "How long a silent external engine is waited for.",
                       [&](Reader& timeouts) { read_timeouts(timeouts); });
        file_.concurrency = static_cast<int>(
            reader_.integer("concurrency", "Games at a time (default: one for each core).", {1, max_concurrency})
                .value_or(0));
        read_shard();
        if (problems_.count() == before) check_as_a_whole();
        return std::move(file_);
    }

private:
    void read_variants() {
        reader_.require("variants", R"(["chess"])");
        const auto references = reader_.texts("variants", "Built-in names or paths of variant files.");
        if (!references) return;
        if (references->empty() || references->size() > Tournament::max_variants) {
            return reader_.fail("variants", fmt::format("must list 1 to {} variants", Tournament::max_variants));
        }
        for (const Node* reference : *references) attempt_at(*reference, problems_, [&] { add_variant(*reference); });
    }

    void add_variant(const Node& reference) {
        const auto added = std::ranges::find_if(
            additions_.variants, [&](const Game& each) { return each.variant().name == reference.text; });
        Game game = added != additions_.variants.end()
                        ? *added
                        : load_variant(reference.text, folder_of(reference), additions_.rules);
        if (find_variant(game.variant().name) != nullptr) {
            throw InputError(fmt::format("a variant named {} is already listed", quote(game.variant().name)));
        }
        tournament_.variants.push_back({.game = std::move(game)});
    }

    TournamentVariant* find_variant(std::string_view name) {
        const auto found = std::ranges::find_if(tournament_.variants, [&](const TournamentVariant& variant) {
            // In an override, letter case tells White's men from Black's.
            return variant.name() == name ||
                   (equal_ignoring_case(variant.name(), name) && parse_variant_name(name).overrides.empty());
        });
        return found == tournament_.variants.end() ? nullptr : &*found;
    }

    void read_players() {
        reader_.require("players", R"(["turing", "rcskak"])");
        const Node* list =
            reader_.value("players", "Built-in names, paths of player files, or player objects.",
                          R"({"type": "array", "minItems": 2, "items": {"type": ["string", "object"]}})");
        if (list == nullptr) return;
        const bool is_list = list->is(Node::Type::Array);
        if (!is_list || list->children.size() < 2 || list->children.size() > Tournament::max_players) {
            reader_.fail("players",
                         fmt::format("a tournament needs a list of 2 to {} players", Tournament::max_players));
            if (!is_list || list->children.size() > 1) return;
        }
        for (const Node& entry : list->children) {
            if (auto player = read_player(entry, problems_, additions_.evaluators))
                tournament_.players.push_back(std::move(*player));
        }
    }

    void read_openings(Reader& reader) {
        read_random_openings(reader, tournament_.openings);
        const Node* book =
            reader.value("book", "An EPD or PGN file, or an object that gives one for each variant named.",
                         R"({"type": ["string", "object"], "additionalProperties": {"type": "string"}})");
        Book::Settings settings;
        settings.plies =
            reader.integer("book_plies", "Cuts the lines of a PGN book to this length.", {0, Game::max_plies});
        if (reader.flag("shuffle", "Takes the book's openings in random order.") == true)
            settings.seed = tournament_.seed;

        if (book == nullptr) {
            if (settings.plies) reader.fail("book_plies", R"(there is no "book" to cut)");
            if (settings.seed) reader.fail("shuffle", R"(there is no "book" to shuffle)");
        } else if (book->is(Node::Type::Object)) {
            for (const Node& entry : book->children) read_named_book(entry, settings);
        } else {
            if (reader.node().find("random_plies") != nullptr) {
                reader.fail("random_plies",
                            "every variant has a book, so no opening is random; leave out one of the two");
            }
            if (settings.plies && !Book::holds_games(book->text))
                reader.fail("book_plies", "only a PGN book has lines to cut");
            for (TournamentVariant& variant : tournament_.variants) read_book(*book, variant, settings);
        }
    }

    void read_named_book(const Node& entry, const Book::Settings& settings) {
        if (TournamentVariant* variant = find_variant(entry.key)) return read_book(entry, *variant, settings);
        if (!variants_complete_) return;
        std::vector<std::string> names;
        names.reserve(tournament_.variants.size());
        for (const TournamentVariant& variant : tournament_.variants) names.push_back(variant.name());
        problems_.add(entry, "the tournament has no variant of this name" + suggestion(entry.key, names));
    }

    void read_book(const Node& path, TournamentVariant& variant, const Book::Settings& settings) {
        if (!path.is(Node::Type::String))
            return problems_.add(path, "must be the path of an EPD or PGN file, in quotes");
        attempt_at(path, problems_,
                   [&] { variant.book = std::make_shared<Book>(folder_of(path) / path.text, variant.game, settings); });
    }

    void read_timeouts(Reader& reader) {
        constexpr Reader::Range range{1, 1'000'000'000};
        if (const auto time =
                reader.integer("start_ms", "At start-up, and for an answer that needs no search.", range)) {
            tournament_.start_timeout = Milliseconds(*time);
        }
        if (const auto time =
                reader.integer("search_ms", "For a move that is limited by nodes or depth alone.", range)) {
            tournament_.search_timeout = Milliseconds(*time);
        }
    }

    void read_shard() {
        const auto shard = reader_.text("shard", R"(The share to play: "K/N" with K from 0, or "auto".)");
        if (!shard) return;
        file_.shard = *shard;
        attempt_at(*reader_.node().find("shard"), problems_, [&] {
            const bool several = equal_ignoring_case(trim(*shard), "auto") || Shard::parse(*shard).count > 1;
            if (several && tournament_.format == TournamentFormat::Swiss) {
                throw InputError("a Swiss cannot be sharded, since each round is paired from all games of the last");
            }
        });
    }

    void check_as_a_whole() {
        if (tournament_.sprt && (tournament_.players.size() != 2 || tournament_.format == TournamentFormat::Swiss)) {
            reader_.fail("sprt", "a sequential test needs exactly two players, in a round robin or a gauntlet");
        }
        if (tournament_.total_games() > Tournament::max_games) {
            reader_.fail("games", fmt::format("this makes {} games in all, and a tournament may have {}",
                                              tournament_.total_games(), Tournament::max_games));
        }
        file_.notes = tournament_.settle();
    }

    Reader& reader_;
    const Additions& additions_;
    Problems& problems_;
    TournamentFile file_;
    Tournament& tournament_ = file_.tournament;
    bool variants_complete_ = false;
};

}  // namespace

TournamentFile load_tournament(std::string_view reference, const std::filesystem::path& folder,
                               const Additions& additions) {
    Problems problems;
    return read_tournament(load_config(ConfigKind::Tournament, reference, folder, problems), problems, additions);
}

TournamentFile read_tournament(const Node& config, Problems& problems, const Additions& additions) {
    TournamentFile file;
    Reader::read(config, problems, [&](Reader& reader) { file = TournamentReader(reader, additions).read(); });
    problems.throw_if_any();
    return file;
}

std::vector<KeyDescription> tournament_keys() {
    return Reader::describe([](Reader& reader) { TournamentReader(reader, {}).read(); });
}

}  // namespace boardwright
