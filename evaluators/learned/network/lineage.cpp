#include "evaluators/learned/network/lineage.hpp"

#include <cmath>
#include <numeric>

#include "core/game_state.hpp"
#include "evaluators/evaluator.hpp"
#include "evaluators/learned/network/aim_counter.hpp"
#include "evaluators/learned/network/kinship.hpp"

namespace boardwright::learned {
namespace {

// How unlike two pieces are in their part and their value.
double gap_between(const PieceRole& one, const PieceRole& other) {
    constexpr double least_value = 30;
    return (one.role == other.role ? 0 : 10) +
           std::abs(std::log((std::abs(one.value) + least_value) / (std::abs(other.value) + least_value)));
}

// Pieces are lined up by value, and the line is cut at its widest gaps.
void form_groups(Architecture& architecture) {
    std::vector<PieceRole*> line;
    line.reserve(architecture.pieces.size());
    for (PieceRole& piece : architecture.pieces) line.push_back(&piece);
    std::ranges::sort(line, {}, [](const PieceRole* piece) {
        return std::tuple(piece->role == PieceRole::King, piece->role != PieceRole::Pawn, std::abs(piece->value),
                          piece->moves_key);
    });
    std::vector<std::size_t> cuts(line.size() - 1);
    std::iota(cuts.begin(), cuts.end(), 1);
    std::ranges::stable_sort(cuts, std::greater(),
                             [&](std::size_t cut) { return gap_between(*line[cut - 1], *line[cut]); });
    cuts.resize(std::min<std::size_t>(cuts.size(), max_groups - 1));
    for (std::size_t place = 0; place < line.size(); ++place)
        line[place]->group =
            static_cast<int>(std::ranges::count_if(cuts, [&](std::size_t cut) { return cut <= place; }));
    architecture.groups = static_cast<int>(cuts.size()) + 1;
}

Architecture architecture_with(const Variant& variant, std::span<const int> values, bool counts_aims) {
    Architecture architecture{.width = variant.shape.width,
                              .height = variant.shape.height,
                              .symmetry = find_symmetry(variant),
                              .pieces = roles_of(variant),
                              .counts_aims = counts_aims};
    int men_at_start = 0;
    for (int kind = 0; kind < variant.kind_count(); ++kind) {
        architecture.pieces[kind].value = std::clamp(values[kind], -20'000, 20'000);
        men_at_start += 2 * variant.pieces[kind].most_at_start;
    }
    const int squares = variant.shape.squares().count();
    const bool board_fills = variant.traits.adds_men || (variant.traits.hands && !variant.traits.men_return);
    architecture.full_board = std::clamp(board_fills ? squares : men_at_start, 1, squares);
    form_groups(architecture);
    return architecture;
}

void add_piece_value(Network& network, int kind, int end_place, int value, int eval_scale) {
    for (const Side side : std::span(both_sides).first(network.architecture.banks())) {
        for (int place = 0; place < end_place; ++place) add_value(network, {side, kind, place}, value, eval_scale);
    }
}

// Counted from the nearer edge, so that home ranks and promotion ranks keep their meaning.
int matching_line(int line, int length, int old_length) {
    return 2 * line < length ? std::min(line, (old_length - 1) / 2)
                             : std::max(old_length - length + line, old_length / 2);
}

// Copies what two networks have in common, and leaves the rest of the heir as it is.
class Inheritance {
public:
    Inheritance(const Network& parent, Network& heir, std::span<const int> old_kinds)
        : parent_(parent), heir_(heir), old_(parent.architecture), new_(heir.architecture), old_kinds_(old_kinds) {}

    void hand_down() const {
        for (int bank = 0; bank < new_.banks(); ++bank) {
            const int old_bank = std::min(bank, old_.banks() - 1);
            copy_features(bank, old_bank);
            copy_counts(bank, old_bank);
            for (const int phase : {0, 1}) copy_outputs(2 * bank + phase, 2 * old_bank + phase);
        }
    }

private:
    std::optional<Feature> old_feature(Feature feature) const {
        const bool is_kind = feature.plane < new_.kinds();
        feature.plane = is_kind ? old_kinds_[feature.plane] : feature.plane - new_.kinds() + old_.kinds();
        if (feature.place >= new_.squares()) {
            feature.place += old_.squares() - new_.squares();
            return is_kind && !has_hands(parent_.character) ? std::nullopt : std::optional(feature);
        }
        const Square square = new_.square_at(feature.place);
        feature.place = old_.number_of(
            {matching_line(square.file, new_.width, old_.width), matching_line(square.rank, new_.height, old_.height)});
        return feature;
    }

    std::optional<int> old_count(int count) const {
        if (count < ArmyCounts) return count;
        if (count >= new_.first_aim_count()) {
            return old_.counts_aims ? std::optional(count - new_.first_aim_count() + old_.first_aim_count())
                                    : std::nullopt;
        }
        const int group = (count - ArmyCounts) / GroupCounts;
        const auto member = std::ranges::find(new_.pieces, group, &PieceRole::group) - new_.pieces.begin();
        if (member == new_.kinds()) return std::nullopt;
        return count + (old_.pieces[old_kinds_[member]].group - group) * GroupCounts;
    }

    void copy_features(int bank, int old_bank) const {
        const auto copy = [&](int index, int old_index) {
            std::copy_n(&parent_.feature_weights[(old_bank * (old_.features() + 1) + old_index) * old_.units],
                        old_.units, &heir_.feature_weights[(bank * (new_.features() + 1) + index) * new_.units]);
        };
        for (int index = 0; index < new_.features(); ++index) {
            if (const auto feature = old_feature(new_.feature_at(index))) copy(index, old_.index_of(*feature));
        }
        copy(new_.features(), old_.features());
    }

    void copy_counts(int bank, int old_bank) const {
        const auto copy = [&](int index, int old_index) {
            std::copy_n(&parent_.count_weights[(old_bank * (old_.counts() + 1) + old_index) * old_.count_units],
                        old_.count_units,
                        &heir_.count_weights[(bank * (new_.counts() + 1) + index) * new_.count_units]);
        };
        for (int count = 0; count < new_.counts_a_side(); ++count) {
            const std::optional<int> old = old_count(count);
            if (!old) continue;
            copy(count, *old);
            copy(count + new_.counts_a_side(), *old + old_.counts_a_side());
        }
        copy(new_.counts(), old_.counts());
    }

    void copy_outputs(int row, int old_row) const {
        for (const int part : {0, 1, 2}) {
            std::copy_n(&parent_.output_weights[old_row * old_.outputs() + part * old_.units],
                        part < 2 ? old_.units : old_.count_units,
                        &heir_.output_weights[row * new_.outputs() + part * new_.units]);
        }
    }

    const Network& parent_;
    Network& heir_;
    const Architecture& old_;
    const Architecture& new_;
    std::span<const int> old_kinds_;
};

}  // namespace

template <class G>
Architecture ArchitectureFor<G>::rules(const Rules<G>& rules) {
    const auto classic = make_evaluator("classic", rules);
    std::vector<int> values(rules.variant().kind_count());
    for (std::size_t kind = 0; kind < values.size(); ++kind) values[kind] = classic->value(kind);
    return architecture_with(rules.variant(), values, AimCounter<G>(rules).any());
}

BOARDWRIGHT_INSTANTIATE(ArchitectureFor);

Architecture architecture_for(const Game& game) {
    return visit_geometry<Architecture>(
        game, []<class G>(const GameOn<G>& state) { return ArchitectureFor<G>::rules(state.rules()); });
}

// A side's own men carry the value in its view, since the other view is taken away from it.
void add_value(Network& network, Feature feature, int value, int eval_scale) {
    const int first = network.architecture.row_of(feature.side, false, feature) * network.architecture.units;
    for (std::int16_t& weight : std::span(network.feature_weights).subspan(first, linear_units))
        weight = std::clamp(weight + value * Network::feature_scale / eval_scale, -30'000, 30'000);
}

Network newborn(const Architecture& architecture, std::uint64_t character, int eval_scale) {
    Network network = Network::blank(architecture, character);
    Random random(architecture.units);
    // `most` and `middle` are in hundredths.
    const auto draw = [&](std::int16_t* row, int units, int scale, int most, int middle = 0) {
        for (int unit = linear_units; unit < units; ++unit)
            row[unit] = (static_cast<int>(random.below(200 * most + 1)) + 100 * (middle - most)) * scale / 10'000;
    };
    // Each unit starts on the slope of its activation.
    constexpr int bias = 40;
    for (int row = 0; row < architecture.feature_rows(); ++row) {
        const int index = row % (architecture.features() + 1);
        const bool is_bias = index == architecture.features();
        const Feature feature = architecture.feature_at(index);
        if (is_bias || (feature.plane < architecture.kinds() && feature.place < architecture.squares())) {
            draw(&network.feature_weights[row * architecture.units], architecture.units, Network::feature_scale, 5,
                 is_bias ? bias : 0);
        }
    }
    for (int row = 0; row < architecture.count_rows(); ++row) {
        draw(&network.count_weights[row * architecture.count_units], architecture.count_units, Network::count_scale, 1,
             (row + 1) % (architecture.counts() + 1) == 0 ? bias : 0);
    }
    for (int row = 0; row < architecture.output_rows(); ++row) {
        for (const int part : {0, 1, 2}) {
            draw(&network.output_weights[row * architecture.outputs() + part * architecture.units],
                 part < 2 ? architecture.units : architecture.count_units, Network::output_scale, 8);
        }
    }
    for (int kind = 0; kind < architecture.kinds(); ++kind)
        add_piece_value(network, kind, architecture.places(), architecture.pieces[kind].value, eval_scale);
    return network;
}

Network widened(const Network& network, int units, int eval_scale) {
    Architecture architecture = network.architecture;
    architecture.units = units;
    std::vector<int> kinds(architecture.kinds());
    std::iota(kinds.begin(), kinds.end(), 0);
    Network wider = newborn(architecture, network.character, eval_scale);
    Inheritance(network, wider, kinds).hand_down();
    return wider;
}

Network reordered(const Network& network, std::span<const int> old_kinds) {
    Network other = network;
    for (std::size_t kind = 0; kind < old_kinds.size(); ++kind)
        other.architecture.pieces[kind] = network.architecture.pieces[old_kinds[kind]];
    Inheritance(network, other, old_kinds).hand_down();
    return other;
}

Network transplanted(const Network& parent, Architecture architecture, std::uint64_t character, int eval_scale) {
    const std::vector<PieceRole>& old_pieces = parent.architecture.pieces;
    architecture.units = parent.architecture.units;
    architecture.count_units = parent.architecture.count_units;
    std::vector<int> old_kinds;
    for (const PieceRole& piece : architecture.pieces) {
        const auto unlikeness = [&](const PieceRole& old) {
            return gap_between(piece, old) + (piece.moves_key == old.moves_key ? 0 : 5);
        };
        old_kinds.push_back(
            static_cast<int>(std::ranges::min_element(old_pieces, {}, unlikeness) - old_pieces.begin()));
    }
    Network heir = newborn(architecture, character, eval_scale);
    Inheritance(parent, heir, old_kinds).hand_down();
    const int end_place = has_hands(parent.character) ? architecture.places() : architecture.squares();
    for (int kind = 0; kind < architecture.kinds(); ++kind)
        add_piece_value(heir, kind, end_place, architecture.pieces[kind].value - old_pieces[old_kinds[kind]].value,
                        eval_scale);
    return heir;
}

}  // namespace boardwright::learned
