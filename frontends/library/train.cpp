#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "frontends/library/configs.hpp"
#include "frontends/library/states.hpp"
#include "frontends/library/views.hpp"
#include "frontends/library/watching.hpp"
#include "lab/play/tournament/results_json.hpp"
#include "lab/system/cores.hpp"
#include "lab/training/starting_point.hpp"

namespace boardwright::v1 {
namespace {

struct TrainingRequest {
    training::TrainingOptions options;
    std::string out;
    std::optional<PlayerConfig> from;
    bool anew = false;
};

TrainingRequest read_training_request(Reader& json, const Additions& additions) {
    TrainingRequest request;
    training::TrainingOptions& options = request.options;
    json.require("out", R"("my-player.json")");
    request.out = json.text("out", "").value_or("");
    if (const auto minutes = json.number("minutes", "", 0.01, 100'000)) options.seconds = 60 * *minutes;
    request.from = api::read_player_at(json, "from", additions);
    request.anew = json.flag("anew", "").value_or(false);
    options.seed = json.integer("seed", "", {0, INT64_MAX}).value_or(options.seed);
    options.threads = static_cast<int>(api::read_concurrency(json).value_or(usable_cores()));
    return request;
}

}  // namespace

std::string Library::train(const Game& variant, std::string_view settings, const Watch& watch) const {
    return api::with_public_errors([&] {
        const boardwright::Game game = variant.state_->fresh();
        TrainingRequest request;
        api::read_settings(settings, "train",
                           [&](Reader& json) { request = read_training_request(json, state_->additions); });
        const training::PlayerFiles files(request.out);
        training::StartOptions start = training::start_options(game, request.from ? &*request.from : nullptr);
        start.anew = request.anew;
        start.notify = [&](const std::string& sentence) { api::note(watch, sentence); };
        training::require_own_files(files);
        training::RunDirectory directory(files.directory, game);
        const training::Checkpoint checkpoint = training::starting_point(game.variant(), files, directory, start);

        training::TrainingOptions& options = request.options;
        options.stop = watch.stop;
        options.on_progress = [&](const training::Progress& now) {
            api::report(watch, std::min(now.seconds, options.seconds), options.seconds,
                        fmt::format("{}, {} positions", now.doing, now.positions));
        };
        nlohmann::ordered_json document{{"complete", false}};
        training::train(game, directory, checkpoint, options, [&](const training::TrainingResult& result) {
            training::write_player_files(game.variant(), result, files);
            document = training::training_json(game.variant(), result, files);
        });
        return document_text(document);
    });
}

}  // namespace boardwright::v1
