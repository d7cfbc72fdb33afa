#include "plain_rules.hpp"

#include <algorithm>
#include <functional>

#include "variants/registry.hpp"

namespace boardwright::test {
namespace {

PlainRules::Castling plain_castling(RuleOptions& options) {
    const Variant& variant = options.variant;
    const auto file = [&](std::string_view key, int usual) {
        const auto letter = options.json.text(key, "");
        return letter ? letter->front() - 'a' : usual;
    };
    const auto royal = std::ranges::find_if(variant.pieces, &Piece::royal);
    const Kind usual_king =
        royal != variant.pieces.end() ? royal - variant.pieces.begin() : variant.find_piece("king").value_or(0);
    return {.queenside = file("queenside", std::min(2, variant.shape.width - 2)),
            .kingside = file("kingside", std::max(1, variant.shape.width - 2)),
            .partners = options.pieces("partners", "").value_or(KindSet().set(variant.find_piece("rook").value_or(0))),
            .king = options.piece("king", "").value_or(usual_king),
            .rank = static_cast<int>(options.json.integer("rank", "", {1, max_board_size}).value_or(1)) - 1};
}

PlainRules::Promotion plain_promotion(RuleOptions& options) {
    constexpr int no_limit = 1000;
    const Shape& shape = options.variant.shape;
    PlainRules::Promotion promotion{
        .zone = options.zone("zone", "").value_or(shape.own_ranks(shape.height - 1, shape.height - 1)),
        .optional = options.pieces_or_all("optional", "").value_or(0),
        .from_zone = options.pieces_or_all("from_zone", "").value_or(0),
        .only_by_capture = options.pieces_or_all("only_by_capture", "").value_or(0),
        .limits = options.piece_numbers("limit", "", {0, no_limit}, no_limit)};
    if (const Node* limit = options.json.node().find("limit"); limit != nullptr && limit->text == "lost") {
        std::ranges::transform(options.variant.pieces, promotion.limits.begin(), &Piece::most_at_start);
    }
    return promotion;
}

PlainRules::Drops plain_drops(RuleOptions& options) {
    const auto kinds = [&](std::string_view key) { return options.pieces_or_all(key, "").value_or(0); };
    const auto flag = [&](std::string_view key) { return options.json.flag(key, "").value_or(false); };
    const Shape& shape = options.variant.shape;
    return {.zone = options.zone("zone", "").value_or(everywhere),
            .pawn_zone = options.zone("pawn_zone", "").value_or(shape.own_ranks(1, shape.height - 2)),
            .opening = options.zone("opening", "").value_or(Zone{}),
            .unlimited = kinds("unlimited"),
            .may_promote = kinds("may_promote"),
            .no_check = kinds("no_check"),
            .no_mate = kinds("no_mate"),
            .compulsory = kinds("compulsory"),
            .per_file = options.piece_numbers("per_file", "", {1, max_board_size}, max_board_size + 1),
            .dead_ends = flag("dead_ends"),
            .gravity = flag("gravity"),
            .must_enclose = flag("must_enclose"),
            .must_touch = flag("must_touch"),
            .keep_apart = flag("keep_apart")};
}

}  // namespace

PlainRules::PlainRules(const Variant& variant, const Node& config) {
    Draft draft{.variant = variant};
    // The options that are not asked for end up here.
    Problems unread;
    const std::vector<NamedRule> all = built_in_rules();
    Reader::read(*config.find("rules"), unread, [&](Reader& rules) {
        const auto if_on = [&](std::string_view name, const std::function<void(RuleOptions&)>& read) {
            const RuleEntry& entry = std::ranges::find(all, name, &NamedRule::name)->entry;
            const auto read_options = [&](Reader& json) {
                RuleOptions options(json, draft);
                read(options);
            };
            rules.object(name, "", read_options,
                         {.key = entry.shorthand, .switchable = true, .implied = entry.on_by_default});
        };
        if_on("castling", [&](RuleOptions& options) { castling = plain_castling(options); });
        if_on("promotion", [&](RuleOptions& options) { promotion = plain_promotion(options); });
        if_on("drops", [&](RuleOptions& options) { drops = plain_drops(options); });
        if_on("en_passant", [&](RuleOptions& options) { en_passant = options.zone("zone", "").value_or(everywhere); });
        if_on("explosions", [&](RuleOptions& options) {
            explosions = options.pieces("immune", "").value_or(variant.kinds_where(&Piece::pawn));
        });
        if_on("flipping",
              [&](RuleOptions& options) { flipping = options.json.text("which", "").value_or("enclosed"); });
        if_on("passing", [&](RuleOptions& options) { passing = options.json.text("when", "").value_or("always"); });
        if_on("compulsory_capture", [&](RuleOptions& /*options*/) { compulsory_capture = true; });
        if_on("royalty",
              [&](RuleOptions& options) { may_give_check = options.json.flag("may_give_check", "").value_or(true); });
    });
}

}  // namespace boardwright::test
