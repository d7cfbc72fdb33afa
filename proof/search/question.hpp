#pragma once

#include "proof/cursor.hpp"

namespace boardwright::proof {

// Can a side be made to win? One that strives for that needs only one move that leads there; against one that resists,
// every move must. So the winner strives in a game, the loser in a selfmate, and both in a helpmate.
struct Question {
    Side winner = Side::White;
    BySide<bool> strives{};

    static Question can_win(Side side) { return {side, {{side == Side::White, side == Side::Black}}}; }
    bool is_of_a_game() const { return strives[winner] && !strives[~winner]; }
};

// The most plies that a question can allow.
constexpr int max_plies = max_line - 1;

// Yes, within `plies`; or no, not within `plies`. It may tell more than was asked.
struct Answer {
    // Of a no that holds however long the game goes on.
    static constexpr int forever = max_plies + 1;

    bool is_yes = false;
    int plies = 0;
    // Beside a no for ever: the other side was seen to win within so many plies, or -1.
    int lost_within = -1;

    bool is_never() const { return !is_yes && plies == forever; }
    // As seen from a position that lies so many plies earlier.
    Answer earlier(int more) const {
        if (!is_never()) return {is_yes, std::min(plies + more, max_plies)};
        return {false, forever, lost_within < 0 || lost_within + more > max_plies ? -1 : lost_within + more};
    }
};

// What the answers to one question have shown so far.
struct Bounds {
    std::optional<int> yes_within;
    int no_within = -1;
    int lost_within = -1;

    bool is_open(int plies = max_plies) const { return !yes_within && no_within < plies; }
    bool is_never() const { return no_within == Answer::forever; }
    // Gives whether there was an answer.
    bool add(const std::optional<Answer>& answer) {
        if (answer && answer->is_yes) yes_within = std::min(answer->plies, yes_within.value_or(max_plies));
        if (answer && !answer->is_yes) no_within = std::max(no_within, answer->plies);
        if (answer && answer->lost_within >= 0) lost_within = answer->lost_within;
        return answer.has_value();
    }
};

// Sums up the answers after each move of a position.
class Tally {
public:
    explicit Tally(bool strives)
        : strives_(strives), sum_(strives ? Answer{false, Answer::forever, 0} : Answer{true, 0}) {}

    // Gives whether that settles it.
    bool add(Answer answer) {
        if (answer.is_yes == strives_) {
            sum_ = answer;
            return true;
        }
        sum_.plies = strives_ ? std::min(sum_.plies, answer.plies) : std::max(sum_.plies, answer.plies);
        sum_.lost_within =
            std::min(sum_.lost_within, answer.lost_within) < 0 ? -1 : std::max(sum_.lost_within, answer.lost_within);
        return false;
    }
    // Once it is settled, or every move has been added.
    Answer sum() const { return sum_; }

private:
    bool strives_;
    Answer sum_;
};

}  // namespace boardwright::proof
