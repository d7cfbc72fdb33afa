#include "frontends/cli/opponent_options.hpp"

#include "evaluators/formula/formula.hpp"

namespace boardwright::cli {

Options opponent_options() {
    return {{"player,p", "NAME", "the opponent: a player, a JSON file or NAME:key=value; repeat to offer more", true},
            {"evaluator,e", "NAME", "offer the modern search with this evaluator or JSON file; repeat for more", true}};
}

// An evaluator's file is a player as it stands.
std::vector<std::string> read_opponents(const Arguments& arguments) {
    std::vector<std::string> players = arguments.all("player");
    for (const std::string& evaluator : arguments.all("evaluator"))
        players.push_back(is_evaluator_file(evaluator) ? evaluator : "boardwright:evaluator=" + evaluator);
    return players;
}

}  // namespace boardwright::cli
