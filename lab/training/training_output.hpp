#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "lab/training/training.hpp"

namespace boardwright::training {

// The files of one trained player, which all take their names from its own.
struct PlayerFiles {
    std::filesystem::path player;
    std::filesystem::path weights;
    std::filesystem::path page;
    std::filesystem::path directory;

    explicit PlayerFiles(const std::filesystem::path& player_file);
};

struct PieceValue {
    std::string name;
    double value = 0;
};

struct PieceValues {
    // Such as "pawns".
    std::string unit;
    // What one unit is in the evaluator's own.
    double scale = 100;
    // The least valuable first.
    std::vector<PieceValue> values;
};

// In the variant's pawns if it has any that are worth having, and else in the classic evaluator's.
PieceValues piece_values(const Variant& variant, const TrainingResult& result);

// A sentence on the gain over what the run started from.
std::string verdict_of(const TrainingResult& result);

nlohmann::ordered_json training_json(const Variant& variant, const TrainingResult& result, const PlayerFiles& files);
nlohmann::ordered_json shard_json(Shard shard, std::int64_t positions);

// A player file that is there already is left as it is.
void write_player_files(const Variant& variant, const TrainingResult& result, const PlayerFiles& files);

}  // namespace boardwright::training
