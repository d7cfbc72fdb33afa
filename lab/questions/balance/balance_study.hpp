#pragma once

#include "lab/questions/balance/balance.hpp"
#include "lab/questions/study.hpp"

namespace boardwright {

// The balance of one or more variants, under the same conditions.
class BalanceStudy {
public:
    static constexpr std::int64_t most_win_nodes = 1'000'000'000'000;
    // For StudyFiles.
    static constexpr const char* file_name = "balance";
    static constexpr const char* telltale = "first_player_score";

    struct Question {
        std::optional<std::int64_t> games;
        std::optional<std::string> setup;
        std::optional<std::int64_t> win_nodes;
    };

    struct Run {
        // Games at a time; 0 for every core.
        int concurrency = 0;
        const std::atomic<bool>* stop = nullptr;
        // Where balance.pgn goes, if anywhere.
        std::optional<std::filesystem::path> folder;
        // Hears how many games of the workload are done, and which variant is being played.
        std::function<void(std::int64_t done, const std::string& variant)> on_games;
        Notify notify;
    };

    // Throws InputError unless so many variants can be examined at once.
    static void check_count(std::size_t variants);
    // `study` has the variants, the conditions and one player. Throws InputError for all that can be known before a
    // game.
    BalanceStudy(Tournament study, const Question& question);

    const BalanceSettings& settings() const { return settings_; }
    std::int64_t workload() const { return workload_; }

    // After a stop, the last result is incomplete and those of later variants are missing.
    std::vector<VariantBalance> measure(const Run& run) const;

private:
    Tournament study_;
    BalanceSettings settings_;
    std::int64_t workload_ = 0;
};

}  // namespace boardwright
