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

    // For having no king, but a man who must not be lost.
    int hunted_man = 0;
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
inline constexpr Worths tuned_worths{
    .tempo{20, 9},
    .pawn{58, 86},
    .officer_share{100, 118},
    .both_colours{22, 34},
    .returning_tempo = 38,
    .returning_share = 49,
    .in_hand = 6,
    .returning_guard = 8,
    .burden{39, 19},
    .burden_share{148, -67},
    .duty{17, 24},
    .mobility{26, 25},
    .queen_mobility{10, 32},
    .control{1, 4},
    .reach_share{76, 61},
    .undeveloped{6, 8},
    .development_share{136, 8},
    .open_file{14, 10},
    .pawn_placement_share{112, 142},
    .supported{14, 2},
    .phalanx{8, 4},
    .doubled{8, 22},
    .passed_share{90, 124},
    .escort_share = 136,
    .attacked_by_pawn{51, 39},
    .attacked_by_minor{41, 26},
    .hanging_piece{27, 16},
    .hanging_pawn{12, 29},
    .target{2, 8},
    .king_placement_share{79, 114},
    .near_shelter{12, -5},
    .far_shelter{3, -3},
    .open_shelter{10, 2},
    .weak_square = 17,
    .safe_check = 64,
    .returning_danger_share = 158,
    .counted_danger_share = 303,
    .hunted_man = 170,
    .last_check = 1619,
    .last_man = 181,
    .runner_near_goal = 281,
    .crowd_near_goal = 472,
    .racing_step = 286,
    .royal_step = 15,
};

}  // namespace boardwright::classic
