#include "variants/rules/drop_options.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "variants/rules/hands.hpp"

namespace boardwright {
namespace {

void read_drop_places(RuleOptions& options, DropOptions& drops) {
    Reader& json = options.json;
    const Shape& shape = options.variant.shape;
    drops.zone = options.zone("zone", "Where pieces may be dropped, unless they have a drop zone of their own.")
                     .value_or(everywhere);
    const Zone pawn_zone =
        options.zone("pawn_zone", "The part of it open to pawns; by default all but the first and last rank.")
            .value_or(shape.own_ranks(1, shape.height - 2));
    for (const Side side : both_sides) drops.pawn_zone[side] = drops.zone[side] & pawn_zone[side];
    drops.dead_ends = json.flag("dead_ends", "A piece may be dropped where it could never move again.").value_or(false);
    drops.per_file = options.piece_numbers(
        "per_file", R"(The most of a piece that a drop may leave a side on one file, as in {"pawn": 1}.)",
        {1, max_board_size}, 0);
    drops.gravity =
        json.flag("gravity", "A drop must rest on the bottom edge, a hole or another piece.").value_or(false);
    options.variant.traits.gravity |= drops.gravity;
    drops.must_enclose =
        json.flag("must_enclose", "A drop must close a row of enemies against a piece of its own side.")
            .value_or(false);
    drops.must_touch = json.flag("must_touch", "A drop must be next to a piece of its own side.").value_or(false);
    drops.keep_apart = json.flag("keep_apart", "A drop may not share an edge with an enemy piece.").value_or(false);
    drops.opening =
        options.zone("opening", "Squares that must be filled first, with no need to enclose, touch or keep apart.")
            .value_or(Zone{});
}

KindSet kinds_in_setup_hands(const RuleOptions& options) {
    KindSet kinds;
    for (const Diagram& setup : options.setups()) {
        for (int kind = 0; kind < max_kinds; ++kind) {
            if (setup.hands[Side::White][kind] + setup.hands[Side::Black][kind] > 0) kinds.set(kind);
        }
    }
    return kinds;
}

bool has_captures(const Variant& variant) {
    return std::ranges::any_of(variant.pieces,
                               [](const Piece& piece) { return std::ranges::any_of(piece.routes, &Route::captures); });
}

// Players of chess and shogi "drop" a piece. In a game without kings they "place" it.
struct DropWords {
    std::string verb = "drop";
    std::string done = "dropped";
    std::string subject = "A drop";
    bool places = false;
};

DropWords drop_words(const RuleOptions& options, KindSet droppable) {
    if (options.variant.kinds_where(&Piece::royal).any()) return {};
    return {.verb = "place",
            .done = "placed",
            .subject = "A new " + (droppable.count() == 1 ? options.words_for(droppable) : "piece"),
            .places = true};
}

void explain_drop_places(RuleOptions& options, const DropOptions& drops, KindSet droppable, const DropWords& words) {
    const Variant& variant = options.variant;
    const auto on_board = [&](const Zone& zone) {
        return Zone{{zone[Side::White] & variant.shape.squares(), zone[Side::Black] & variant.shape.squares()}};
    };
    const Zone usual = on_board(drops.zone);
    if (usual != on_board(everywhere))
        options.explain(fmt::format("{} go to {}.", words.places ? "New pieces" : "Drops", options.words_for(usual)));
    bool may_be_stuck = false;
    for (int kind = 0; kind < variant.kind_count(); ++kind) {
        const Piece& piece = variant.pieces[kind];
        if (!droppable[kind]) continue;
        const auto is_a_step = [&](Offset step) {
            return std::ranges::count(piece.routes, std::vector{Leg{step}}, &Route::legs) > 0;
        };
        const bool goes_any_way = std::ranges::all_of(variant.shape.neighbours(true), is_a_step);
        may_be_stuck = may_be_stuck || (!piece.routes.empty() && (!goes_any_way || piece.move_zone != everywhere));
        if (const Zone zone = on_board(drops.zone_of(piece)); zone != usual) {
            options.explain(fmt::format("A {} may be {} on {}.", piece.name, words.done, options.words_for(zone)));
        }
        if (drops.per_file[kind] > 0) {
            options.explain(fmt::format("A {} may not be {} on a file where its side already has {}.", piece.name,
                                        words.done,
                                        drops.per_file[kind] == 1 ? "one" : std::to_string(drops.per_file[kind])));
        }
    }
    if (may_be_stuck && !drops.dead_ends)
        options.explain(fmt::format("No piece may be {} where it could never move.", words.done));
    if (drops.gravity)
        options.explain((words.places ? words.subject : "A dropped piece") + " falls down its file as far as it can.");
    if (drops.must_enclose)
        options.explain(words.subject + " must close a row of enemy pieces against one of its own side.");
    if (drops.must_touch) options.explain(words.subject + " must be next to a piece of its own side.");
    if (drops.keep_apart) options.explain(words.subject + " may not share an edge with an enemy piece.");
    if (drops.opening != Zone{}) {
        options.explain(fmt::format("The first {}, but must fill {}.",
                                    words.places ? "pieces are placed freely" : "drops are free",
                                    options.words_for(drops.opening)));
    }
}

void explain_drops(RuleOptions& options, const DropOptions& drops, KindSet held) {
    const auto explain_for = [&](KindSet kinds, const std::string& before, const std::string& after) {
        if (kinds.any()) options.explain(fmt::format("{} {} {}.", before, options.words_for_any(kinds), after));
    };
    const DropWords words = drop_words(options, held | drops.unlimited);
    const auto is_fixed = [](const Piece& piece) { return piece.routes.empty() && piece.jumps.empty(); };
    const bool never_moves =
        std::ranges::all_of(options.variant.pieces, is_fixed) && !options.variant.traits.moves_off_routes;
    const std::string lead = (never_moves ? "A move is to " : "Instead of moving, a side may ") + words.verb;
    const bool has_placing_phase = words.places && !never_moves && held.any() && drops.compulsory == held;
    if (has_placing_phase) {
        explain_for(held, "As long as a side can place a",
                    "from its hand on an empty square, it must do so. After that, it moves its pieces");
    } else if (words.places) {
        explain_for(held, lead + " a",
                    never_moves ? "from one's hand on an empty square" : "from its hand on an empty square");
    } else if (held.any()) {
        options.explain("Instead of moving, a side may drop a piece from its hand on an empty square.");
    }
    explain_for(drops.unlimited, lead + " a new", "on an empty square");
    explain_drop_places(options, drops, held | drops.unlimited, words);
    explain_for(drops.may_promote, "A", fmt::format("may be {} in its promoted form", words.done));
    explain_for(drops.no_check, "A dropped", "may not give check");
    explain_for(drops.no_mate & ~drops.no_check, "A dropped", "may not give mate");
    explain_for(drops.on_both_colours, "Each",
                fmt::format("must be {} so that both colours of square get their share", words.done));
    if (!has_placing_phase) explain_for(drops.compulsory, "A side that can " + words.verb + " a", "must do so");
}

}  // namespace

DropOptions read_drop_options(RuleOptions& options) {
    Traits& traits = options.variant.traits;
    const auto read_kinds = [&](std::string_view key, std::string_view help) {
        return options.pieces_or_all(key, help).value_or(0);
    };
    DropOptions drops{
        .unlimited =
            read_kinds("unlimited", "These pieces, or all, are dropped from an endless supply and not from a hand.")};
    const KindSet kept = read_kept_captures(options, drops.unlimited.none());
    read_drop_places(options, drops);
    drops.may_promote = read_kinds("may_promote", R"(These pieces, or all, may also be dropped in their "+" form.)");
    drops.no_check = read_kinds("no_check", "These pieces, or all, may not give check as they are dropped.");
    drops.no_mate = read_kinds("no_mate", "These pieces, or all, may not give mate as they are dropped.");
    drops.compulsory = read_kinds("compulsory", "These pieces, or all, must be dropped when they can be.");
    drops.on_both_colours =
        options.pieces("on_both_colours", "Pieces that a side must drop evenly on both colours of square.").value_or(0);
    drops.sides = options.sides();
    if (drops.on_both_colours.any() && options.variant.shape.grid != Grid::Squares)
        options.json.fail("on_both_colours", "needs a board of squares");
    if (!traits.check) drops.no_check = drops.no_mate = {};

    const KindSet held = kept | kinds_in_setup_hands(options);
    if (drops.unlimited.any() && kept.any()) {
        options.refuse(R"(captures from an endless supply would overflow the hands; set "keep": false)");
    } else if ((drops.unlimited & held).any()) {
        options.refuse(fmt::format("a setup has the {} in hand, but its supply is unlimited",
                                   options.words_for(drops.unlimited & held, "and")));
    } else if ((drops.unlimited & options.variant.kinds_where(&Piece::royal)).any()) {
        options.json.fail("unlimited", "a royal piece cannot be unlimited; list the other pieces");
    } else if ((held | drops.unlimited).none() && !options.setups().empty()) {
        options.refuse(
            R"(there is never anything to drop; keep captures, set "unlimited", or give a setup hands, as in [Nn])");
    }

    drops.droppable = held | drops.unlimited;
    for (int kind = 0; held.any() && kind < options.variant.kind_count(); ++kind) {
        const Piece& piece = options.variant.pieces[kind];
        if (!piece.royal && !piece.letter.starts_with('+')) drops.droppable.set(kind);
    }

    traits.hands = traits.hands || held.any();
    traits.adds_men |= drops.unlimited.any();
    if (traits.adds_men && has_captures(options.variant)) traits.men_return = true;
    if (drops.compulsory.any() || drops.gravity || drops.must_enclose || drops.keep_apart)
        traits.passing_is_safe = false;
    explain_drops(options, drops, held);
    return drops;
}

}  // namespace boardwright
