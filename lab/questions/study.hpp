#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "lab/play/tournament/tournament.hpp"

// What `balance`, `compare` and `sweep` have in common: games that no tournament file describes, and a page about them.
namespace boardwright {

// A game is drawn after so many moves by each side, unless another number is asked for.
constexpr int study_max_moves = 300;
// Of a generated opening.
constexpr int most_study_plies = 100;

// Both throw InputError.
void require_even(std::optional<std::int64_t> games);
void require_moves_after_opening(const Tournament& study);

// Hears a sentence on each file that is set aside.
using Notify = std::function<void(const std::string&)>;

// NAME.json and NAME.html in a folder.
class StudyFiles {
public:
    // Makes the folder, so that a bad one is refused before any game is played. So is a file of either name that is no
    // earlier report, which is told by the JSON key `telltale`.
    StudyFiles(const std::filesystem::path& folder, const std::string& name, const std::string& telltale);

    const std::filesystem::path& page() const { return page_path_; }
    // A different earlier report is renamed.
    void write(const std::string& json, const std::string& page, const Notify& notify) const;

private:
    std::filesystem::path json_path_;
    std::filesystem::path page_path_;
};

}  // namespace boardwright
