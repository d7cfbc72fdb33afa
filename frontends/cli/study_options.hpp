#pragma once

#include <functional>
#include <optional>
#include <string>

#include "frontends/cli/command.hpp"
#include "lab/questions/study.hpp"

// What `compare` and `balance` have in common: both play games from flags alone, and may write a page about them.
namespace boardwright::cli {

// The limits, --clock, --max-moves, --random-plies, --seed, --concurrency and --out.
Options study_options();

// A tournament with those conditions and no variants or players yet.
Tournament read_study(const Arguments& arguments);
int read_concurrency(const Arguments& arguments);
// --games, which must be even.
std::optional<std::int64_t> read_games(const Arguments& arguments, std::int64_t most);

// What is printed, and the StudyFiles in the folder of --out if there is one.
class StudyOutput {
public:
    StudyOutput(const Arguments& arguments, const std::string& name, const std::string& telltale);

    // Writes the files first, since nobody may be reading what is printed.
    void publish(const std::string& json, const std::function<std::string()>& page,
                 const std::function<void()>& print_text) const;

private:
    bool as_json_;
    std::optional<StudyFiles> files_;
};

}  // namespace boardwright::cli
