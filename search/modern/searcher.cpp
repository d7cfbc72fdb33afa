#include "search/modern/searcher.hpp"

#include <cmath>

#include "search/modern/learning.hpp"
#include "search/modern/leaves.hpp"
#include "search/modern/pruning.hpp"
#include "search/modern/quiescence.hpp"

namespace boardwright::modern {

template <class G>
Searcher<G>::Searcher(const Rules<G>& rules, std::unique_ptr<Evaluator<G>> evaluator, TranspositionTable& tt,
                      const proof::Tablebase* tables, const Parameters& parameters)
    : rules_(rules),
      evaluator_(std::move(evaluator)),
      tt_(tt),
      tables_(tables),
      placements_(rules.variant()),
      tactics_(rules, *evaluator_, parameters.stakes != 0),
      threat_finder_(rules, tactics_),
      history_(rules.variant()),
      corrections_(rules.variant()),
      parameters_(rules.traits().check ? parameters : parameters.without_check()),
      unit_((std::int64_t{100} << 16) / evaluator_->pawn()),
      trusts_eval_(rules.traits().may_stand_pat && rules.traits().material_is_good),
      non_pawns_(~rules.variant().kinds_where(&Piece::pawn) & ~rules.variant().kinds_where(&Piece::royal)),
      positions_(rules),
      stack_(max_ply + 2) {
    for (int depth = 1; depth < 64; ++depth) {
        for (int count = 1; count < 64; ++count) {
            reductions_[depth][count] = parameters.reduction_base + static_cast<int>(parameters.reduction_factor *
                                                                                     std::log(depth) * std::log(count));
        }
    }
    for (StackEntry& ss : stack_) ss.buffer.resize(8 * rules.board().count());
}

template <class G>
void Searcher<G>::start(const History<G>& game, const Budget& budget, std::span<const Move> root_moves) {
    root_moves_ = root_moves;
    budget_ = budget;
    published_nodes_ = 0;
    positions_.start(game);
    stack_[0].in_check = tactics_.is_pressed(game.now());
    stack_[0].correction_keys = corrections_.keys_of(game.now());
    stack_[0].continuation_row = history_.row_after_nothing();
    for (StackEntry& ss : stack_) {
        ss.killer = ss.best_move = {};
        ss.cutoffs = 0;
    }
}

// The score rarely moves far between depths, so the window starts narrow and widens when it is missed.
template <class G>
void Searcher<G>::aspiration_search(int depth, std::span<const RootLine> better_lines, RootLine& line) {
    root_depth_ = depth;
    better_lines_ = better_lines;
    root_line_ = &line;
    int margin = depth < 5 || is_decisive(line.score) ? 2 * infinite : parameters_.aspiration_margin;
    Node root{0, depth, std::max(line.score - margin, -infinite), std::min(line.score + margin, infinite)};
    while (true) {
        const int score = search(root);
        if (budget_.exhausted() || (score > root.alpha && score < root.beta)) return;
        margin = is_decisive(score) ? 2 * infinite : margin + margin / 2 + 5;
        if (score <= root.alpha) {
            root = {0, depth, std::max(score - margin, -infinite), root.beta};
        } else {
            // A better move is worth having soon, so its score is settled at less depth.
            const int shallower =
                is_decisive(score) ? depth : std::max(root.depth - 1, depth - parameters_.aspiration_reduction);
            root = {0, shallower, root.alpha, std::min(score + margin, infinite)};
        }
    }
}

template <class G>
int Searcher<G>::search(Node node) {
    const int ply = node.ply;
    if (node.depth <= 0) return qsearch(ply, node.alpha, node.beta, qsearch_plies);
    StackEntry& ss = stack_[ply];
    const Position<G>& now = position(ply);
    const int turns = positions_.turns(ply);
    const int reduced_by = std::exchange(ss.reduced_by, 0);
    ss.pv.clear();
    ss.best_move = {};

    if (ply > 0) {
        // Step 1. The game may be over.
        if (const auto result = game_result(ply)) return *result;
        if (ply >= max_ply) return evaluate(ply);

        // Step 2. No line from here can beat a win that is already nearer.
        if (turns - mate >= node.beta) return turns - mate;
        if (mate - turns <= node.alpha) return mate - turns;
    }

    // Step 3. An earlier search may have the answer.
    TTEntry tt_entry = tt_.probe(now.table_key());
    tt_entry.score = score_from_tt(turns, tt_entry.score);
    const bool is_null_window = !node.is_pv();
    if (is_null_window && tt_entry.depth >= node.depth && tt_entry.cuts_off(node.beta) && !is_restricted(ply)) {
        ss.best_move = tt_entry.move;
        return tt_entry.score;
    }
    if (ply == 0 && !root_line_->moves.empty()) tt_entry.move = root_line_->moves.front();
    ss.was_pv = !is_null_window || tt_entry.was_pv;

    // Step 4. Take the static value, and see whether our position is getting better. Half-way through a move it has
    // none.
    const bool has_eval = !ss.in_check && now.progress().phase == 0;
    set_static_eval(ply, !has_eval                          ? no_value
                         : tt_entry.static_eval != no_value ? tt_entry.static_eval
                                                            : evaluate(ply));
    if (!now.in_mid_turn()) turn_evals_[turns] = ss.static_eval;
    const bool improving =
        has_eval && (turns < 2 || turn_evals_[turns - 2] == no_value || ss.static_eval > turn_evals_[turns - 2]);
    stack_[ply + 2].killer = {};
    stack_[ply + 2].cutoffs = 0;
    if (const std::optional<int> gain = last_moves_gain(ply)) {
        history_.update_butterfly(context(ply - 1), ss.last_quiet,
                                  std::clamp(parameters_.history_by_eval * *gain, -1000, 1000));
        node.depth += hindsight(node.depth, reduced_by, *gain);
    }

    // Step 5. Some nodes are so far from the window that no move need be tried.
    if (is_null_window && has_eval && !now.in_mid_turn() && !is_decisive(node.beta)) {
        if (const auto score = prune_node(node, expected_score(ply, tt_entry), improving)) return *score;
        if (const auto score = probcut(node, tt_entry)) return *score;
    }

    // Step 6. A node that should matter, and has no stored move, was not worth a search before.
    if (!tt_entry.move && ply > 0 && node.depth >= parameters_.unguided_depth && (node.cut_node || !is_null_window))
        --node.depth;

    // Step 7. A move that is much better than all others is searched deeper. If those reach beta too, one of them will
    // hold.
    int extension = 0;
    if (may_be_singular(node, tt_entry)) {
        const int singular_beta = tt_entry.score - parameters_.singular_margin * node.depth / 16;
        const int others = search_other_moves(node, tt_entry.move, singular_beta, improving);
        if (others >= node.beta && others >= singular_beta && !is_decisive(others)) return others;
        const bool is_far_ahead = is_null_window && others < singular_beta - parameters_.double_margin &&
                                  ss.double_extensions < most_double_extensions;
        extension = others < singular_beta ? (is_far_ahead ? 2 : 1) : tt_entry.score >= node.beta ? -1 : 0;
    }
    return search_moves(node, tt_entry.move, extension, improving);
}

// Negamax, but the sign changes only when the turn passes.
template <class G>
[[gnu::always_inline]] inline int Searcher<G>::search_child(Node child) {
    if (position(child.ply).in_mid_turn()) [[unlikely]]
        return search({child.ply, child.depth, child.alpha, child.beta, !child.cut_node && !child.is_pv()});
    return -search({child.ply, child.depth, -child.beta, -child.alpha, child.cut_node});
}

// A move that does well at reduced depth is searched again: deeper than usual if it did very well, less so if barely.
template <class G>
[[gnu::always_inline]] inline int Searcher<G>::search_late_move(const Node& node, int depth, int reduced_by,
                                                                int best_score) {
    const int shallow = std::min(std::max(depth - reduced_by, 1), depth);
    stack_[node.ply + 1].reduced_by = depth - shallow;
    const int score = search_child(node.null_window(shallow, shallow < depth || !node.cut_node));
    stack_[node.ply + 1].reduced_by = 0;
    if (score <= node.alpha || shallow == depth) return score;
    const int lead = score - best_score;
    const int again = depth + (lead > parameters_.deeper_margin + depth ? 1
                               : lead < parameters_.shallower_margin    ? -1
                                                                        : 0);
    return again > shallow ? search_child(node.null_window(again, !node.cut_node)) : score;
}

template <class G>
bool Searcher<G>::is_left_out(int ply, PackedMove move) const {
    const auto starts_with_it = [&](const RootLine& line) { return line.moves.front() == move; };
    return (ply == 0 && std::ranges::any_of(better_lines_, starts_with_it)) ||
           !positions_.leads_to_one_of(root_moves_, ply, move);
}

template <class G>
int Searcher<G>::search_moves(Node node, PackedMove tt_move, int extension, bool improving) {
    const int ply = node.ply;
    const Position<G>& now = position(ply);
    StackEntry& ss = stack_[ply];
    const bool is_pv = node.is_pv();

    generate(ply);
    const int legal_moves = ss.moves.count_moves();
    if (legal_moves == 0) return score_of_stuck(ply);

    threat_finder_.find(now, ss.threats);
    const auto quiet_context = context(ply);
    const int lmp_threshold =
        (parameters_.late_moves + node.depth * node.depth) / (improving ? 1 : 2) + legal_moves / 16;
    const int base = base_reduction(node, tt_move, improving);
    MovePicker<G> moves = picker(ply, tt_move);
    WallPicker<G> walls(rules_.traits(), ss.moves);
    const bool is_restricted_here = is_restricted(ply);
    Tried tried;
    int move_count = 0;
    int best_score = -infinite;
    PackedMove best_move{};
    while (const PackedMove move = walls.next(moves)) {
        if (move == ss.excluded || (is_restricted_here && is_left_out(ply, move))) continue;
        tt_.prefetch(now.likely_key_after(move));
        ++move_count;
        const bool is_noisy = tactics_.is_noisy(now, move);
        const int history = is_noisy ? history_.noisy(now, move) : history_.quiet(quiet_context, move);
        const int reduced_by = walls.is_active() ? 0 : reduction(node, base, move_count, history, is_noisy);

        // Step 8. Once some move avoids a loss, late and hopeless ones are skipped.
        if (ply > 0 && !is_loss(best_score) && rules_.traits().material_is_good && !walls.is_active()) {
            if (move_count >= lmp_threshold) moves.skip_quiets();
            const int reduced_depth = std::max(node.depth - 1 - reduced_by, 0);
            if (!is_noisy && is_hopeless(node, reduced_depth)) moves.skip_all_but_checks();
            if (is_futile(node, move, is_noisy, reduced_depth, history)) continue;
        }

        // Step 9. Make the move. Safe checks, forced moves and steps that leave the move unfinished cost no depth.
        if (!play(ply, move, !is_noisy)) return 0;
        const bool gives_check = stack_[ply + 1].in_check;
        const bool is_forcing =
            gives_check ? tactics_.see(now, move, 0) : legal_moves == 1 && !ss.in_check && !now.in_mid_turn();
        const bool is_free =
            (is_forcing && parameters_.forcing_extension != 0 && positions_.turns(ply) < 2 * root_depth_) ||
            position(ply + 1).progress().phase != 0;
        const int own_extension = move == tt_move ? extension : 0;
        const int depth = node.depth - 1 + (is_free ? std::max(own_extension, 1) : own_extension);
        stack_[ply + 1].double_extensions += own_extension == 2 ? 1 : 0;

        // Step 10. Later moves need only be shown to be no better, at first by a shallower search.
        int score = 0;
        if (move_count > 1) {
            score = search_late_move(node, depth, reduced_by - (gives_check ? 1 : 0), best_score);
        } else if (!is_pv) {
            score = search_child(node.null_window(depth, !node.cut_node));
        }
        if (is_pv && (move_count == 1 || score > node.alpha)) score = search_child(node.child(depth));
        if (budget_.exhausted()) return 0;

        // Step 11. Keep the best.
        best_score = std::max(best_score, score);
        note_reply(ply, best_score, walls, moves);
        if (ply > 0 && !is_loss(best_score) && !walls.is_active() && is_hopeless(node, node.depth - 1))
            moves.skip_all_but_checks();
        if (score > node.alpha) {
            best_move = move;
            if (is_pv) update_pv(ss.pv, move, stack_[ply + 1].pv);
            if (ply == 0) *root_line_ = {ss.pv, score};
            if (score >= node.beta) break;
            node.alpha = score;
        } else if (tried.size() < tried.capacity()) {
            tried.push_back(move);
        }
    }

    // Step 12. Remember what was learnt.
    if (ss.excluded) return move_count == 0 ? node.alpha : best_score;
    ss.best_move = best_move;
    if (best_score >= node.beta) {
        ++ss.cutoffs;
        update_histories(node, best_move, tried);
    } else if (!best_move) {
        credit_last_move(node);
    }
    if (!is_restricted_here) {
        const Bound bound = best_score >= node.beta ? Bound::Lower : best_move ? Bound::Exact : Bound::Upper;
        update_corrections(node, best_move, best_score, bound);
        store(ply, best_move, best_score, node.depth, bound);
    }
    return best_score;
}

template <class G>
void Searcher<G>::note_reply(int ply, int best_score, WallPicker<G>& walls, MovePicker<G>& moves) const {
    if (!walls.is_active() || position(ply + 1).in_mid_turn()) [[likely]]
        return;
    walls.note_reply(stack_[ply + 1].best_move);
    // A loss is claimed only once every place has been tried.
    if (!is_loss(best_score)) moves.skip_quiets();
}

template <class G>
void Searcher<G>::generate(int ply) {
    StackEntry& ss = stack_[ply];
    rules_.generate(position(ply), ss.moves);
    // Only a position with more moves than any before it makes room; a set holds at most one move to each cell.
    if (ss.moves.size() * G::cells > std::ssize(ss.buffer) && ss.moves.count_moves() > std::ssize(ss.buffer)) {
        ss.buffer.resize(2 * ss.moves.count_moves());
    }
}

// Steps to the next ply, by a null move if `move` is none; false if the budget has run out.
template <class G>
bool Searcher<G>::play(int ply, PackedMove move, bool is_quiet) {
    if (!budget_.spend()) return false;
    published_nodes_.store(budget_.nodes(), std::memory_order_relaxed);
    const Position<G>& after = move ? positions_.play(ply, move) : positions_.play_null(ply);
    StackEntry& next = stack_[ply + 1];
    // Callers have asked for the likely key, which castling, drops and the like prove wrong.
    tt_.prefetch(after.table_key());
    next.after_null = !move;
    next.last_quiet = is_quiet && !after.in_mid_turn() && !position(ply).in_mid_turn() ? move : PackedMove{};
    next.double_extensions = stack_[ply].double_extensions;
    if (parameters_.correction != 0)
        next.correction_keys = corrections_.keys_after(stack_[ply].correction_keys, position(ply), after);
    next.in_check = move && tactics_.is_pressed(after);
    next.continuation_row = move ? history_.row_after(position(ply).turn(), move) : history_.row_after_nothing();
    return true;
}

template <class G>
typename MoveHistory<G>::Context Searcher<G>::context(int ply) {
    return history_.context(position(ply).turn(), stack_[ply].continuation_row,
                            stack_[std::max(ply - 1, 0)].continuation_row, stack_[ply].threats.attacked);
}

template <class G>
MovePicker<G> Searcher<G>::picker(int ply, PackedMove tt_move) {
    StackEntry& ss = stack_[ply];
    return {guides(), {position(ply), ss.moves, ss.buffer.data(), context(ply), ss.threats}, tt_move, ss.killer};
}

template <class G>
PackedMove Searcher<G>::guess(const Position<G>& now, const MoveSets<G>& moves) {
    std::vector<ScoredMove> buffer(moves.count_moves());
    const auto nothing = history_.row_after_nothing();
    return MovePicker<G>(guides(), {now, moves, buffer.data(), history_.context(now.turn(), nothing, nothing, {}), {}},
                         tt_.probe(now.table_key()).move, {})
        .next();
}

BOARDWRIGHT_INSTANTIATE(Searcher);

}  // namespace boardwright::modern
