#include "frontends/library/spellings.hpp"

#include "core/notation/moves.hpp"

namespace boardwright::api {

Spellings::Spellings(const Variant& variant) : squares_(variant.shape.width * variant.shape.height) {
    const int width = variant.shape.width;
    plain_.reserve(squares_ * squares_);
    for (int from = 0; from < squares_; ++from) {
        for (int to = 0; to < squares_; ++to)
            plain_.push_back(
                to_uci(variant, Step{.from = {from % width, from / width}, .to = {to % width, to / width}}));
    }
}

std::vector<std::string> Spellings::of_legal_steps(const Game& game) const {
    const auto number = [width = game.variant().shape.width](Square square) {
        return square.rank * width + square.file;
    };
    std::vector<std::string> texts;
    texts.reserve(game.legal_steps().size());
    for (const Step& step : game.legal_steps()) {
        if (step.type == MoveType::Plain && step.becomes == step.kind) {
            texts.push_back(plain_[number(step.from) * squares_ + number(step.to)]);
        } else {
            texts.push_back(to_uci(game.variant(), step));
        }
    }
    return texts;
}

}  // namespace boardwright::api
