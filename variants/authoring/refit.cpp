#include "variants/authoring/refit.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "core/notation/fen.hpp"

namespace boardwright {
namespace {

struct Occupant {
    Man man;
    bool is_promoted = false;
    bool is_hole = false;

    bool operator==(const Occupant&) const = default;
};

// From White's edge, each from the a-file.
using Ranks = std::vector<std::vector<Occupant>>;

// The same piece goes by its letter, since its name may be what has changed.
Man counterpart(Man man, const Variant& before, const Variant& after) {
    const auto kind = man ? after.find_letter(man.side(), before.pieces[man.kind()].letter) : std::nullopt;
    return kind ? Man(man.side(), *kind) : Man();
}

Ranks ranks_of(const Diagram& diagram, const Variant& before, const Variant& after) {
    Ranks ranks(before.shape.height);
    for (int rank = 0; rank < before.shape.height; ++rank) {
        for (int file = 0; file < before.shape.width; ++file) {
            const int index = Square{file, rank}.index();
            const Man man = counterpart(diagram.men[index], before, after);
            ranks[rank].push_back(
                {man, man && after.traits.hands && diagram.promoted.has(index), diagram.holes.has(index)});
        }
    }
    return ranks;
}

bool is_royal(const Occupant& occupant, const Variant& variant) {
    return occupant.man && variant.pieces[occupant.man.kind()].royal;
}

// Files come and go at the two sides by turns, so that the armies stay in the middle. A rank of pawns stays full.
void add_file(Ranks& ranks) {
    for (std::vector<Occupant>& rank : ranks) {
        const bool is_uniform = rank.size() > 1 && std::ranges::count(rank, rank.front()) == std::ssize(rank);
        rank.insert(rank.size() % 2 == 0 ? rank.end() : rank.begin(), is_uniform ? rank.front() : Occupant());
    }
}

void remove_file(Ranks& ranks, const Variant& variant) {
    const int width = static_cast<int>(ranks.front().size());
    const auto cost = [&](int file) {
        const bool has_royal =
            std::ranges::any_of(ranks, [&](const auto& rank) { return is_royal(rank[file], variant); });
        return std::tuple(has_royal, std::min(file, width - 1 - file), width % 2 == 0 ? file : -file);
    };
    int cheapest = 0;
    for (int file = 1; file < width; ++file) cheapest = cost(file) < cost(cheapest) ? file : cheapest;
    for (std::vector<Occupant>& rank : ranks) rank.erase(rank.begin() + cheapest);
}

// Where the least is going on, and then nearest to the middle.
Ranks::const_iterator quietest_rank(const Ranks& ranks, const Variant& variant) {
    return std::ranges::min_element(ranks, {}, [&](const std::vector<Occupant>& rank) {
        return std::tuple(std::ranges::any_of(rank, [&](const Occupant& one) { return is_royal(one, variant); }),
                          std::ssize(rank) - std::ranges::count(rank, Occupant()),
                          std::abs(2 * (&rank - ranks.data()) - std::ssize(ranks)));
    });
}

void resize_ranks(Ranks& ranks, const Variant& variant) {
    const Shape& shape = variant.shape;
    while (std::ssize(ranks.front()) < shape.width) add_file(ranks);
    while (std::ssize(ranks.front()) > shape.width) remove_file(ranks, variant);
    while (std::ssize(ranks) > shape.height) ranks.erase(quietest_rank(ranks, variant));
    const std::vector<Occupant> empty(shape.width);
    const auto quietest = quietest_rank(ranks, variant);
    ranks.insert(*quietest == empty ? quietest : ranks.cbegin() + std::ssize(ranks) / 2, shape.height - ranks.size(),
                 empty);
}

Diagram refit_diagram(const Diagram& old, const Variant& from, const Variant& to) {
    Diagram diagram = old;
    Ranks ranks = ranks_of(old, from, to);
    resize_ranks(ranks, to);
    diagram.men = {};
    diagram.hands = {};
    diagram.promoted = diagram.holes = Region{};
    for (const int index : Shape{to.shape.width, to.shape.height}.squares()) {
        const Square square = Square::from_index(index);
        const Occupant& occupant = ranks[square.rank][square.file];
        diagram.men[index] = occupant.man;
        diagram.promoted |= Region::of(index).only_if(occupant.is_promoted);
        diagram.holes |= Region::of(index).only_if(occupant.is_hole);
    }
    for (const Side side : both_sides) {
        for (int kind = 0; kind < from.kind_count(); ++kind) {
            if (const Man man = counterpart(Man(side, kind), from, to))
                diagram.hands[side][man.kind()] = old.hands[side][kind];
        }
    }

    const bool is_resized = from.shape.width != to.shape.width || from.shape.height != to.shape.height;
    if (from.shape.width != to.shape.width) diagram.castling = "-";
    if (is_resized) diagram.en_passant = "-";
    // Named fields name squares, and the others count checks.
    std::erase_if(diagram.extras, [&](const std::string& field) {
        return field.find(':') != std::string::npos ? is_resized : from.aims.checks != to.aims.checks;
    });
    return diagram;
}

}  // namespace

std::string refit_setup(const std::string& fen, const Draft& before, const Draft& after) {
    Diagram diagram;
    try {
        diagram = parse_fen(before.variant, fen);
    } catch (const InputError&) {
        return fen;
    }
    const auto is_turned_off = [&](std::string_view rule) {
        return std::ranges::count(before.rules_on, rule) > std::ranges::count(after.rules_on, rule);
    };
    // That there are hands may show only in the setups, which `after` could not read.
    Variant variant = after.variant;
    variant.traits.hands =
        variant.traits.hands || (before.variant.traits.hands && !is_turned_off("drops") && !is_turned_off("gating"));
    Diagram fitted = refit_diagram(diagram, before.variant, variant);
    if (is_turned_off("castling") || is_turned_off("gating")) fitted.castling = "-";
    const std::string refitted = format_fen(variant, fitted);
    return refitted == format_fen(before.variant, diagram) ? fen : refitted;
}

}  // namespace boardwright
