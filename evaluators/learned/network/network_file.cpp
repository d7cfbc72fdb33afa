#include "evaluators/learned/network/network_file.hpp"

namespace boardwright::learned {
namespace {

enum NetworkFlag { IsMirrored = 1, HasLikeColours = 2, CountsAims = 4 };

}  // namespace

void put_network(std::string& bytes, const Weights& weights) {
    const Network& network = *weights.network();
    const Architecture& architecture = network.architecture;
    const int flags = (architecture.symmetry.mirror ? IsMirrored : 0) |
                      (architecture.symmetry.colours ? HasLikeColours : 0) |
                      (architecture.counts_aims ? CountsAims : 0);
    for (const int value : {architecture.width, architecture.height, architecture.kinds(), architecture.groups, flags,
                            architecture.counts_a_side()})
        put_number(bytes, value, 1);
    for (const int value : {architecture.units, architecture.count_units, architecture.full_board, weights.eval_scale})
        put_number(bytes, value, 2);
    put_number(bytes, network.character, 8);
    for (int kind = 0; kind < architecture.kinds(); ++kind) {
        const PieceRole& piece = architecture.pieces[kind];
        put_number(bytes, weights.piece_keys[kind], 8);
        put_number(bytes, piece.moves_key, 8);
        put_number(bytes, static_cast<std::uint16_t>(piece.value), 2);
        put_number(bytes, piece.role, 1);
        put_number(bytes, piece.group, 1);
    }
    for (const auto* table : {&network.feature_weights, &network.count_weights, &network.output_weights}) {
        for (const std::int16_t weight : *table) put_number(bytes, static_cast<std::uint16_t>(weight), 2);
    }
}

void read_architecture(ByteReader& reader, Weights& weights) {
    Network& network = weights.model.emplace<Network>();
    Architecture& architecture = network.architecture;
    architecture.width = reader.number_within(1, 1, max_board_size);
    architecture.height = reader.number_within(1, 1, max_board_size);
    architecture.pieces.resize(reader.number_within(1, 1, max_kinds));
    architecture.groups = reader.number_within(1, 1, max_groups);
    const int flags = reader.number_within(1, 0, IsMirrored | HasLikeColours | CountsAims);
    architecture.symmetry = {.mirror = (flags & IsMirrored) != 0, .colours = (flags & HasLikeColours) != 0};
    architecture.counts_aims = (flags & CountsAims) != 0;
    reader.require(reader.number_within(1, 0, max_counts) == architecture.counts_a_side());
    for (int* units : {&architecture.units, &architecture.count_units}) {
        *units = reader.number_within(2, block_units, max_units);
        reader.require(*units % block_units == 0);
    }
    architecture.full_board = reader.number_within(2, 1, architecture.squares());
    weights.eval_scale = reader.number_within(2, 1, 10'000);
    network.character = reader.number(8);
    for (PieceRole& piece : architecture.pieces) {
        weights.piece_keys.push_back(reader.number(8));
        piece.moves_key = reader.number(8);
        piece.value = reader.weight();
        piece.role = static_cast<PieceRole::Role>(reader.number_within(1, 0, PieceRole::King));
        piece.group = reader.number_within(1, 0, architecture.groups - 1);
    }
}

void read_network(ByteReader& reader, Weights& weights) {
    read_architecture(reader, weights);
    auto& network = std::get<Network>(weights.model);
    // A header must not make it ask for more memory than the file could fill.
    reader.require(std::size_t{2} * network.architecture.feature_rows() * network.architecture.units <= reader.left());
    network = Network::blank(network.architecture, network.character);
    for (auto* table : {&network.feature_weights, &network.count_weights, &network.output_weights}) {
        for (std::int16_t& weight : *table) weight = reader.weight();
    }
    reader.require(std::ranges::all_of(network.output_weights,
                                       [](int weight) { return std::abs(weight) <= Network::largest_output; }));
}

}  // namespace boardwright::learned
