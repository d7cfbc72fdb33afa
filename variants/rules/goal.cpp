// Bringing men to goal squares, or castling, ends the game.
#include <fmt/format.h>

#include "core/rules/rules.hpp"
#include "variants/rule_options.hpp"
#include "variants/rules/fen_fields.hpp"
#include "variants/rules/squad.hpp"

namespace boardwright {
namespace {

constexpr std::size_t most_goals = 8;

struct GoalOptions {
    Aims::Goal aim;
    bool reply = false;
    bool safe = false;
    bool survive = false;
    bool blocked = false;
    bool spare = false;
    bool tie = false;
};

template <class G>
class Goal final : public Rule<G> {
public:
    using Set = typename G::Set;

    Goal(const Rules<G>& rules, const GoalOptions& options)
        : rules_(rules), options_(options), zone_(G::sets_of(options.aim.zone)) {
        for (const Side side : both_sides) runners_[side] = Squad<G>(rules.variant(), options.aim.kinds[side]);
    }

    Outcome end(const Position<G>& position) const override {
        if ((arrived(position, Side::White) | arrived(position, Side::Black)).none()) [[likely]]
            return {};
        return judge(position);
    }

private:
    Set arrived(const Position<G>& position, Side side) const {
        const Set men = position.men(side) & zone_[side];
        return men.any() ? men & runners_[side].men(position) : men;
    }

    bool is_there(const Position<G>& position, Side side, bool must_be_safe) const {
        if (options_.spare && arrived(position, side).count() > options_.aim.men) return true;
        int men = 0;
        for (const Cell cell : arrived(position, side)) {
            if (!must_be_safe || rules_.attackers(position, {cell, position.at(cell), position.occupied()}).none())
                ++men;
        }
        return men >= options_.aim.men || (options_.blocked && men > 0 && side != position.turn() &&
                                           ((zone_[side] & rules_.board()) - position.occupied()).none());
    }

    bool can_get_there(const Position<G>& position) const {
        MoveSets<G> moves;
        rules_.generate(position, moves);
        bool can = false;
        Position<G> after;
        moves.for_each_move([&](PackedMove move) {
            if (can) return;
            rules_.play(position, move, after);
            can = is_there(after, position.turn(), options_.safe);
        });
        return can;
    }

    [[gnu::noinline]] Outcome judge(const Position<G>& position) const {
        const auto reached_by = [&](Side side) { return Outcome::of(side, options_.aim.result, "goal reached"); };
        const Side next = position.turn();
        // Men of the side to move have survived a turn, after which they need not be safe as well.
        const bool next_is_there = is_there(position, next, options_.safe && !options_.survive);
        const bool last_is_there = (options_.safe || !options_.survive) && is_there(position, ~next, options_.safe);
        if (next_is_there && last_is_there && (options_.reply || options_.tie))
            return Outcome::draw("both reached the goal");
        if (next_is_there) return reached_by(next);
        if (!last_is_there || (options_.reply && next == Side::Black && can_get_there(position))) return {};
        return reached_by(~next);
    }

    const Rules<G>& rules_;
    GoalOptions options_;
    BySide<Set> zone_;
    BySide<Squad<G>> runners_;
};

struct CastlingGoalOptions {
    BySide<bool> sides{};
    bool queenside = false;
    bool kingside = false;
    // It holds 1 once the goal is reached, which the board and the rights no longer show.
    int slot = 0;
};

template <class G>
class CastlingGoal final : public Rule<G> {
public:
    CastlingGoal(const Rules<G>& rules, const CastlingGoalOptions& options) : rules_(rules), options_(options) {}

    void after_move(const Position<G>& before, PackedMove move, Position<G>& after) const override {
        if (move.type() == MoveType::Castling && options_.sides[before.turn()] && counts(move.from(), move.to()))
            after.set_slot(options_.slot, 1);
    }

    // If one move takes the right from both, the mover has brought it on itself.
    Outcome end(const Position<G>& position) const override {
        const Side mover = ~position.turn();
        if (position.slot(options_.slot) != 0) return Outcome::win(mover, "goal reached");
        for (const Side side : {mover, ~mover}) {
            if (options_.sides[side] && !has_right(position, side)) return Outcome::win(~side, "castling right lost");
        }
        return {};
    }

    void read_fen(Diagram& diagram, Position<G>& position) const override {
        if (options_.sides[~position.turn()])
            position.set_slot(options_.slot, take_numbers(diagram, "castled", 1, 1).front());
    }

    void write_fen(const Position<G>& position, Diagram& diagram) const override {
        add_numbers(diagram, "castled", {position.slot(options_.slot)});
    }

private:
    bool counts(Cell king, Cell partner) const { return partner > king ? options_.kingside : options_.queenside; }

    bool has_right(const Position<G>& position, Side side) const {
        const auto holders = position.marked(Mark::Castler) & position.men(side);
        const auto kings = holders & rules_.royals(position, side);
        for (const Cell partner : holders - kings) {
            if (kings.any() && counts(kings.lowest(), partner)) return true;
        }
        return false;
    }

    const Rules<G>& rules_;
    CastlingGoalOptions options_;
};

void explain_goal(RuleOptions& options, const GoalOptions& goal) {
    const Aims::Goal& aim = goal.aim;
    const std::string_view condition = goal.safe && goal.survive ? ", if it is safe there or survives a turn"
                                       : goal.safe               ? ", if it is not attacked there"
                                       : goal.survive            ? ", if it survives a turn there"
                                                                 : "";
    const bool is_shared =
        aim.kinds[Side::White] == aim.kinds[Side::Black] && aim.zone[Side::White].any() && aim.zone[Side::Black].any();
    for (const Side side : both_sides) {
        if (aim.kinds[side].none() || aim.zone[side].none() || (is_shared && side == Side::Black)) continue;
        const std::string kinds = options.words_for_any(aim.kinds[side]);
        const std::string several = aim.kinds[side] == options.all_kinds() ? "pieces" : "men (any " + kinds + ")";
        options.explain(fmt::format(
            "{} {} by getting {} to {}{}.", is_shared ? "A side" : side_name(side), options.words_for(aim.result),
            aim.men == 1 ? "a " + kinds : fmt::format("{} {}", aim.men, several),
            is_shared ? options.words_for(aim.zone) : options.variant.shape.describe(aim.zone[side]), condition));
    }
    if (goal.blocked) options.explain("Fewer will do, if after its move other pieces fill the rest of the goal.");
    if (goal.reply) options.explain("If White gets there first, Black draws by doing so on the next move.");
    if (goal.spare) options.explain("With one more there than is needed, it does not matter that they are attacked.");
    if (goal.tie) options.explain("If both sides have reached their goals at once, the game is drawn.");
}

void read_one_goal(RuleOptions& options, bool needs_zone) {
    Reader& json = options.json;
    Variant& variant = options.variant;
    const KindSet royal = variant.kinds_where(&Piece::royal);
    const KindSet usual = royal.any() ? royal : options.all_kinds();
    if (needs_zone) json.require("zone", R"("centre")");
    const std::size_t problems_before = json.problems().count();
    const std::optional<Zone> zone = options.zone("zone", "The goal squares.");
    GoalOptions goal{
        .aim = {.kinds =
                    options.pieces_by_side("pieces", "Who must get there; by default a royal piece, or any if none is.")
                        .value_or(BySide<KindSet>{{usual, usual}}),
                .zone = zone.value_or(Zone{}),
                .men = static_cast<int>(
                    json.integer("men", "How many must be there at once; 1 by default.", {1, max_in_hand}).value_or(1)),
                .result = options.verdict("result", "For the side that gets there; a win by default.")
                              .value_or(Verdict::Win)},
        .reply =
            json.flag("reply", "If White gets there first, Black draws by arriving on the next move.").value_or(false),
        .safe = json.flag("safe", "Only pieces that are not attacked count.").value_or(false),
        .survive =
            json.flag("survive",
                      R"(The pieces must still be there after the enemy's move, unless "safe" is set and they are.)")
                .value_or(false),
        .blocked =
            json.flag("blocked", "One piece is enough, if after its side's move all the goal's squares are occupied.")
                .value_or(false),
        .spare = json.flag("spare", R"(With "safe", attacked pieces count if there is one more than is needed.)")
                     .value_or(false),
        .tie = json.flag("tie", "It is a draw if both sides are there at once.").value_or(false)};
    if (goal.spare && !goal.safe) json.fail("spare", R"(needs "safe")");
    if (!zone || json.problems().count() > problems_before) return;

    const auto has_room = [&](Side side) {
        return (goal.aim.kinds[side] & options.army(side)).any() &&
               (goal.aim.zone[side] & variant.shape.squares()).count() >= goal.aim.men;
    };
    if (!has_room(Side::White) && !has_room(Side::Black)) {
        return options.refuse("neither side could reach this goal: it needs pieces, and a square for each of its men");
    }
    if (goal.reply && variant.traits.steps)
        return options.refuse(R"("reply" looks one move ahead, and does not mix with turns of several steps)");
    if (goal.reply && goal.survive)
        return options.refuse(R"("reply" and "survive" each give the enemy one more move; choose one)");
    if (variant.aims.goals.size() == most_goals)
        return options.refuse(fmt::format("a variant may have at most {} goals", most_goals));

    explain_goal(options, goal);
    goal.aim.kinds = options.for_sides(goal.aim.kinds);
    variant.aims.goals.push_back(goal.aim);
    variant.traits.other_wins = true;
    if (goal.reply || goal.aim.result == Verdict::Loss) variant.traits.passing_is_safe = false;
    add_rule<Goal>(variant, goal);
}

// Whether it has one.
bool read_castling_goal(RuleOptions& options) {
    const auto wing = options.json.choice(
        "castling", "A side wins by castling to this wing, and loses once it never can; it needs no zone.",
        {"queenside", "kingside", "either"});
    if (!wing) return false;
    if (!options.follows("castling") || options.variant.kinds_where(&Piece::royal).count() != 1) {
        options.json.fail("castling", R"(needs the rule "castling", and one kind of royal piece)");
        return true;
    }
    options.variant.traits.other_wins = true;
    add_rule<CastlingGoal>(
        options.variant,
        CastlingGoalOptions{
            .sides = options.sides(), .queenside = *wing != 1, .kingside = *wing != 0, .slot = options.claim_slots(1)});
    options.explain(
        fmt::format("A side wins by castling{}, and loses when it has lost the right to.", *wing == 0   ? " queenside"
                                                                                           : *wing == 1 ? " kingside"
                                                                                                        : ""));
    return true;
}

void read_goal(RuleOptions& options) {
    read_one_goal(options, !read_castling_goal(options));
    options.json.objects("also", "Further goals, each with the same options.", [&](Reader& json) {
        RuleOptions further(json, options.draft());
        read_one_goal(further, true);
    });
}

}  // namespace

RuleEntry goal_rule() {
    return {.description = "Bringing a piece to a goal square wins.", .read = read_goal, .shorthand = "zone"};
}

}  // namespace boardwright
