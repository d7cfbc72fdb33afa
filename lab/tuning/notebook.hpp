#pragma once

#include <filesystem>
#include <functional>

#include "evaluators/formula/formula.hpp"
#include "lab/play/tournament/game_record.hpp"
#include "lab/system/file.hpp"

namespace boardwright::tuning {

// The games of a run that has not ended, so that the same command can carry it on. It is JSON Lines: a header, then
// each game as a journal has it, followed by the seconds spent. A round starts with a game of number 0.
class Notebook {
public:
    static constexpr int format_version = 1;

    // That of "tuned.json" is "tuned.tuning".
    static std::filesystem::path path_for(std::filesystem::path out) { return out.replace_extension(".tuning"); }

    // A file of another run is renamed. `notify` hears what became of one. Throws InputError if it is in use.
    Notebook(const std::filesystem::path& path, const Game& game, const Formula& start,
             const std::function<void(const std::string&)>& notify);

    // Hands over the stored rounds, and gives the seconds that they took. A damaged line is passed over.
    double read(const std::function<void(std::vector<GameRecord>)>& take_round) const;
    void append(const GameRecord& game, double seconds) const;
    void remove() const { std::filesystem::remove(path_); }

private:
    std::filesystem::path path_;
    Game game_;
    std::optional<File> file_;
};

}  // namespace boardwright::tuning
