#pragma once

#include <boardwright/boardwright.hpp>

#include "frontends/library/actions.hpp"
#include "frontends/library/spellings.hpp"
#include "lab/play/tournament/tournament_file.hpp"

// What the public classes hide.
namespace boardwright::v1 {

struct Game::State {
    boardwright::Game game;
    Variant variant;
    api::ActionSpace actions;
    std::shared_ptr<const api::Spellings> spellings;

    // Throws Error in mid-turn.
    const boardwright::Game& between_turns() const;
    // Its variant, at the first setup.
    boardwright::Game fresh() const;
};

struct Player::State {
    PlayerConfig config;
    std::shared_ptr<const boardwright::Variant> variant;
    std::unique_ptr<boardwright::Player> player;
    // Made when it is first needed.
    Explainer explainer;

    // Throws Error for a game with other rules.
    void require_rules_of(const boardwright::Game& game) const;
};

struct Library::State {
    Additions additions;
};

}  // namespace boardwright::v1
