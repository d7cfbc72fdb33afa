#pragma once

#include "evaluators/classic/tapered.hpp"

namespace boardwright::classic {

// The numbers that hold for every game. Those named as shares are percentages of what the rules give, and the others
// hundredths of a pawn. These defaults are the frozen edition, which stored weights correct: they must never change.
struct Worths {
    Tapered tempo{14, 8};
    Tapered pawn{60, 70};
    Tapered officer_share{100, 100};
    // For men that keep to one colour, once there is one on each.
    Tapered both_colours{25, 45};

    // Where captured men return.
    int returning_tempo = 30;
    int returning_share = 55;
    int in_hand = 15;
    int returning_guard = 9;

    // Where losing men is the aim: for each man, as a share of its force, and for each that it could be made to take.
    Tapered burden{20, 20};
    Tapered burden_share{100, 100};
    Tapered duty{};

    Tapered mobility{24, 28};
    Tapered queen_mobility{12, 28};
    // For each square that only this side attacks.
    Tapered control{};
    Tapered reach_share{100, 100};
    Tapered undeveloped{14, 4};
    Tapered development_share{100, 0};
    Tapered open_file{16, 6};

    Tapered pawn_placement_share{100, 100};
    Tapered supported{9, 7};
    Tapered phalanx{4, 3};
    Tapered doubled{8, 20};
    Tapered isolated{10, 12};
    Tapered passed_share{100, 100};
    int escort_share = 100;

    Tapered attacked_by_pawn{48, 36};
    Tapered attacked_by_minor{36, 28};
    Tapered hanging_piece{22, 14};
    Tapered hanging_pawn{5, 16};
    // For each enemy that is attacked at all.
    Tapered target{};

    Tapered king_placement_share{100, 100};
    Tapered near_shelter{13, 0};
    Tapered far_shelter{7, 0};
    Tapered open_shelter{12, 0};
    // These three are units of an attack on the king, whose square is its worth.
    int ring_attack = 8;
    int weak_square = 14;
    int safe_check = 55;
    int danger_share = 100;
    int returning_danger_share = 200;
    int counted_danger_share = 200;

    // Each of these is divided by a measure of what is still lacking.
    int last_check = 1300;
    int last_man = 400;
    int runner_near_goal = 260;
    int crowd_near_goal = 200;
    // For a step of a lone runner: where both run for one line, of a king that must cross the enemy's army, or other.
    int racing_step = 70;
    int royal_step = 70;
    int step = 70;
};

// Fitted to the self-play of many games at once; docs/search.md says how.
inline constexpr Worths tuned_worths{.racing_step = 250, .royal_step = 15};

}  // namespace boardwright::classic
