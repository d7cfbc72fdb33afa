#include <algorithm>

#include <fmt/format.h>

#include "build_settings.hpp"
#include "core/support/strings.hpp"
#include "frontends/library/adapters.hpp"
#include "frontends/library/configs.hpp"
#include "frontends/library/states.hpp"
#include "frontends/library/views.hpp"
#include "lab/play/engines/players.hpp"
#include "proof/tables/table_check.hpp"

namespace boardwright::v1 {
namespace {

void require_new_name(const std::string& name, const auto& added, bool has_maker) {
    if (name.empty() || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos)
        throw Error(fmt::format("{} is not a name of lower-case letters, digits and underscores", quote(name)));
    if (std::ranges::any_of(added, [&](const auto& earlier) { return earlier.name == name; }))
        throw Error(fmt::format("{} has been added already", quote(name)));
    if (!has_maker) throw Error(fmt::format("{} needs a function that makes it", quote(name)));
}

}  // namespace

Library::Library() : state_(std::make_shared<const State>()) {}

void Library::add_rule(std::string name, MakeRule make) {
    require_new_name(name, state_->additions.rules, make != nullptr);
    State state = *state_;
    RuleEntry entry = api::adapt_rule(name, std::move(make));
    state.additions.rules.push_back({std::move(name), std::move(entry)});
    state_ = std::make_shared<const State>(std::move(state));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is promised
void Library::add_evaluator(std::string name, MakeEvaluator make) {
    require_new_name(name, state_->additions.evaluators, make != nullptr);
    State state = *state_;
    auto entry = std::make_shared<const EvaluatorEntry>(api::adapt_evaluator(name, make));
    state.additions.evaluators.push_back({std::move(name), std::move(entry)});
    state_ = std::make_shared<const State>(std::move(state));
}

void Library::add_variant(const Game& game) {
    State state = *state_;
    state.additions.variants.push_back(game.state_->fresh());
    state_ = std::make_shared<const State>(std::move(state));
}

std::vector<std::string> Library::built_in(std::string_view kind) {
    if (kind == kind_name(ConfigKind::Evaluator)) {
        std::vector<std::string> names;
        std::ranges::transform(evaluator_summaries(), std::back_inserter(names), &Summary::name);
        return names;
    }
    for (const ConfigKind known : {ConfigKind::Variant, ConfigKind::Player, ConfigKind::Tournament}) {
        if (kind == kind_name(known)) return built_in_names(known);
    }
    throw Error(quote(kind) + " is not variant, player, evaluator or tournament");
}

std::string Library::version() {
    return BOARDWRIGHT_VERSION;
}

Game Library::game(std::string_view variant) const {
    return api::with_public_errors([&] {
        const boardwright::Game game = api::variant_from(variant, state_->additions);
        return Game(std::make_unique<Game::State>(Game::State{game, api::view_of(game.variant()),
                                                              api::ActionSpace(game.variant()),
                                                              std::make_shared<const api::Spellings>(game.variant())}));
    });
}

Player Library::player(std::string_view player, const Game& game) const {
    return api::with_public_errors([&] {
        auto state = std::make_unique<Player::State>();
        state->config = api::player_from(player, state_->additions);
        proof::require_tables(state->config.tables.get(), game.state_->game);
        state->variant = game.state_->game.shared_variant();
        state->player = start_player(state->config, game.state_->game);
        state->player->new_game(0);
        return Player(std::move(state));
    });
}

std::string Library::player_name(std::string_view player) const {
    return api::with_public_errors([&] { return api::player_from(player, state_->additions).name; });
}

}  // namespace boardwright::v1
