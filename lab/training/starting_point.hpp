#pragma once

#include "lab/training/training_output.hpp"

// Where a run starts, given what earlier ones have left. Nothing here destroys anything.
namespace boardwright::training {

struct StartOptions {
    // What a first run, or one that starts anew, learns from.
    SharedWeights from;
    // A related game's network, made over for this one, for the fit to start from instead; or null.
    SharedWeights inherited;
    // The user has named it, so it must not be ignored.
    bool from_is_named = false;
    bool anew = false;
    // Hears a sentence on each thing that is mended or set aside.
    std::function<void(const std::string&)> notify;
};

// From the weights of `player`. Without one, classic is to be beaten, and a relative's network may help with that.
// Throws InputError for a player that cannot be trained.
StartOptions start_options(const Game& game, const PlayerConfig* player);

// Throws InputError if one of the files is there, and was not made by training.
void require_own_files(const PlayerFiles& files);

// In the middle of an interrupted run, at an earlier result, or at `options.from`. Weights that the player has for
// these rules are always the ones to beat.
Checkpoint starting_point(const Variant& variant, const PlayerFiles& files, RunDirectory& directory,
                          const StartOptions& options);

}  // namespace boardwright::training
