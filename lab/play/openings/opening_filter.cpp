#include "lab/play/openings/opening_filter.hpp"

#include <algorithm>
#include <cmath>

#include "search/player_config.hpp"

namespace boardwright {
namespace {

// Several times what chess needs, at any depth.
constexpr std::uint64_t nodes_at_depth(int depth) {
    return std::uint64_t{500} << depth;
}

double pawns_of(const Line& line) {
    return line.win_in ? std::copysign(OpeningFilter::won, *line.win_in) : line.pawns;
}

}  // namespace

OpeningFilter::OpeningFilter(int depth, const std::atomic<bool>* stop)
    : depth_(depth), most_nodes_(nodes_at_depth(depth)), stop_(stop) {}

OpeningFilter::Drift OpeningFilter::drift(const Game& opening, double enough) {
    const auto [entry, is_new] = setup_scores_.try_emplace(opening.start_fen());
    std::optional<Scores>& scores = entry->second;
    if (is_new) {
        Game setup = opening;
        setup.reset(opening.start_fen());
        const Analysis analysis = search(setup, depth_);
        if (analysis.nodes < most_nodes_ || analysis.depth >= 2)
            scores = {pawns_of(search(setup, 1).best()), pawns_of(analysis.best())};
    }
    if (!scores) return {};
    // Most random openings hang a man, which a glance shows for a tenth of the nodes.
    constexpr double slack = 0.25;
    const Analysis glance = search(opening, 1);
    const double at_a_glance = std::abs(pawns_of(glance.best()) - scores->glance) - slack;
    if (at_a_glance > enough) return {at_a_glance, glance.nodes};
    const Analysis analysis = search(opening, depth_);
    return {std::max(std::abs(pawns_of(analysis.best()) - scores->search), at_a_glance), analysis.nodes};
}

Analysis OpeningFilter::search(const Game& game, int depth) {
    if (!judge_) judge_ = make_player(load_player("boardwright:evaluator=classic,hash_mb=1"), game);
    judge_->new_game(0);
    return judge_->think(game, {.depth = depth, .nodes = most_nodes_, .stop = stop_});
}

}  // namespace boardwright
