#include "lab/play/journal/entries.hpp"

#include <algorithm>
#include <array>

#include <boost/crc.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/support/json/parser.hpp"
#include "core/support/json/whole_number.hpp"
#include "core/support/strings.hpp"
#include "lab/play/openings/book.hpp"
#include "lab/play/tournament/settings.hpp"
#include "variants/loader.hpp"

namespace boardwright {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view header_start = R"({"journal":"boardwright",)";
constexpr std::string_view game_start = R"({"game":)";
constexpr std::array<std::string_view, 5> ending_names{"rules", "adjudication", "resignation", "time", "fault"};

std::string sealed_line(const Json& entry) {
    std::string body = entry.dump(-1, ' ', false, Json::error_handler_t::replace);
    body.pop_back();
    return body + seal_of(body) + '\n';
}

// Runs `read` on the line's JSON, and turns a missing or mistyped key into InputError.
template <class Read>
auto read_entry(std::string_view line, const Read& read) {
    try {
        return read(Json::parse(line));
    } catch (const Json::exception&) {
        throw InputError("this line of the journal is damaged");
    }
}

void require_sound(bool sound) {
    if (!sound) throw InputError("a game does not fit the journal's tournament");
}

// "e2e4" without a score, "e2e4/35/6" with centipawns and depth, "d8h4/-1000000/1/-1" with a forced win.
void append_move(std::string& text, const RecordedMove& move) {
    if (!text.empty()) text += ' ';
    text += move.uci;
    if (!move.score) return;
    text += fmt::format("/{}/{}", move.score->centipawns, move.score->depth);
    if (move.score->win_in) text += fmt::format("/{}", *move.score->win_in);
}

RecordedMove parse_recorded_move(std::string_view text) {
    const auto take_field = [&] {
        const std::string_view field = text.substr(0, text.find('/'));
        text.remove_prefix(std::min(field.size() + 1, text.size()));
        return field;
    };
    const auto take_number = [&] {
        const auto number = parse_integer(take_field());
        require_sound(number.has_value());
        return static_cast<int>(*number);
    };
    RecordedMove move{.uci = std::string(take_field())};
    if (text.empty()) return move;
    MoveScore score;
    score.centipawns = take_number();
    score.depth = take_number();
    if (!text.empty()) score.win_in = take_number();
    move.score = score;
    return move;
}

// A header without what may change from run to run.
Json identity_of(const Json& header) {
    Json identity = header.at("settings");
    identity.erase(identity.at("format") == "swiss" ? "rounds" : "games");
    identity["command"] = header.contains("sweep") ? "sweep" : "tournament";
    for (const char* kind : {"variants", "players"}) {
        identity[kind] = Json::array();
        for (const Json& entry : header.at(kind)) identity[kind].push_back(entry.at("name"));
    }
    return identity;
}

void list_changes(const std::string& path, const Json& before, const Json& now, std::vector<std::string>& changes) {
    if (before == now) return;
    if (!before.is_object() || !now.is_object()) {
        const auto shown = [](const Json& value) { return value.is_null() ? "not set" : value.dump(); };
        changes.push_back(fmt::format("{} was {} and is now {}", path, shown(before), shown(now)));
        return;
    }
    Json both = before;
    both.update(now);
    for (const auto& item : both.items()) {
        const std::string& key = item.key();
        list_changes(path.empty() ? key : fmt::format("{}.{}", path, key), before.value(key, Json()),
                     now.value(key, Json()), changes);
    }
}

// Whether two entries of "variants" define one game in different words.
bool is_respelt(const Json& before, const Json& now) {
    const auto identity = [](const Json& variant) {
        return parse_variant(variant.at("definition").get<std::string>(), "").variant().identity.game;
    };
    try {
        return identity(before) == identity(now);
    } catch (const InputError&) {
        // A rule that a program has added is not known here.
        return false;
    }
}

void list_changed_files(const Json& before, const Json& now, std::vector<std::string>& changes) {
    struct Part {
        const char* list;
        const char* key;
        const char* noun;
    };
    for (const Part part : {Part{"variants", "fingerprint", "rules"}, Part{"variants", "book", "book openings"},
                            Part{"players", "fingerprint", "settings"}}) {
        for (std::size_t index = 0; index < now.at(part.list).size(); ++index) {
            const Json& entry = now.at(part.list).at(index);
            const Json& earlier = before.at(part.list).at(index);
            if (entry.at(part.key) == earlier.at(part.key)) continue;
            if (std::string_view(part.noun) == "rules" && is_respelt(earlier, entry)) continue;
            changes.push_back(fmt::format("the {} of {} have changed", part.noun, entry.at("name").dump()));
        }
    }
}

void read_stored_settings(const Json& settings, Tournament& tournament) {
    Problems problems;
    Reader::read(parse_config(settings.dump(), "", problems), problems, [&](Reader& reader) {
        read_settings(reader, tournament);
        reader.object("openings", "", [&](Reader& openings) { read_random_openings(openings, tournament.openings); });
    });
    problems.throw_if_any();
}

// The builds that wrote such headers had built-in weights only for variants with these fingerprints.
constexpr auto fingerprints_with_weights =
    std::to_array<std::uint64_t>({0x038F24EBBA70BE57, 0x2BE22193330C5C0B, 0x330BEFA469718DB3, 0x5B5C2ECEA137E0CB,
                                  0xBDFBC8C2195BBC0F, 0x25048B43127C5955, 0x6D806694E1A45225, 0x5224FB54C9624FDE,
                                  0xF765F510126F9008, 0x80E9DE5D8A1DA156, 0x8BAD0D3C748AECE7, 0x7C1B2765999E6CA5});

std::vector<std::string> evaluators_before_they_were_recorded(const Tournament& tournament, int variant,
                                                              const Json& fingerprint) {
    std::vector<std::string> evaluators = tournament.evaluators_in(variant);
    if (std::ranges::count(fingerprints_with_weights, whole_number<std::uint64_t>(fingerprint)) > 0) return evaluators;
    for (std::size_t index = 0; index < evaluators.size(); ++index) {
        const PlayerConfig& player = tournament.players[index];
        if (player.evaluator == "strongest" && !player.weights) evaluators[index] = "classic";
    }
    return evaluators;
}

}  // namespace

std::string header_line(const Tournament& tournament, Shard shard) {
    Json header{{"journal", "boardwright"},
                {"format_version", journal_format_version},
                {"name", tournament.name},
                {"description", tournament.description},
                {"shard", shard.text()},
                {"total_games", tournament.total_games()},
                {"settings", settings_json(tournament)}};
    for (const PlayerConfig& player : tournament.players) {
        header["players"].push_back(
            {{"name", player.name}, {"description", player.description}, {"fingerprint", player.fingerprint}});
    }
    for (int index = 0; index < std::ssize(tournament.variants); ++index) {
        const TournamentVariant& variant = tournament.variants[index];
        header["variants"].push_back({{"name", variant.name()},
                                      {"fingerprint", variant.game.variant().fingerprint},
                                      {"book", variant.book ? Json(variant.book->fingerprint()) : Json()},
                                      {"book_size", variant.book_size()},
                                      {"evaluators", tournament.evaluators_in(index)},
                                      {"definition", variant.game.variant().definition}});
    }
    if (!tournament.sweep.empty()) header["sweep"] = Json::parse(tournament.sweep);
    return sealed_line(header);
}

std::string game_line(const GameRecord& game) {
    std::string moves;
    for (const RecordedMove& move : game.moves) append_move(moves, move);
    Json entry;
    entry["game"] = game.fixture.number;
    entry["variant"] = game.fixture.variant;
    entry["white"] = game.fixture.players[Side::White];
    entry["black"] = game.fixture.players[Side::Black];
    entry["evaluators"] = {game.evaluators[Side::White], game.evaluators[Side::Black]};
    entry["result"] = result_text(game.result);
    entry["ending"] = ending_names[static_cast<int>(game.ending)];
    entry["reason"] = game.reason;
    if (!game.detail.empty()) entry["detail"] = game.detail;
    if (!game.setup.empty()) entry["setup"] = game.setup;
    entry["fen"] = game.start_fen;
    entry["opening_plies"] = game.opening_plies;
    entry["moves"] = std::move(moves);
    return sealed_line(entry);
}

std::string seal_of(std::string_view body) {
    boost::crc_32_type crc;
    crc.process_bytes(body.data(), body.size());
    return fmt::format(R"(,"crc":"{:08x}"}})", crc.checksum());
}

bool is_intact(std::string_view line) {
    const std::size_t seal = line.rfind(R"(,"crc":)");
    return seal != std::string_view::npos && line.substr(seal) == seal_of(line.substr(0, seal));
}

bool starts_as_header(std::string_view text) {
    return text.starts_with(header_start) || header_start.starts_with(text);
}

std::optional<std::int64_t> game_number_in(std::string_view line) {
    if (!line.starts_with(game_start)) return std::nullopt;
    line.remove_prefix(game_start.size());
    return parse_integer(line.substr(0, line.find(',')));
}

GameRecord parse_game_line(std::string_view line, const Tournament& tournament) {
    return read_entry(line, [&](const Json& entry) {
        const auto index = [&](const char* key, std::size_t count) {
            require_sound(whole_number<std::size_t>(entry.at(key)) < count);
            return entry.at(key).get<int>();
        };
        GameRecord game{.setup = entry.value("setup", ""),
                        .start_fen = entry.at("fen"),
                        .reason = entry.at("reason"),
                        .detail = entry.value("detail", "")};
        game.fixture = {
            .number = whole_number<std::int64_t>(entry.at("game")),
            .variant = index("variant", tournament.variants.size()),
            .players = {{index("white", tournament.players.size()), index("black", tournament.players.size())}}};
        if (entry.contains("evaluators")) {
            game.evaluators = {
                {entry["evaluators"].at(0).get<std::string>(), entry["evaluators"].at(1).get<std::string>()}};
        }
        const std::vector<std::string_view> moves = split_words(entry.at("moves").get_ref<const std::string&>());
        game.moves.reserve(moves.size());
        for (const std::string_view move : moves) game.moves.push_back(parse_recorded_move(move));
        game.opening_plies = index("opening_plies", moves.size() + 1);
        for (const Result result : {Result::WhiteWins, Result::BlackWins, Result::Draw}) {
            if (result_text(result) == entry.at("result").get_ref<const std::string&>()) game.result = result;
        }
        const auto* ending = std::ranges::find(ending_names, entry.at("ending").get_ref<const std::string&>());
        require_sound(game.result != Result::Ongoing && ending != ending_names.end());
        game.ending = static_cast<Ending>(ending - ending_names.begin());
        return game;
    });
}

Tournament parse_header_line(std::string_view line) {
    return read_entry(line, [&](const Json& header) {
        Tournament tournament{.name = header.at("name"), .description = header.at("description")};
        read_stored_settings(header.at("settings"), tournament);
        for (const Json& player : header.at("players")) {
            tournament.players.push_back({.name = player.at("name"),
                                          .description = player.at("description"),
                                          .fingerprint = whole_number<std::uint64_t>(player.at("fingerprint"))});
        }
        for (const Json& variant : header.at("variants")) {
            tournament.variants.push_back(
                {.game = parse_variant(variant.at("definition").get<std::string>(), variant.at("name")),
                 .recorded_book_size = whole_number<std::int64_t>(variant.value("book_size", Json(0)))});
        }
        if (header.contains("sweep")) {
            tournament.sweep = header["sweep"].dump();
            restore_evaluators(line, tournament);
        }
        return tournament;
    });
}

void restore_evaluators(std::string_view header, Tournament& tournament) {
    read_entry(header, [&](const Json& entry) {
        for (int index = 0; index < std::ssize(tournament.variants); ++index) {
            const Json& variant = entry.at("variants").at(index);
            std::vector<std::string>& evaluators = tournament.variants[index].recorded_evaluators;
            evaluators = variant.contains("evaluators")
                             ? variant["evaluators"].get<std::vector<std::string>>()
                             : evaluators_before_they_were_recorded(tournament, index, variant.at("fingerprint"));
            if (evaluators.size() != tournament.players.size()) throw InputError("the journal's header is damaged");
        }
    });
}

std::int64_t games_planned_in(std::string_view header) {
    return read_entry(header, [&](const Json& entry) {
        if (const int version = whole_number<int>(entry.at("format_version")); version > journal_format_version) {
            throw InputError(
                fmt::format("the journal is in format {}, and this Boardwright reads formats up to {}; "
                            "install a newer one",
                            version, journal_format_version));
        }
        if (!is_intact(header)) throw InputError("the journal's header is damaged");
        return whole_number<std::int64_t>(entry.at("total_games"));
    });
}

std::vector<std::string> header_differences(std::string_view before, std::string_view now) {
    return read_entry(before, [&](const Json& old_header) {
        const Json new_header = Json::parse(now);
        std::vector<std::string> changes;
        list_changes("", identity_of(old_header), identity_of(new_header), changes);
        if (changes.empty()) list_changed_files(old_header, new_header, changes);
        return changes;
    });
}

}  // namespace boardwright
