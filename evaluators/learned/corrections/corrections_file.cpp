#include "evaluators/learned/corrections/corrections_file.hpp"

namespace boardwright::learned::corrections {
namespace {

enum Flag { Mirror = 1, Colours = 2, HasLinear = 4, HasNetwork = 8 };

// In the order of the file.
void for_each_weight(auto& weights, auto&& visit) {
    for (auto& pair : weights.linear) std::ranges::for_each(pair, visit);
    for (auto& row : weights.rows) std::ranges::for_each(row, visit);
    if (!weights.has_network()) return;
    for (auto& views : weights.outputs) {
        for (auto& row : views) std::ranges::for_each(row, visit);
    }
}

classic::StartingMen read_starting_men(ByteReader& reader) {
    classic::StartingMen men{.most = reader.number_within(2, 0, Region::bits)};
    for (Region& squares : men.squares.values) {
        for (int left = reader.number_within(2, 0, Region::bits); left > 0; --left)
            squares |= Region::of(static_cast<int>(reader.number(1)));
    }
    return men;
}

}  // namespace

void put_corrections(std::string& bytes, const Weights& weights) {
    const Corrections& model = *weights.corrections();
    const Layout& layout = model.layout;
    const int flags = (layout.symmetry.mirror ? Mirror : 0) | (layout.symmetry.colours ? Colours : 0) |
                      (weights.is_trained() ? HasLinear : 0) | (model.has_network() ? HasNetwork : 0);
    for (const int value : {layout.width, layout.height, layout.kinds, flags}) put_number(bytes, value, 1);
    put_number(bytes, weights.eval_scale, 2);
    for (std::size_t kind = 0; kind < weights.piece_keys.size(); ++kind) {
        put_number(bytes, weights.piece_keys[kind], 8);
        put_number(bytes, model.census[kind].most, 2);
        for (const Region& squares : model.census[kind].squares.values) {
            put_number(bytes, squares.count(), 2);
            for (const int index : squares) put_number(bytes, index, 1);
        }
    }
    for_each_weight(model, [&](std::int16_t weight) { put_number(bytes, static_cast<std::uint16_t>(weight), 2); });
}

void read_corrections(ByteReader& reader, Weights& weights) {
    Corrections& model = weights.model.emplace<Corrections>();
    Layout& layout = model.layout;
    layout.width = reader.number_within(1, 1, max_board_size);
    layout.height = reader.number_within(1, 1, max_board_size);
    layout.kinds = reader.number_within(1, 1, max_kinds);
    const int flags = reader.number_within(1, 0, Mirror | Colours | HasLinear | HasNetwork);
    layout.symmetry = {.mirror = (flags & Mirror) != 0, .colours = (flags & Colours) != 0};
    weights.eval_scale = reader.number_within(2, (flags & HasLinear) != 0 ? 1 : 0, 10'000);
    for (int kind = 0; kind < layout.kinds && !weights.key.is_of_text; ++kind) {
        weights.piece_keys.push_back(reader.number(8));
        model.census.push_back(read_starting_men(reader));
    }
    if ((flags & HasLinear) != 0) model.linear.resize(layout.linear_count());
    if ((flags & HasNetwork) != 0) model.rows.resize(layout.row_count());
    for_each_weight(model, [&](std::int16_t& weight) { weight = reader.weight(); });

    reader.require(!model.has_network() || weights.is_trained());
    for (const auto& views : model.outputs) {
        for (const HiddenLayer& row : views) {
            reader.require(
                std::ranges::all_of(row, [](int weight) { return std::abs(weight) <= largest_output_weight; }));
        }
    }
}

}  // namespace boardwright::learned::corrections
