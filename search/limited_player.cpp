#include "search/limited_player.hpp"

#include <cmath>

#include "core/support/random.hpp"

namespace boardwright {
namespace {

struct Skill {
    int elo;
    // No further depth is begun after so many nodes.
    double nodes;
    // Each such loss, in pawns, makes a move e times less likely.
    double carelessness;
};

// docs/strength.md has how these play.
constexpr std::array<Skill, 6> skills{{{least_elo, 10, 1.5},
                                       {1000, 30, 0.7},
                                       {1400, 400, 0.3},
                                       {1800, 4000, 0.1},
                                       {2200, 20'000, 0.04},
                                       {most_elo, 100'000, 0.015}}};

Skill skill_at(int elo) {
    const auto above = std::ranges::lower_bound(skills.begin() + 1, skills.end() - 1, elo, {}, &Skill::elo);
    const auto below = above - 1;
    const double share = static_cast<double>(elo - below->elo) / (above->elo - below->elo);
    const auto between = [&](double Skill::* part) {
        return (*below).*part * std::pow((*above).*part / (*below).*part, share);
    };
    return {elo, between(&Skill::nodes), between(&Skill::carelessness)};
}

class LimitedPlayer final : public Player {
public:
    LimitedPlayer(std::unique_ptr<Player> searcher, Skill skill, std::size_t lines_shown)
        : searcher_(std::move(searcher)), skill_(skill), lines_shown_(lines_shown) {}

    void new_game(std::uint64_t seed) override {
        searcher_->new_game(seed);
        seed_ = seed;
    }

    Analysis think(const Game& game, const Limits& limits, const Progress& progress) override {
        Limits own = limits;
        own.enough_nodes = std::min(static_cast<std::uint64_t>(skill_.nodes), limits.enough_nodes.value_or(UINT64_MAX));
        Analysis analysis = searcher_->think(game, own);
        // With Gumbel noise on each score, the best is a draw by those odds.
        Random random(derive_seed(seed_, game.key() + game.moves().size()));
        std::vector<double> appeals;
        for (const Line& line : analysis.lines) {
            const double uniform =
                (static_cast<double>(random.next() >> 12) + 0.5) / static_cast<double>(std::uint64_t{1} << 52);
            // A person who sees a win takes the quickest.
            const double noise = line.win_in ? 0 : -skill_.carelessness * std::log(-std::log(uniform));
            appeals.push_back(sign_of(game.turn()) * line.pawns + noise);
        }
        const auto chosen = analysis.lines.begin() + (std::ranges::max_element(appeals) - appeals.begin());
        std::rotate(analysis.lines.begin(), chosen, chosen + 1);
        analysis.lines.resize(std::min(analysis.lines.size(), lines_shown_));
        if (progress) progress(analysis);
        return analysis;
    }

private:
    std::unique_ptr<Player> searcher_;
    Skill skill_;
    std::size_t lines_shown_;
    std::uint64_t seed_ = 0;
};

}  // namespace

std::unique_ptr<Player> make_limited_player(PlayerConfig config, const Game& game) {
    constexpr int candidates = 8;
    const Skill skill = skill_at(*std::exchange(config.elo, std::nullopt));
    const int lines_shown = std::exchange(config.multipv, std::max(config.multipv, candidates));
    config.threads = 1;
    config.tables = nullptr;
    return std::make_unique<LimitedPlayer>(make_player(config, game), skill, lines_shown);
}

}  // namespace boardwright
