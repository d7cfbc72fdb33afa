#include "frontends/web/study.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "core/notation/pgn_walk.hpp"
#include "core/support/json/whole_number.hpp"
#include "core/support/strings.hpp"
#include "frontends/web/pasted_pgn.hpp"
#include "frontends/web/turn_entry.hpp"

namespace boardwright::web {
namespace {

// Branch 0 is the first position, and has no move.
class MoveTree {
public:
    struct Branch {
        std::size_t parent = 0;
        std::string uci;
        std::vector<std::size_t> children;
        // Comments and judgements, as movetext.
        std::string before;
        std::string after;
    };

    static MoveTree of_record(const PgnGame& record, Game game) {
        using Type = PgnGame::Token::Type;
        MoveTree tree;
        std::size_t here = 0;
        std::vector<std::size_t> replaced;
        std::optional<std::string> opening_comments;
        walk_movetext(record, game, [&](const PgnGame::Token& token, const std::optional<Move>& move) {
            if (token.type == Type::Move) {
                here = tree.add(here, to_uci(game.variant(), move.value()));
                tree.branches[here].before += std::exchange(opening_comments, std::nullopt).value_or("");
            } else if (token.type == Type::Annotation) {
                (opening_comments ? *opening_comments : tree.branches[here].after) += ' ' + token.text;
            } else if (token.type == Type::OpenVariation) {
                replaced.push_back(std::exchange(here, tree.branches[here].parent));
                opening_comments.emplace();
            } else {
                here = replaced.back();
                replaced.pop_back();
                opening_comments.reset();
            }
        });
        return tree;
    }

    static MoveTree of_list(const Json& list) {
        MoveTree tree;
        for (const Json& entry : list) {
            const auto parent = static_cast<std::size_t>(whole_number<int>(entry.at(0))) + 1;
            const std::size_t size = tree.branches.size();
            if (parent >= size || tree.add(parent, entry.at(1).get<std::string>()) != size)
                throw InputError("the variations are damaged: a move follows no other, or is there twice");
        }
        return tree;
    }

    void take_comments_of(const MoveTree& other) {
        std::vector<std::optional<std::size_t>> twins{0};
        branches.front().after = other.branches.front().after;
        for (Branch& branch : std::span(branches).subspan(1)) {
            const std::optional<std::size_t> parent = twins[branch.parent];
            const std::optional<std::size_t> twin = parent ? other.find(*parent, branch.uci) : std::nullopt;
            twins.push_back(twin);
            if (!twin) continue;
            branch.before = other.branches[*twin].before;
            branch.after = other.branches[*twin].after;
        }
    }

    std::vector<Branch> branches{1};

private:
    std::optional<std::size_t> find(std::size_t parent, const std::string& uci) const {
        const auto found = by_move_.find({parent, uci});
        return found == by_move_.end() ? std::nullopt : std::optional(found->second);
    }

    std::size_t add(std::size_t parent, const std::string& uci) {
        const auto [entry, is_new] = by_move_.try_emplace({parent, uci}, branches.size());
        if (is_new) {
            branches[parent].children.push_back(branches.size());
            branches.push_back({.parent = parent, .uci = uci});
        }
        return entry->second;
    }

    std::map<std::pair<std::size_t, std::string>, std::size_t> by_move_;
};

// Plays through a tree, naming each move, and gathers its main line and what PGN writes around it.
class StudyWriter {
public:
    StudyWriter(const MoveTree& tree, Game start)
        : branches_(tree.branches), game_(std::move(start)), san_(branches_.size() - 1) {
        annotations_.push_back(branches_.front().after);
        for (std::size_t here = 0; !branches_[here].children.empty();) {
            const std::string others = alternatives_at(here, 0);
            here = branches_[here].children.front();
            annotations_.back() += branches_[here].before;
            play(here);
            annotations_.push_back(branches_[here].after + others);
        }
    }

    const Game& main_line() const { return game_; }
    const std::vector<std::string>& san() const { return san_; }
    const std::vector<std::string>& annotations() const { return annotations_; }

private:
    // Gives the move as PGN writes it.
    std::string play(std::size_t branch) {
        play_recorded(game_, branches_[branch].uci);
        const Move move = game_.moves().back();
        game_.undo();
        san_[branch - 1] = to_san(game_, move);
        std::string text = move_as_recorded(game_, move, PgnNotes().style);
        play_recorded(game_, branches_[branch].uci);
        return text;
    }

    // Each child but the first, in brackets.
    std::string alternatives_at(std::size_t branch, int depth) {
        std::string text;
        for (const std::size_t child : std::span(branches_[branch].children).subspan(1))
            text += fmt::format(" ({})", trim(variation_from(child, depth + 1)));
        return text;
    }

    std::string variation_from(std::size_t first, int depth) {
        if (depth > PgnReader::max_variation_depth)
            throw InputError(fmt::format("variations may be nested {} deep", PgnReader::max_variation_depth));
        const std::size_t plies = game_.moves().size();
        std::string text;
        std::string others;
        bool needs_number = true;
        for (std::size_t here = first;; here = branches_[here].children.front()) {
            const MoveTree::Branch& branch = branches_[here];
            text += branch.before + ' ';
            if (needs_number || game_.turn() == Side::White)
                text += move_number_text(game_.move_number(), game_.turn());
            text.append(play(here)).append(branch.after).append(others);
            if (branch.children.empty()) break;
            needs_number = !branch.after.empty() || !others.empty();
            others = alternatives_at(here, depth);
        }
        while (game_.moves().size() > plies) game_.undo();
        return text;
    }

    std::span<const MoveTree::Branch> branches_;
    Game game_;
    std::vector<std::string> san_;
    std::vector<std::string> annotations_;
};

}  // namespace

Json variations_view(const PgnGame& record, Game rules) {
    Json list = Json::array();
    if (std::ranges::count(record.movetext, PgnGame::Token::Type::OpenVariation, &PgnGame::Token::type) == 0)
        return list;
    const MoveTree tree = MoveTree::of_record(record, std::move(rules));
    for (const MoveTree::Branch& branch : std::span(tree.branches).subspan(1))
        list.push_back({static_cast<int>(branch.parent) - 1, branch.uci});
    return list;
}

Json study_view(const Game& start, const Json& tree, const std::string& game_pgn) {
    const PgnGame record = read_pasted_pgn(game_pgn).first;
    MoveTree study = MoveTree::of_list(tree);
    study.take_comments_of(MoveTree::of_record(record, start));
    const StudyWriter writer(study, start);

    Game played = start;
    replay_pgn(record, played);
    const bool ends_as_played = moves_in_uci(played) == moves_in_uci(writer.main_line());
    PgnNotes notes{.tags = tags_by_turn(record, start.variant()),
                   .result = ends_as_played ? record.result : writer.main_line().outcome().result,
                   .annotations = writer.annotations()};
    if (!ends_as_played) std::erase_if(notes.tags, [](const PgnTag& tag) { return tag.name == "Termination"; });
    return {{"san", writer.san()}, {"pgn", to_pgn(writer.main_line(), notes)}};
}

}  // namespace boardwright::web
