#include "evaluators/learned/packed_position.hpp"

#include <numeric>

#include "core/game_state.hpp"
#include "evaluators/learned/network/input_reader.hpp"
#include "evaluators/learned/weights.hpp"

namespace boardwright::learned {
namespace {

template <class G>
struct PackedReaderOn {
    std::shared_ptr<const Rules<G>> rules;
    Architecture architecture;
    PositionPacker packer{rules->variant()};
    InputReader<G> reader{*rules, architecture};
};

}  // namespace

PositionPacker::PositionPacker(const Variant& variant)
    : variant_(variant), bitmap_bytes_((variant.shape.squares().count() + 7) / 8), men_(1) {
    for (const int index : variant.shape.squares()) squares_.push_back(Square::from_index(index));
    squares_.resize(8 * bitmap_bytes_, off_board);
    std::vector<Kind> kinds(variant.kind_count());
    std::iota(kinds.begin(), kinds.end(), 0);
    std::ranges::sort(kinds, {}, [&](Kind kind) { return name_key(variant.pieces[kind]); });
    for (const Kind kind : kinds) {
        for (const Side side : both_sides) {
            bytes_of_men_[Man(side, kind).index()] = men_.size();
            men_.emplace_back(side, kind);
            if (variant.traits.hands) in_hands_.emplace_back(side, kind);
        }
    }
    if (variant.aims.checks > 0) slots_ = {variant.aims.checks_slot, variant.aims.checks_slot + 1};
}

void PositionPacker::pack(const Game& game, std::string& bytes) const {
    visit_geometry<bool>(game, [&]<class G>(const GameOn<G>& state) {
        pack(state.position(), bytes);
        return true;
    });
}

std::optional<std::size_t> PositionPacker::check(std::string_view bytes, std::span<Zone> visited) const {
    std::size_t length = 1 + bitmap_bytes_;
    if (bytes.size() < length) return std::nullopt;
    bool is_sound = true;
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it reads the bitmap, whose length is checked
    for_each_square(bytes.data(), [&](Square square) {
        const std::size_t code = length < bytes.size() ? static_cast<std::uint8_t>(bytes[length++]) : men_.size();
        is_sound = is_sound && square != off_board && code < men_.size();
        if (!is_sound || code == 0) return;
        const Man man = men_[code];
        is_sound = variant_.pieces[man.kind()].in_army[man.side()];
        visited[man.kind()][man.side()] |= Region::of(square.index());
    });
    length += in_hands_.size() + slots_.size();
    return is_sound && length <= bytes.size() ? std::optional(length) : std::nullopt;
}

PackedReader make_packed_reader(const Game& game, const Architecture& architecture) {
    return visit_geometry<PackedReader>(game, [&]<class G>(const GameOn<G>& state) {
        const std::shared_ptr<PackedReaderOn<G>> own(new PackedReaderOn<G>{state.shared_rules(), architecture});
        return [own](const char* bytes, Inputs& inputs) {
            const Position<G> position = own->packer.template unpack<G>(bytes);
            own->reader.read_counts(position, inputs);
            own->reader.read_features(position, true, inputs);
        };
    });
}

}  // namespace boardwright::learned
