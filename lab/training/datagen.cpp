#include "lab/training/datagen.hpp"

#include <unordered_set>

#include "core/setups.hpp"
#include "core/support/threads.hpp"
#include "evaluators/learned/weights.hpp"
#include "evaluators/learned/witness.hpp"

namespace boardwright::training {
namespace {

// Ends the games that have nothing more to teach.
class Adjudicator {
public:
    // Some are played on, so that the network also meets positions that are long won.
    Adjudicator(const Variant& variant, int eval_scale, bool plays_on)
        : drawn_(variant.traits.drawn), winning_score_((plays_on ? 15 : 5) * eval_scale) {}

    Result after(int score) {
        constexpr int most_plies = 300;
        constexpr int level_score = 15;
        ++plies_;
        leading_plies_ = std::abs(score) >= winning_score_ && (score > 0) == (last_score_ > 0) ? leading_plies_ + 1 : 0;
        level_plies_ = std::abs(score) <= level_score ? level_plies_ + 1 : 0;
        last_score_ = score;
        if (leading_plies_ >= 4) return score > 0 ? Result::WhiteWins : Result::BlackWins;
        return plies_ >= most_plies || (plies_ >= 80 && level_plies_ >= 16) ? drawn_ : Result::Ongoing;
    }

private:
    Result drawn_;
    int winning_score_;
    int plies_ = 0;
    int last_score_ = 0;
    int leading_plies_ = 0;
    int level_plies_ = 0;
};

// What one thread plays with.
class DatagenBoard {
public:
    explicit DatagenBoard(const Datagen& setup)
        : setup_(setup),
          game_(setup.game),
          packer_(game_.variant()),
          limits_{.nodes = 30 * setup.nodes, .enough_nodes = setup.nodes, .stop = setup.stop},
          player_(make_player(own_config(), game_)),
          rival_(setup.rival ? make_player(player_with(setup.rival), game_) : nullptr) {}

    PackedGames take_leaves() { return std::exchange(leaves_, {}); }

    // For the side that `weights` take. A game that was stopped has none.
    std::optional<Verdict> play(std::uint64_t seed, Side side, PackedGames& games) {
        constexpr int usual_eval_scale = 250;
        Random random(seed);
        play_opening(random);
        player_->new_game(seed);
        if (rival_) rival_->new_game(seed);
        Adjudicator adjudicator(game_.variant(),
                                setup_.weights->is_trained() ? setup_.weights->eval_scale : usual_eval_scale,
                                random.below(8) == 0);
        Result result = game_.outcome().result;
        while (result == Result::Ongoing) {
            const Analysis analysis = (rival_ && game_.turn() != side ? rival_ : player_)->think(game_, limits_);
            if (setup_.stop != nullptr && *setup_.stop) return std::nullopt;
            const Line& line = analysis.best();
            const auto score = static_cast<int>(std::lround(100 * line.pawns));
            packer_.add_move(game_, analysis.best_move(), score, games);
            game_.play(analysis.best_move());
            result = line.win_in ? win_for(score > 0 ? Side::White : Side::Black) : game_.outcome().result;
            if (result == Result::Ongoing) result = adjudicator.after(score);
        }
        const Verdict for_white = result == Result::Draw        ? Verdict::Draw
                                  : result == Result::WhiteWins ? Verdict::Win
                                                                : Verdict::Loss;
        GamePacker::end_game(for_white, games);
        return side == Side::White ? for_white : reversed(for_white);
    }

private:
    PlayerConfig own_config() {
        constexpr int leaves_for_each_kept = 8;
        PlayerConfig config = player_with(setup_.weights);
        if (setup_.on_leaves) {
            config.added_evaluator =
                learned::witnessed_evaluator(leaves_for_each_kept, [this](std::string_view position, int score) {
                    GamePacker::add_lone_position(position, score, leaves_);
                });
        }
        return config;
    }

    // They are longer than those of the final test, but for a game that would be over.
    void play_opening(Random& random) {
        game_.reset(draw_setup(game_, random.pick(game_.variant().setups), random));
        const std::uint64_t plies = is_tiny(game_.variant()) ? 1 + random.below(4) : 5 + random.below(6);
        for (std::uint64_t ply = 0; ply < plies && !game_.outcome(); ++ply) game_.play(game_.random_move(random));
        if (game_.outcome() && !game_.moves().empty()) game_.undo();
    }

    const Datagen& setup_;
    Game game_;
    GamePacker packer_;
    Limits limits_;
    PackedGames leaves_;
    std::unique_ptr<Player> player_;
    std::unique_ptr<Player> rival_;
};

}  // namespace

MatchResult generate_games(const Datagen& setup) {
    std::vector<std::optional<DatagenBoard>> boards(setup.threads);
    // A Game is for one thread at a time.
    for (std::optional<DatagenBoard>& board : boards) board.emplace(setup);
    std::atomic<bool> has_time = true;
    WinsDrawsLosses score;
    Pentanomial pairs{};
    std::unordered_set<std::size_t> seen;
    work_in_order(INT64_MAX - setup.threads, setup.threads, [&](int thread, std::int64_t job) -> Conclusion {
        PackedGames games;
        std::vector<Verdict> verdicts;
        for (const Side side : std::span(both_sides).first(setup.rival ? 2 : 1)) {
            const auto verdict =
                has_time ? boards[thread]->play(derive_seed(setup.seed, job), side, games) : std::nullopt;
            if (!verdict) return {};
            verdicts.push_back(*verdict);
        }
        return [&, games = std::move(games), leaves = boards[thread]->take_leaves(), verdicts = std::move(verdicts)] {
            if (!has_time) return;
            for (const Verdict verdict : verdicts)
                ++(verdict == Verdict::Win ? score.wins : verdict == Verdict::Draw ? score.draws : score.losses);
            if (setup.rival && seen.insert(std::hash<std::string>()(games.bytes)).second)
                ++pairs[static_cast<int>(verdicts[0]) + static_cast<int>(verdicts[1])];
            if (setup.on_leaves) setup.on_leaves(leaves);
            has_time = setup.on_games(games, static_cast<int>(verdicts.size()));
        };
    });
    return setup.rival ? MatchResult::of(score, pairs) : MatchResult();
}

}  // namespace boardwright::training
