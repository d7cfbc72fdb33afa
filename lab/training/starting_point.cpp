#include "lab/training/starting_point.hpp"

#include <fmt/format.h>

#include "evaluators/learned/compatibility.hpp"
#include "evaluators/learned/inheritance.hpp"
#include "evaluators/learned/shipped.hpp"
#include "evaluators/learned/weights_file.hpp"
#include "lab/system/atomic_file.hpp"

namespace boardwright::training {
namespace {

namespace fs = std::filesystem;

// The player's file is not loaded, since its weights may be what is damaged.
bool names_own_weights(const PlayerFiles& files) {
    Problems problems;
    const Node config = load_config(ConfigKind::Player, fs::absolute(files.player).string(), {}, problems);
    const Node* name = config.find("weights");
    return name != nullptr &&
           fs::weakly_canonical(folder_of(*name) / name->text) == fs::weakly_canonical(fs::absolute(files.weights));
}

// What the player's weights file holds for this variant.
struct PlayerWeights {
    SharedWeights weights;
    std::optional<Problem> problem;
    bool is_for_other_rules = false;
};

PlayerWeights read_player_weights(const PlayerFiles& files, const Variant& variant) {
    if (!fs::exists(files.weights) && !fs::exists(files.player)) return {};
    SharedWeights stored;
    try {
        stored = learned::load_weights(files.weights);
        return {learned::adapt_weights(stored, variant)};
    } catch (const InputError& error) {
        return {.problem = error.problems().front(), .is_for_other_rules = stored != nullptr};
    }
}

[[noreturn]] void advise_anew(Problem problem) {
    problem.message += "; --anew starts afresh, and sets the earlier work aside";
    throw InputError(std::move(problem));
}

bool same_weights(const SharedWeights& one, const SharedWeights& other) {
    return one && other && learned::checksum_of(*one) == learned::checksum_of(*other);
}

Checkpoint read_checkpoint(const RunDirectory& directory, bool anew) {
    try {
        return directory.load_checkpoint();
    } catch (const InputError& error) {
        if (!anew) advise_anew(error.problems().front());
        return {};
    }
}

}  // namespace

StartOptions start_options(const Game& game, const PlayerConfig* player) {
    const Variant& variant = game.variant();
    StartOptions options{.from = std::make_shared<const learned::Weights>(learned::Weights::untrained(variant)),
                         .from_is_named = player != nullptr};
    if (player == nullptr) {
        const SharedWeights relative = learned::shipped_relative(variant);
        if (relative && !relative->key.opens(variant)) options.inherited = learned::inherit_weights(*relative, game);
        return options;
    }
    if (player->evaluator == "classic") return options;
    if (player->evaluator != "strongest" && player->evaluator != "learned") {
        throw InputError(
            fmt::format("--from: training goes on only from the classic or the learned evaluator, and {} has neither",
                        quote(player->name)));
    }
    if (const SharedWeights weights = player->weights ? player->weights : learned::default_weights(game)) {
        const bool is_of_a_relative = !weights->key.opens(variant);
        if (is_of_a_relative && weights->network() == nullptr) {
            throw InputError(
                fmt::format("--from: the weights of {} were made for other rules, and only a network carries over; "
                            "they become one once training them on their own game shows a gain",
                            quote(player->name)));
        }
        options.from =
            is_of_a_relative ? learned::inherit_weights(*weights, game) : learned::adapt_weights(weights, variant);
    }
    return options;
}

void require_own_files(const PlayerFiles& files) {
    const auto refuse = [](const fs::path& file) {
        throw InputError(
            Problem{.file = file.string(),
                    .message = "this is there already, and is not a result of training; choose another --out"});
    };
    if (!files.player.has_filename()) throw InputError("--out must name a file, such as my-player.json");
    if (fs::exists(files.player)) {
        try {
            if (fs::is_regular_file(files.player) && names_own_weights(files)) return;
        } catch (const InputError&) {
            if (fs::exists(files.weights)) throw;
        }
        refuse(files.player);
    }
    if (fs::exists(files.weights)) {
        if (!fs::exists(files.directory)) learned::load_weights(files.weights);
    } else if (fs::exists(files.page)) {
        refuse(files.page);
    }
}

Checkpoint starting_point(const Variant& variant, const PlayerFiles& files, RunDirectory& directory,
                          const StartOptions& options) {
    const PlayerWeights player = read_player_weights(files, variant);
    Checkpoint state = read_checkpoint(directory, options.anew);
    const bool is_lost = player.problem && !player.is_for_other_rules;
    if (is_lost && !state.start) state.start = state.best;
    if (!options.anew) {
        if (player.problem && !state.start) advise_anew(*player.problem);
        const SharedWeights& origin = state.origin ? state.origin : player.weights;
        if (options.from_is_named && origin && !state.damage && !same_weights(options.from, origin) &&
            !same_weights(options.from, player.weights)) {
            throw InputError(Problem{.file = files.player.string(),
                                     .message = "its training did not start from the player that --from names; leave "
                                                "that out, add --anew, or choose another --out"});
        }
    }

    if (state.damage && !options.anew)
        options.notify(*state.damage + "; training goes on from the games and the weights that are whole.");
    if (player.is_for_other_rules)
        options.notify(files.weights.string() + " is for other rules, and will be replaced.");
    if (options.anew || state.damage || player.problem) {
        if (const auto place = directory.set_aside(files.weights, options.anew))
            options.notify(fmt::format("The earlier files are kept in {}.", place->string()));
    }
    if (is_lost && state.start) {
        write_file_atomically(files.weights, learned::encode_weights(*state.start));
        options.notify(fmt::format("{} could not be read, and is restored from the copy in {}.", files.weights.string(),
                                   files.directory.string()));
    }

    const SharedWeights earlier = player.weights ? player.weights : is_lost || !options.anew ? state.start : nullptr;
    if (options.anew) {
        state = {.origin = options.from,
                 .start = earlier && earlier->is_trained() ? earlier : options.from,
                 .best = options.from};
    } else {
        const bool has_candidate = state.best && !same_weights(state.best, state.start);
        state.start = earlier ? earlier : options.from;
        if (!has_candidate) state.best = state.start;
        if (!state.origin) state.origin = state.start;
    }
    if (!state.prior)
        state.prior = state.best->network() != nullptr ? state.best
                      : state.best->is_trained()       ? nullptr
                                                       : options.inherited;
    if (!state.latest) state.latest = state.prior;
    if (same_weights(state.best, state.start)) state.best = state.start;
    if (same_weights(state.latest, state.best)) state.latest = state.best;
    directory.save_checkpoint(state);
    if (!options.from_is_named && !state.start->is_trained() && learned::has_weights_to_play(variant)) {
        options.notify(
            "The gain will be measured against classic. The default player already has weights for this "
            "game; to beat those, give --from boardwright.");
    }
    if (state.seconds > 0)
        options.notify(fmt::format("Carrying on from {:.0f} s into an interrupted run.", state.seconds));
    return state;
}

}  // namespace boardwright::training
