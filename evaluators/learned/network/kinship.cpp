#include "evaluators/learned/network/kinship.hpp"

#include <bit>

#include "core/support/random.hpp"
#include "evaluators/classic/census.hpp"

namespace boardwright::learned {
namespace {

// The low half of a character has a bit for each trait, and the high half is a hash of the aims. Games that differ in
// one of the lowest bits have nothing to teach each other.
constexpr std::uint64_t trait_bits = 0xFFFF'FFFF;
constexpr int deep_trait_count = 16;
constexpr std::uint64_t deep_traits = (1 << deep_trait_count) - 1;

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

// What sets a game apart from the one that a network has learned.
struct Differences {
    std::uint64_t traits = 0;
    bool aims = false;
    // Pieces that move like none that it knows, and whether a king or a pawn is one.
    int strangers = 0;
    bool has_strange_core = false;
    int files = 0;
    int ranks = 0;
};

Differences differences_of(const Network& network, const Variant& variant, const std::vector<PieceRole>& pieces) {
    const Architecture& known = network.architecture;
    const std::uint64_t unlike = network.character ^ character_of(variant);
    Differences found{.traits = unlike & trait_bits,
                      .aims = unlike > trait_bits,
                      .files = std::abs(known.width - variant.shape.width),
                      .ranks = std::abs(known.height - variant.shape.height)};
    for (const PieceRole& piece : pieces) {
        const auto is_alike = [&](const PieceRole& other) {
            return other.role == piece.role && other.moves_key == piece.moves_key;
        };
        if (std::ranges::any_of(known.pieces, is_alike)) continue;
        ++found.strangers;
        found.has_strange_core = found.has_strange_core || piece.role != PieceRole::Officer;
    }
    return found;
}

int distance_of(const Network& network, const Differences& differences, int kinds) {
    // An aim that the network lacks can be added, but one that it has cannot be taken out.
    const int for_other_aims = (network.character & (Goals | Stocks)) != 0 ? 24 : 4;
    return 6 * std::popcount(differences.traits & ~(Goals | Stocks)) + (differences.aims ? for_other_aims : 0) +
           differences.files + differences.ranks + 12 * differences.strangers / std::max(kinds, 1);
}

// Only a long training makes a network wide, and only that teaches what holds in other games too.
bool is_seasoned(const Network& network) {
    return network.architecture.units >= 4 * block_units;
}

bool plays_untrained(const Network& network, const Differences& differences, int distance) {
    // A character tells that there are such effects, but not which.
    if ((network.character & (SideEffects | QuietEffects)) != 0) return false;
    // Ranks are matched from both ends, and more than one between would look like a neighbour to the pawns.
    if (differences.ranks > 1 || differences.has_strange_core) return false;
    if (!is_seasoned(network)) return differences.traits == 0 && !differences.aims && distance <= 3;
    return (differences.traits & ~(Hands | PlainDraws | Goals | Stocks)) == 0 && distance <= 10;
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
    return deep | others << deep_trait_count | (hash_of_aims(aims) & ~trait_bits);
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
    const std::vector<PieceRole> pieces = roles_of(variant);
    const Differences differences = differences_of(network, variant, pieces);
    if ((differences.traits & deep_traits) != 0 || has_king(pieces) != has_king(network.architecture.pieces))
        return std::nullopt;
    const int distance = distance_of(network, differences, variant.kind_count());
    return Kinship{distance + (is_seasoned(network) ? 0 : 3), plays_untrained(network, differences, distance)};
}

}  // namespace boardwright::learned
