#include "lab/training/training_output.hpp"

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/support/strings.hpp"
#include "evaluators/learned/weights_file.hpp"
#include "lab/play/tournament/results_json.hpp"
#include "lab/report/board_json.hpp"
#include "lab/report/page.hpp"
#include "lab/system/atomic_file.hpp"

namespace boardwright::training {
namespace {

using Json = nlohmann::ordered_json;

constexpr int training_result_format_version = 1;

double to_hundredths(double value) {
    return std::round(100 * value) / 100 + 0.0;
}

Json curve_json(const TrainingResult& result) {
    Json rounds = Json::array();
    for (const Round& round : result.rounds) {
        rounds.push_back({{"seconds", to_hundredths(round.seconds)},
                          {"positions", round.positions},
                          {"network", round.units > 0},
                          {"units", round.units},
                          {"games", round.result.score.games()},
                          {"elo", to_hundredths(round.result.elo)},
                          {"elo_error", to_hundredths(round.result.elo_error)},
                          {"accepted", round.accepted}});
    }
    return rounds;
}

Json values_json(const PieceValues& values) {
    Json by_name = Json::object();
    for (const PieceValue& piece : values.values) by_name[piece.name] = piece.value;
    return by_name;
}

const char* evaluator_of(const learned::Weights& weights) {
    return weights.is_trained() ? "learned" : "classic";
}

std::string training_page(const Variant& variant, const TrainingResult& result, Json data) {
    const PieceValues values = piece_values(variant, result);
    data["verdict"] = verdict_of(result);
    // The page takes the place of an earlier run's, so it shows those weights if the player keeps them, and says so.
    data["piece_values"] = values_json(values);
    data["board"] = board_json(variant);
    data["maps"] = Json::array();
    for (const learned::PieceReport& piece : result.pieces) {
        Json squares = Json::object();
        for (int index = 0; const auto& gain : piece.squares) {
            const Square square{index % variant.shape.width, index / variant.shape.width};
            ++index;
            if (gain || piece.visited.has(square.index()))
                squares[variant.shape.name(square)] = gain ? Json(to_hundredths(*gain / values.scale)) : Json("?");
        }
        data["maps"].push_back(
            {{"name", variant.pieces[piece.kind].name}, {"side", side_name(piece.side)}, {"squares", squares}});
    }
    return html_page(variant.name, "training.js", data);
}

}  // namespace

PlayerFiles::PlayerFiles(const std::filesystem::path& player_file) : player(player_file) {
    std::filesystem::path stem = player;
    if (equal_ignoring_case(stem.extension().string(), ".json")) stem.replace_extension();
    weights = stem.string() + ".weights";
    page = stem.string() + ".html";
    directory = stem.string() + ".training";
}

PieceValues piece_values(const Variant& variant, const TrainingResult& result) {
    constexpr double least_pawn = 20;
    PieceValues found{.unit = "hundreds of the evaluator's points"};
    const auto pawn = std::ranges::find_if(result.pieces, [&](const learned::PieceReport& piece) {
        return variant.pieces[piece.kind].pawn && piece.worth >= least_pawn;
    });
    if (pawn != result.pieces.end()) found = {"pawns", *pawn->worth};
    for (const learned::PieceReport& piece : result.pieces) {
        if (piece.worth)
            found.values.push_back({variant.pieces[piece.kind].name, to_hundredths(*piece.worth / found.scale)});
    }
    std::ranges::stable_sort(found.values, {}, &PieceValue::value);
    return found;
}

std::string verdict_of(const TrainingResult& result) {
    const std::string start = result.start->is_trained() ? "the earlier weights" : "classic";
    const std::string kept =
        result.start->is_trained() ? "the player stays as it was" : "the player plays as classic does";
    if (!result.test) return fmt::format("Nothing was found that beats {}, so {}.", start, kept);
    const MatchResult& test = *result.test;
    const std::int64_t repeats = test.score.games() - test.counted_games;
    const std::string figures = fmt::format("{:+.0f} ± {:.0f} Elo against {} in {} fresh games at {} ms a move{}",
                                            test.elo, test.elo_error, start, test.counted_games, test_movetime.count(),
                                            repeats > 0 ? fmt::format(" ({} more only repeated them)", repeats) : "");
    if (result.improved) return fmt::format("The learned evaluator makes {}.", figures);
    if (test.shows_loss()) return fmt::format("The best candidate made {}. It is weaker, so {}.", figures, kept);
    return fmt::format("The best candidate made {}. That shows no gain, so {}; another run goes on from the candidate.",
                       figures, kept);
}

Json shard_json(Shard shard, std::int64_t positions) {
    return {{"format_version", training_result_format_version}, {"shard", shard.text()}, {"positions", positions}};
}

Json training_json(const Variant& variant, const TrainingResult& result, const PlayerFiles& files) {
    const PieceValues values = piece_values(variant, result);
    const MatchResult test = result.test.value_or(MatchResult());
    return {{"format_version", training_result_format_version},
            {"variant", variant.name},
            {"player", files.player.string()},
            {"evaluator", evaluator_of(*result.weights)},
            {"start_evaluator", evaluator_of(*result.start)},
            {"positions", result.positions},
            {"piece_values", result.improved ? values_json(values) : Json::object()},
            {"piece_value_unit", values.unit},
            {"improved", result.improved},
            {"network", result.weights->has_network()},
            {"elo_gain", result.improved ? to_hundredths(test.elo) : 0},
            {"elo_error", result.improved ? to_hundredths(test.elo_error) : 0},
            {"test",
             {{"wins", test.score.wins},
              {"draws", test.score.draws},
              {"losses", test.score.losses},
              {"counted_games", test.counted_games},
              {"elo", result.test ? Json(to_hundredths(test.elo)) : Json()},
              {"elo_error", result.test ? Json(to_hundredths(test.elo_error)) : Json()}}},
            {"rounds", curve_json(result)}};
}

void write_player_files(const Variant& variant, const TrainingResult& result, const PlayerFiles& files) {
    write_file_atomically(files.weights, learned::encode_weights(*result.weights));
    if (!std::filesystem::exists(files.player)) {
        const Json player{{"format_version", 1},
                          {"description", fmt::format("Trained by self-play for {}.", variant.name)},
                          {"search", "modern"},
                          {"evaluator", "learned"},
                          {"weights", files.weights.filename().string()}};
        write_file_atomically(files.player, document_text(player));
    }
    write_file_atomically(files.page, training_page(variant, result, training_json(variant, result, files)));
}

}  // namespace boardwright::training
