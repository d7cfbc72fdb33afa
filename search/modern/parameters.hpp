#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace boardwright::modern {

// A depth that no search reaches.
constexpr int never = 1000;

// The numbers of the search, which a player's file may set. Margins are in hundredths of a pawn, depths in plies, and
// reductions in 256ths of a ply.
struct Parameters {
    int aspiration_margin = 20;
    int aspiration_reduction = 3;
    int reverse_futility_depth = 8;
    int reverse_futility_margin = 80;
    int razoring_margin = 200;
    int null_move_depth = 3;
    int null_move_reduction = 4;
    int null_move_margin = 200;
    int probcut_depth = 5;
    int probcut_margin = 150;
    int unguided_depth = 4;
    int singular_depth = 6;
    int singular_margin = 24;
    int double_margin = 20;
    int forcing_extension = 1;
    int late_moves = 4;
    int futility_margin = 100;
    int quiet_exchange_margin = 30;
    int noisy_exchange_margin = 100;
    int delta_margin = 170;
    int reduction_base = 160;
    int reduction_factor = 111;
    int reduction_history = 32;
    int reduction_cut_node = 256;
    int reduction_former_pv = 160;
    int reduction_capture = 160;
    int reduction_refuted = 160;
    int hindsight_margin = 50;
    int deeper_margin = 35;
    int shallower_margin = 6;
    int history_bonus = 140;
    int history_unanswered = 100;
    int history_by_eval = 10;
    int threat_order = 12;
    int check_order = 6000;
    int correction = 64;
    int stakes = 1;

    // These gain only in games with check.
    Parameters without_check() const {
        Parameters plainer = *this;
        plainer.reverse_futility_depth = std::min(reverse_futility_depth, 4);
        plainer.null_move_margin = never * never;
        plainer.unguided_depth = plainer.singular_depth = never;
        plainer.correction = 0;
        return plainer;
    }
};

struct Parameter {
    std::string_view name;
    int Parameters::* member;
    int least;
    int most;
    std::string_view help;
};

inline constexpr auto all_parameters = std::to_array<Parameter>({
    {"aspiration_margin", &Parameters::aspiration_margin, 1, 1000, "Half of the first window around the last score."},
    {"aspiration_reduction", &Parameters::aspiration_reduction, 0, 3,
     "The most by which a root that fails high is reduced."},
    {"reverse_futility_depth", &Parameters::reverse_futility_depth, 0, 30,
     "The most at which a static score can settle a node."},
    {"reverse_futility_margin", &Parameters::reverse_futility_margin, 0, 1000,
     "By how much it must exceed beta, for each ply."},
    {"razoring_margin", &Parameters::razoring_margin, 0, 10'000,
     "For each ply: a node so far below alpha tries only noisy moves."},
    {"null_move_depth", &Parameters::null_move_depth, 1, never, "The least at which a pass is tried."},
    {"null_move_reduction", &Parameters::null_move_reduction, 1, 10,
     "The least by which the pass's search is shallower."},
    {"null_move_margin", &Parameters::null_move_margin, 1, 100'000,
     "Each such lead over beta reduces the pass's search by a ply."},
    {"probcut_depth", &Parameters::probcut_depth, 4, never,
     "The least at which a shallow search of a capture can settle a node."},
    {"probcut_margin", &Parameters::probcut_margin, 1, 10'000, "By how much that search must exceed beta."},
    {"unguided_depth", &Parameters::unguided_depth, 2, never,
     "The least at which a node without a stored move is reduced."},
    {"singular_depth", &Parameters::singular_depth, 3, never, "The least at which the only good move is extended."},
    {"singular_margin", &Parameters::singular_margin, 1, 1000,
     "By how much it must lead the others, for each 16 plies."},
    {"double_margin", &Parameters::double_margin, 0, 100'000, "A further lead that extends it twice."},
    {"forcing_extension", &Parameters::forcing_extension, 0, 1, "Whether safe checks and forced moves cost no depth."},
    {"late_moves", &Parameters::late_moves, 0, 1000,
     "The moves tried before quiet ones are skipped, beside the depth squared."},
    {"futility_margin", &Parameters::futility_margin, 0, 10'000, "What a quiet move may gain, for each ply."},
    {"quiet_exchange_margin", &Parameters::quiet_exchange_margin, 0, 10'000,
     "What a quiet move may give away, times the depth squared."},
    {"noisy_exchange_margin", &Parameters::noisy_exchange_margin, 0, 10'000,
     "What a capture may give away, for each ply."},
    {"delta_margin", &Parameters::delta_margin, 0, 10'000, "What a capture in quiescence may gain beside its victim."},
    {"reduction_base", &Parameters::reduction_base, 0, 1024, "The least reduction of a late move."},
    {"reduction_factor", &Parameters::reduction_factor, 0, 1024,
     "It grows by this times the logarithms of depth and lateness."},
    {"reduction_history", &Parameters::reduction_history, 1, 100'000,
     "The points of history that take a 256th off it."},
    {"reduction_cut_node", &Parameters::reduction_cut_node, 0, 1024, "It is so much more where a cutoff was expected."},
    {"reduction_former_pv", &Parameters::reduction_former_pv, 0, 1024, "And less on a former principal variation."},
    {"reduction_capture", &Parameters::reduction_capture, 0, 1024, "And more where the stored move is noisy."},
    {"reduction_refuted", &Parameters::reduction_refuted, 0, 1024, "And more once several moves have been refuted."},
    {"hindsight_margin", &Parameters::hindsight_margin, 0, 100'000,
     "A reduced move that loses so much static score loses another ply."},
    {"deeper_margin", &Parameters::deeper_margin, 0, 100'000,
     "A reduced move that leads by so much is searched again a ply deeper."},
    {"shallower_margin", &Parameters::shallower_margin, 0, 1000, "One that leads by less than this, a ply shallower."},
    {"history_bonus", &Parameters::history_bonus, 61, 1400, "What a cutoff adds to a move's history, for each ply."},
    {"history_unanswered", &Parameters::history_unanswered, 0, 256,
     "In 128ths, the share of that for a move whose expected answer fails."},
    {"history_by_eval", &Parameters::history_by_eval, 0, 100,
     "What each point of static score that a quiet move gains adds to its history."},
    {"threat_order", &Parameters::threat_order, 0, 100,
     "In move order, the points of history for each point of value that a move takes out of a lesser man's attack."},
    {"check_order", &Parameters::check_order, 0, 100'000, "The points that a quiet check gets."},
    {"correction", &Parameters::correction, 0, 256,
     "In 128ths, how much of each learnt error of the evaluator is made good."},
    {"stakes", &Parameters::stakes, 0, 1,
     "Whether the last man of a kind that must survive, and a check that counts, are seen as such."},
});

}  // namespace boardwright::modern
