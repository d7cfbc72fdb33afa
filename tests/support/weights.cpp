#include "support/weights.hpp"

#include "evaluators/learned/network/kinship.hpp"
#include "evaluators/learned/network/lineage.hpp"

namespace boardwright::test {
namespace {

void add_noise(std::span<std::int16_t> values, int most, Random& random) {
    for (std::int16_t& value : values) value += static_cast<std::int16_t>(random.below(2 * most + 1) - most);
}

}  // namespace

learned::Weights random_network(const Game& game, Random& random) {
    learned::Network network =
        learned::newborn(learned::architecture_for(game), learned::character_of(game.variant()), 200);
    add_noise(network.feature_weights, 12, random);
    add_noise(network.count_weights, 12, random);
    for (std::int16_t& weight : network.output_weights) weight *= 5;
    return learned::Weights::of(game.variant(), std::move(network), 200);
}

learned::Weights random_corrections(const Game& game, Random& random) {
    learned::Weights weights = learned::Weights::untrained(game.variant());
    weights.eval_scale = 200;
    auto& model = std::get<learned::corrections::Corrections>(weights.model);
    model.linear.resize(model.layout.linear_count());
    model.rows.resize(model.layout.row_count());
    for (auto& pair : model.linear) add_noise(pair, 150, random);
    for (auto& row : model.rows) add_noise(row, 40, random);
    for (auto& views : model.outputs) {
        for (auto& row : views) add_noise(row, 100, random);
    }
    return weights;
}

}  // namespace boardwright::test
