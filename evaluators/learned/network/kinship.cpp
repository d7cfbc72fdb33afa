#include "evaluators/learned/network/kinship.hpp"

#include <bit>

#include "core/support/random.hpp"
#include "evaluators/classic/census.hpp"

namespace boardwright::learned {
namespace {

// The low half of a character has a bit for each trait, and the high half is a hash of the aims. Games that differ in
// one of the lowest bits have nothing to teach each other.
constexpr std::uint64_t trait_bits = 0xFFFF'FFFF;
constexpr std::uint64_t deep_traits = 0xFFFF;

// The bits of the other traits, in the order of character_of().
enum Trait : std::uint64_t {
    Hands = 1 << 16,
    SideEffects = 1 << 19,
    QuietEffects = 1 << 20,
    PlainDraws = 1 << 25,
    Goals = 1 << 27,
    Stocks = 1 << 28
};

std::uint64_t hash_of_aims(const Aims& aims) {
    std::uint64_t hash = derive_seed(aims.line.length, static_cast<int>(aims.line.result));
    for (const Aims::Goal& goal : aims.goals) {
        for (const Side side : both_sides) {
            for (const int index : goal.zone[side]) hash = derive_seed(hash, index);
            hash = derive_seed(hash, goal.kinds[side].count());
        }
        hash = derive_seed(derive_seed(hash, goal.men), static_cast<int>(goal.result));
    }
    for (const Aims::Stock& stock : aims.stocks) {
        hash += derive_seed(derive_seed(stock.kinds[Side::White].count(), stock.kinds[Side::Black].count()),
                            3 * stock.left + static_cast<int>(stock.result));
    }
    return derive_seed(hash, static_cast<int>(aims.most_men));
}

// First moves matter too little to tell pieces apart.
std::uint64_t moves_key_of(const Piece& piece) {
    const auto hash_of = [](std::uint64_t hash, const Leg& leg) {
        for (const int number : {leg.step.file, leg.step.rank, leg.range, static_cast<int>(leg.stop)})
            hash = derive_seed(hash, number);
        return hash;
    };
    std::uint64_t key = 0;
    for (const Route& route : piece.routes) {
        std::uint64_t hash = (route.moves ? 1 : 0) + (route.captures ? 2 : 0);
        for (const Leg& leg : route.legs) hash = hash_of(hash, leg);
        if (!route.first_move) key += hash;
    }
    for (const Leg& jump : piece.jumps) key += hash_of(4, jump);
    return key;
}

bool has_king(const std::vector<PieceRole>& pieces) {
    return std::ranges::count(pieces, PieceRole::King, &PieceRole::role) > 0;
}

}  // namespace

std::uint64_t character_of(const Variant& variant) {
    const Traits& traits = variant.traits;
    const Aims& aims = variant.aims;
    const auto bits_of = [](std::initializer_list<bool> facts) {
        std::uint64_t bits = 0;
        for (int place = 0; const bool fact : facts) bits |= std::uint64_t{fact ? 1U : 0U} << place++;
        return bits;
    };
    const bool has_quiet_moves = std::ranges::any_of(
        variant.pieces, [](const Piece& piece) { return std::ranges::any_of(piece.routes, &Route::moves); });
    const std::uint64_t deep =
        bits_of({traits.material_is_good, traits.adds_men, traits.gravity, traits.takes_elsewhere, has_quiet_moves,
                 aims.line.length > 0, aims.mill.length > 0, aims.connection.has_value()});
    const std::uint64_t others =
        bits_of({traits.hands, traits.men_return, traits.check, traits.side_effects, traits.quiet_effects,
                 traits.men_change_sides, traits.walls, traits.several_moves, traits.may_stand_pat,
                 traits.drawn == Result::Draw, aims.checks > 0, !aims.goals.empty(), !aims.stocks.empty(),
                 variant.shape.has_hexagons(), traits.checkmate == for_both(Verdict::Loss)});
    return deep | others * Hands | (hash_of_aims(aims) & ~trait_bits);
}

bool has_hands(std::uint64_t character) {
    return (character & Hands) != 0;
}

bool has_goals(std::uint64_t character) {
    return (character & Goals) != 0;
}

std::vector<PieceRole> roles_of(const Variant& variant) {
    const KindSet uncrowned = classic::uncrowned_kings(variant, classic::census_of(variant));
    std::vector<PieceRole> roles;
    for (const Piece& piece : variant.pieces) {
        const bool is_king = piece.royal || uncrowned[roles.size()];
        roles.push_back({.role = is_king      ? PieceRole::King
                                 : piece.pawn ? PieceRole::Pawn
                                              : PieceRole::Officer,
                         .moves_key = moves_key_of(piece)});
    }
    return roles;
}

std::optional<Kinship> kinship_of(const Network& network, const Variant& variant) {
    const Architecture& known = network.architecture;
    const std::uint64_t differences = network.character ^ character_of(variant);
    const std::vector<PieceRole> pieces = roles_of(variant);
    if ((differences & deep_traits) != 0 || has_king(pieces) != has_king(known.pieces)) return std::nullopt;

    const auto is_strange = [&](const PieceRole& piece) {
        return std::ranges::none_of(known.pieces, [&](const PieceRole& other) {
            return other.role == piece.role && other.moves_key == piece.moves_key;
        });
    };
    const auto strangers = static_cast<int>(std::ranges::count_if(pieces, is_strange));
    const int resizing = std::abs(known.width - variant.shape.width) + std::abs(known.height - variant.shape.height);
    // An aim that the network lacks can be added, but one that it has cannot be taken out.
    const bool aims_differ = differences > trait_bits;
    const bool has_wrong_aims = aims_differ && (network.character & (Goals | Stocks)) != 0;
    const int distance = 6 * std::popcount(differences & trait_bits & ~(Goals | Stocks)) +
                         (has_wrong_aims ? 24
                          : aims_differ  ? 4
                                         : 0) +
                         resizing + 12 * strangers / std::max(variant.kind_count(), 1);

    // Only a long training makes a network wide, and only that teaches what holds in other games too.
    const bool is_seasoned = known.units >= 4 * block_units;
    const std::uint64_t harmless = Hands | PlainDraws | Goals | Stocks;
    const bool plays_alike = is_seasoned ? (differences & trait_bits & ~harmless) == 0 : differences == 0;
    const bool has_strange_core = std::ranges::any_of(
        pieces, [&](const PieceRole& piece) { return piece.role != PieceRole::Officer && is_strange(piece); });
    // Ranks are matched from both ends, and more than one between would look like a neighbour to the pawns.
    const bool has_like_ranks = std::abs(known.height - variant.shape.height) <= 1;
    // A character tells that there are such effects, but not which.
    const bool has_effects = (network.character & (SideEffects | QuietEffects)) != 0;
    return Kinship{distance + (is_seasoned ? 0 : 3), plays_alike && has_like_ranks && !has_strange_core &&
                                                         !has_effects && distance <= (is_seasoned ? 10 : 3)};
}

}  // namespace boardwright::learned
