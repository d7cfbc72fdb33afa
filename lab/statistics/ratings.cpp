#include "lab/statistics/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <tuple>

#include "lab/statistics/elo.hpp"
#include "lab/statistics/logistic_model.hpp"

namespace boardwright {
namespace {

using Seats = LogisticModel::Seats;
using Encounter = LogisticModel::Encounter;

constexpr double elo_per_unit = 400 / std::numbers::ln10;

// Some games, or some pairs, that all went the same way: the independent observations behind the errors.
struct Observation {
    Seats seats;
    double times = 0;
    double score = 0;
    // Of the same player, in the game with colours swapped.
    std::optional<double> return_score;
};

Seats swapped(const Seats& seats) {
    return {seats.second, seats.first, seats.advantage};
}

// Links between players, each with a step that adds up along a path.
class PlayerGraph {
public:
    void link(int from, int to, int step = 0) { links_[from].emplace_back(to, step); }

    // Adds to `levels` all who can be reached from `start`, and gives them. `consistent` is cleared if two paths
    // to one player add up differently.
    std::vector<int> reach(int start, std::map<int, int>& levels, bool* consistent = nullptr) const {
        if (!levels.emplace(start, 0).second) return {};
        std::vector<int> found{start};
        for (std::size_t i = 0; i < found.size(); ++i) {
            const auto links = links_.find(found[i]);
            if (links == links_.end()) continue;
            const int level = levels[found[i]];
            for (const auto& [to, step] : links->second) {
                const auto [place, fresh] = levels.emplace(to, level + step);
                if (fresh) found.push_back(to);
                if (consistent != nullptr && place->second != level + step) *consistent = false;
            }
        }
        return found;
    }

private:
    std::map<int, std::vector<std::pair<int, int>>> links_;
};

// The unknowns are the players' ratings, and after them each variant's first-move advantage.
class RatingFit {
public:
    RatingFit(const RatingTally& tally, int player_count) : player_count_(player_count) {
        for (const auto& [pairing, counts] : tally.pairings) observe(pairing, counts);
        held_.assign(player_count + advantages_.size(), true);
        ratings_.players.resize(player_count);
        ratings_.group_of.assign(player_count, -1);
        find_groups();
        free_advantages();
    }

    Ratings result() {
        const std::set<int> lopsided = groups_with_perfect_scores();
        add_virtual_draws([&](const Seats& seats) { return lopsided.contains(ratings_.group_of[seats.first]); });
        for (;;) {
            // Where the first mover always wins, the advantage grows without end. This is about 2,600 Elo.
            constexpr double runaway = 15;
            LogisticModel model(encounters(), held_);
            model.maximise(player_count_, runaway);
            const auto ran_away = [&](const Seats& seats) {
                return std::abs(model.estimate()[seats.advantage]) > runaway;
            };
            if (add_virtual_draws(ran_away)) continue;
            read_off(model);
            return ratings_;
        }
    }

private:
    void observe(const RatingTally::Pairing& pairing, const RatingTally::Counts& counts) {
        if (pairing.player == pairing.opponent) return;
        const auto add = [&](std::uint64_t times, double score, std::optional<double> return_score) {
            if (times == 0) return;
            const int advantage =
                advantages_.emplace(pairing.variant, player_count_ + advantages_.size()).first->second;
            observations_.push_back(
                {{pairing.player, pairing.opponent, advantage}, static_cast<double>(times), score, return_score});
        };
        for (int first = 0; first < 3; ++first) {
            add(counts.games[first], first / 2.0, std::nullopt);
            for (int second = 0; second < 3; ++second) add(counts.pairs[first][second], first / 2.0, second / 2.0);
        }
    }

    std::vector<Encounter> encounters() const {
        std::map<std::tuple<int, int, int>, Encounter> merged;
        const auto add = [&](const Seats& seats, double times, double score) {
            Encounter& encounter = merged[{seats.advantage, seats.first, seats.second}];
            encounter = {seats, encounter.won + times * score, encounter.lost + times * (1 - score)};
        };
        for (const Observation& seen : observations_) {
            add(seen.seats, seen.times, seen.score);
            if (seen.return_score) add(swapped(seen.seats), seen.times, 1 - *seen.return_score);
        }
        std::vector<Encounter> list;
        list.reserve(merged.size());
        for (const auto& entry : merged) list.push_back(entry.second);
        return list;
    }

    // Only differences are determined, so the first player of each group stays held.
    void find_groups() {
        PlayerGraph met;
        for (const Observation& seen : observations_) {
            met.link(seen.seats.first, seen.seats.second);
            met.link(seen.seats.second, seen.seats.first);
        }
        std::map<int, int> visited;
        for (int player = 0; player < player_count_; ++player) {
            std::vector<int> members = met.reach(player, visited);
            if (members.size() < 2) continue;
            for (const int member : members) {
                ratings_.group_of[member] = ratings_.groups;
                held_[member] = member == player;
            }
            ++ratings_.groups;
            groups_.push_back(std::move(members));
        }
    }

    // An advantage cannot be told from the ratings if the players fall into levels, each of which only ever moves
    // first against the next.
    void free_advantages() {
        const std::vector<Encounter> all = encounters();
        std::map<int, PlayerGraph> graphs;
        for (const Encounter& encounter : all) {
            graphs[encounter.seats.advantage].link(encounter.seats.first, encounter.seats.second, 1);
            graphs[encounter.seats.advantage].link(encounter.seats.second, encounter.seats.first, -1);
        }
        std::map<int, std::map<int, int>> levels;
        for (const Encounter& encounter : all) {
            const int advantage = encounter.seats.advantage;
            bool in_levels = true;
            graphs[advantage].reach(encounter.seats.first, levels[advantage], &in_levels);
            if (!in_levels) held_[advantage] = false;
        }
    }

    // Ratings are finite only if "took points from" leads from every player of a group to every other.
    std::set<int> groups_with_perfect_scores() const {
        PlayerGraph took;
        PlayerGraph gave;
        for (const auto& [seats, won, lost] : encounters()) {
            if (won > 0) took.link(seats.first, seats.second);
            if (won > 0) gave.link(seats.second, seats.first);
            if (lost > 0) took.link(seats.second, seats.first);
            if (lost > 0) gave.link(seats.first, seats.second);
        }
        std::set<int> found;
        for (int group = 0; group < ratings_.groups; ++group) {
            for (const PlayerGraph* graph : {&took, &gave}) {
                std::map<int, int> visited;
                if (graph->reach(groups_[group].front(), visited).size() < groups_[group].size()) found.insert(group);
            }
        }
        return found;
    }

    // Gives whether any pairing got its draws only now.
    template <class Needs>
    bool add_virtual_draws(const Needs& needs) {
        const std::size_t before = observations_.size();
        for (std::size_t i = 0; i < before; ++i) {
            const Seats seats = observations_[i].seats;
            const auto [low, high] = std::minmax(seats.first, seats.second);
            if (!needs(seats) || !softened_.emplace(seats.advantage, low, high).second) continue;
            observations_.push_back({seats, 1, 0.5});
            observations_.push_back({swapped(seats), 1, 0.5});
            ratings_.virtual_draws = true;
        }
        return observations_.size() > before;
    }

    // How far each observation's games fell from what was expected, for the player who moved first in the first.
    static std::vector<std::pair<double, double>> surprises(const std::vector<Observation>& observations,
                                                            const LogisticModel& model) {
        std::vector<std::pair<double, double>> all;
        all.reserve(observations.size());
        for (const Observation& seen : observations) {
            all.emplace_back(seen.score - model.expected(seen.seats),
                             seen.return_score ? *seen.return_score - 1 + model.expected(swapped(seen.seats)) : 0);
        }
        return all;
    }

    // The sandwich estimate, which sees draws and the correlation within a pair.
    double variance_of(const LogisticModel& model, const LogisticModel::Vector& contrast) const {
        constexpr double tolerance = 1e-9;
        const LogisticModel::Vector influence = model.solve(contrast, tolerance);
        double variance = 0;
        for (std::size_t i = 0; i < observations_.size(); ++i) {
            const Seats& seats = observations_[i].seats;
            const double shift =
                surprises_[i].first * seats.edge(influence) - surprises_[i].second * swapped(seats).edge(influence);
            variance += observations_[i].times * shift * shift;
        }
        return variance;
    }

    // For each unknown, as if all the others were known.
    LogisticModel::Vector lone_variances(const LogisticModel& model) const {
        LogisticModel::Vector variances(held_.size());
        for (std::size_t i = 0; i < observations_.size(); ++i) {
            const auto [out, back] = surprises_[i];
            const Observation& seen = observations_[i];
            const auto add = [&](int unknown, double surprise) {
                variances[unknown] += seen.times * std::pow(surprise / model.information()[unknown], 2);
            };
            add(seen.seats.first, out + back);
            add(seen.seats.second, out + back);
            add(seen.seats.advantage, out - back);
        }
        return variances;
    }

    void read_off(const LogisticModel& model) {
        surprises_ = surprises(observations_, model);
        const bool exact =
            std::max<std::ptrdiff_t>(player_count_, std::ssize(advantages_)) <= Ratings::most_exact_players;
        const LogisticModel::Vector lone = exact ? LogisticModel::Vector() : lone_variances(model);
        const auto rate = [&](int unknown, const std::vector<int>& peers, double mean) {
            LogisticModel::Vector contrast(exact ? held_.size() : 0);
            if (exact) {
                for (const int peer : peers) contrast[peer] = -1.0 / static_cast<double>(peers.size());
                contrast[unknown] += 1;
            }
            return in_elo(model.estimate()[unknown] - mean, exact ? variance_of(model, contrast) : lone[unknown]);
        };
        for (const std::vector<int>& members : groups_) {
            double mean = 0;
            for (const int member : members) mean += model.estimate()[member] / static_cast<double>(members.size());
            for (const int member : members) ratings_.players[member] = rate(member, members, mean);
        }
        for (const auto& [variant, unknown] : advantages_) {
            ratings_.first_move[variant] = held_[unknown] ? Rating{} : rate(unknown, {}, 0);
        }
    }

    static Rating in_elo(double value, double variance) {
        // Anything smaller is the solver's rounding.
        constexpr double least_elo = 1e-4;
        const double elo = value * elo_per_unit;
        const double error = z_95 * std::sqrt(variance) * elo_per_unit;
        Rating rating{.elo = std::abs(elo) < least_elo ? 0 : elo};
        if (std::isfinite(error) && error >= least_elo) rating.error = error;
        return rating;
    }

    int player_count_;
    // From a variant to its unknown.
    std::map<int, int> advantages_;
    std::vector<Observation> observations_;
    std::vector<std::pair<double, double>> surprises_;
    std::vector<bool> held_;
    std::vector<std::vector<int>> groups_;
    std::set<std::tuple<int, int, int>> softened_;
    Ratings ratings_;
};

}  // namespace

void RatingTally::add_game(const Pairing& pairing, Verdict moving_first, std::uint64_t times) {
    pairings[pairing].games[static_cast<int>(moving_first)] += times;
}

void RatingTally::add_pair(const Pairing& pairing, Verdict moving_first, Verdict moving_second, std::uint64_t times) {
    pairings[pairing].pairs[static_cast<int>(moving_first)][static_cast<int>(moving_second)] += times;
}

RatingTally RatingTally::of_variant(int variant) const {
    return {{pairings.lower_bound({variant, 0, 0}), pairings.lower_bound({variant + 1, 0, 0})}};
}

Ratings fit_ratings(const RatingTally& tally, int player_count) {
    return RatingFit(tally, player_count).result();
}

}  // namespace boardwright
