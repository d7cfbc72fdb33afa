// Boardwright's whole public C++ interface. What compiles against it compiles against every later release.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)

namespace boardwright::v1 {

// Bad input, or an external engine's fault. The text names the file, the place and the cause, a line for each mistake.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

enum class Side { White, Black };

constexpr Side opponent(Side side) {
    return side == Side::White ? Side::Black : Side::White;
}

// Both count from 0, so a1 is {0, 0}.
struct Square {
    int file = 0;
    int rank = 0;

    bool operator==(const Square&) const = default;
};

struct Piece {
    Side side = Side::White;
    // An index into Variant::kinds.
    int kind = 0;

    bool operator==(const Piece&) const = default;
};

struct Variant {
    std::string name;
    int width = 0;
    int height = 0;
    // The names of its pieces.
    std::vector<std::string> kinds;
};

enum class Result { Ongoing, WhiteWins, BlackWins, Draw };

struct Outcome {
    Result result = Result::Ongoing;
    // A few words, such as "checkmate". A rule must give a string literal.
    const char* reason = "";
};

// Only the library derives from this, and it may gain functions. Squares and kinds that the variant lacks are empty.
class Position {
public:
    virtual Side turn() const = 0;
    virtual std::optional<Piece> piece_at(Square square) const = 0;
    virtual int in_hand(Piece piece) const = 0;
    virtual bool in_check() const = 0;
    // Whether a piece of that side could capture an enemy there, by its movement alone.
    virtual bool is_attacked(Square square, Side by) const = 0;
    // Whether a neutral piece stands there, such as the duck or an arrow.
    virtual bool is_wall(Square square) const = 0;
    virtual std::string fen() const = 0;
    // As the variant's players name it, such as "e4"; empty for a square that it lacks.
    virtual std::string name_of(Square square) const = 0;
    // Also takes the numbers of draughts. Throws Error for a square that the variant lacks.
    virtual Square square_named(std::string_view name) const = 0;
    // For a neural network: a number for each of plane_names(), each rank and each file, nested in that order.
    virtual std::vector<float> planes() const = 0;
    // Such as "white pawn". They depend on the variant alone.
    virtual std::vector<std::string> plane_names() const = 0;

protected:
    ~Position() = default;
};

// Follows and ends a long call. Its functions are called one at a time, from any thread.
struct Watch {
    struct Progress {
        // In the call's own unit, such as games. `total` is 0 if the end cannot be foreseen.
        double done = 0;
        double total = 0;
        std::string status;
    };

    // Set it from another thread or a signal handler, and the call soon returns what it has.
    const std::atomic<bool>* stop = nullptr;
    std::function<void(const Progress&)> on_progress = nullptr;
    // Hears what the program would say on standard error, such as that an earlier file was set aside.
    std::function<void(const std::string&)> on_note = nullptr;
};

// Where a call takes `settings`, they are the text of a JSON object. Where it does a command's work, it gives the text
// that the command prints with --json.

// Playing.

// A variant, a start position and the moves made since. It is a value, and each copy is for one thread at a time.
// A call that throws Error leaves it as it was.
class Game final : public Position {
public:
    Game(const Game& other);
    Game& operator=(const Game& other);
    ~Game();

    const Variant& variant() const;

    // The variant's config with all ancestors merged in, which Library::game reads; and its rules, a sentence each.
    const std::string& definition() const;
    const std::vector<std::string>& rules() const;
    std::vector<std::string> setups() const;

    void reset(std::string_view fen);
    // Starts again from a setup, by default the first. With a seed, one that is shuffled is drawn anew.
    void set_up(std::string_view setup = {}, std::optional<std::uint64_t> seed = std::nullopt);
    // A whole turn, in UCI or SAN; its steps are joined by commas.
    void play(std::string_view move);
    // Moves parted by spaces, perhaps with numbers.
    void play_moves(std::string_view moves);
    // Takes back an unfinished turn if there is one, and else the last move.
    void undo();

    // Steps have numbers below action_count() that depend on the variant alone, as the outputs of a network do.
    int action_count() const;
    // In the order of legal_steps().
    std::vector<int> legal_actions() const;
    // Plays one step. While a turn is unfinished, the board, planes(), legal_steps() and legal_actions() show how far
    // it has got; what plays, lists or searches whole moves throws Error; and all else tells of the turn's start.
    void play_action(int action);
    // The steps of an unfinished turn.
    std::vector<std::string> steps_begun() const;

    // In UCI. A draw by repetition, move count or material leaves them legal. Throws Error past 200,000.
    std::vector<std::string> legal_moves() const;
    // The steps that may follow `begun`, which is such steps joined by commas; none once they make a whole turn.
    std::vector<std::string> legal_steps(std::string_view begun = {}) const;
    std::string san(std::string_view move) const;
    Outcome outcome() const;
    std::string pgn() const;
    const std::string& start_fen() const;
    // Those played since the start, in UCI.
    std::vector<std::string> moves() const;
    // Empty at the start.
    std::string last_move() const;
    // Equal for positions that count as a repetition of each other. It may differ between releases.
    std::uint64_t key() const;
    // The number of move paths of that length; none if it was stopped. Progress is in first moves.
    std::optional<std::uint64_t> perft(int depth, const Watch& watch = {}) const;
    // The board in letters, as the show command prints it.
    std::string text() const;
    // A picture. The settings are flip, coordinates, size, title, marks, arrows, animate and delay_ms.
    std::string svg(std::string_view settings = "{}") const;

    Side turn() const override;
    std::optional<Piece> piece_at(Square square) const override;
    int in_hand(Piece piece) const override;
    bool in_check() const override;
    bool is_attacked(Square square, Side by) const override;
    bool is_wall(Square square) const override;
    std::string fen() const override;
    std::string name_of(Square square) const override;
    Square square_named(std::string_view name) const override;
    std::vector<float> planes() const override;
    std::vector<std::string> plane_names() const override;

private:
    friend class Library;
    friend class Player;
    struct State;

    explicit Game(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

// A search ends at the first limit that it meets, and after a second if there is none. As in a tournament, a player
// with a depth or node limit of its own keeps that.
struct Limits {
    std::optional<int> depth = std::nullopt;
    std::optional<std::uint64_t> nodes = std::nullopt;
    std::optional<std::chrono::milliseconds> time = std::nullopt;
};

struct Analysis {
    // The best move and those expected after it, in UCI. There is at least one.
    std::vector<std::string> line;
    // For White; none from a player that gives no score.
    std::optional<double> pawns;
    // The length of a forced win, negative if Black's.
    std::optional<int> win_in_plies;
    int depth = 0;
    std::uint64_t nodes = 0;
    // Otherwise `win_in_plies` is only a bound: a quicker win may have been missed.
    bool win_is_shortest = false;
};

// Chooses moves in one variant, for one thread at a time.
class Player {
public:
    Player(Player&& other) noexcept;
    Player& operator=(Player&& other) noexcept;
    ~Player();

    // Forgets earlier games. `seed` decides the lots that it draws.
    void new_game(std::uint64_t seed);
    // Throws Error if the game has other rules, or no legal move.
    Analysis think(const Game& game, const Limits& limits = {});
    // The analyse command. The settings depth, nodes and movetime_ms take the place of the player's own. Progress is in
    // depths.
    std::string analyse(const Game& game, std::string_view settings = "{}", const Watch& watch = {});
    // The eval command, with this player's evaluator.
    std::string evaluate(const Game& game);

private:
    friend class Library;
    struct State;

    explicit Player(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

// Extending. Rules and evaluators run inside searches, so they should be quick, and they must not throw.

struct Move {
    // As UCI spells them: a drop has only `to`, and a pass neither.
    std::optional<Square> from;
    std::optional<Square> to;
    // The kind that moves, and the kind that arrives.
    int kind = 0;
    int becomes = 0;
    bool captures = false;
};

// Its answers must depend on its arguments alone. All threads share one.
class Rule {
public:
    virtual ~Rule() = default;

    // May forbid a move that is otherwise legal. That does not change what gives check. In a turn of several steps, it
    // is asked about the first step of each move.
    virtual bool allows(const Position& /*position*/, const Move& /*move*/) const { return true; }
    // May end the game.
    virtual Outcome outcome(const Position& /*position*/) const { return {}; }
};

// A rule's options in a variant file. Only the library derives from this. A wrong value reads as the fallback and is
// reported with its line, as is a key that is never asked for.
class RuleOptions {
public:
    virtual int integer(std::string_view key, int fallback, int least, int most) = 0;
    virtual bool flag(std::string_view key, bool fallback) = 0;
    virtual std::string text(std::string_view key, std::string_view fallback) = 0;
    // Reports that the rule cannot work as it is set.
    virtual void refuse(std::string_view reason) = 0;

protected:
    ~RuleOptions() = default;
};

// Each thread of a search has its own.
class Evaluator {
public:
    virtual ~Evaluator() = default;

    // For White, in hundredths of a pawn.
    virtual int score(const Position& position) = 0;
};

// Loading.

struct Standing {
    std::string player;
    std::int64_t wins = 0;
    std::int64_t draws = 0;
    std::int64_t losses = 0;
};

// What configs may name: all that is built in, and what has been added. Its const functions are safe on any thread,
// and what they give may outlive it.
class Library {
public:
    using MakeRule = std::function<std::unique_ptr<Rule>(const Variant&, RuleOptions&)>;
    // It may be called on several threads at once.
    using MakeEvaluator = std::function<std::unique_ptr<Evaluator>(const Variant&)>;

    Library();

    // A name has lower-case letters, digits and underscores. It hides a built-in one, so that those of later releases
    // cannot break a program.
    void add_rule(std::string name, MakeRule make);
    void add_evaluator(std::string name, MakeEvaluator make);
    // Lets a tournament name the game's variant.
    void add_variant(const Game& game);

    // The built-in names of a kind: "variant", "player", "evaluator" or "tournament".
    static std::vector<std::string> built_in(std::string_view kind);
    static std::string version();

    // These take a built-in name or the path of a JSON file, as the command line does, or the text of a JSON object.

    Game game(std::string_view variant) const;
    // Also "NAME:key=value,key=value". An external engine is started.
    Player player(std::string_view player, const Game& game) const;
    // What results call a player. It is checked, but not started.
    std::string player_name(std::string_view player) const;
    // Plays as the tournament command does, and leaves the same files in `folder`; a run that was stopped there
    // carries on. The best player comes first.
    std::vector<Standing> play_tournament(std::string_view tournament, const std::filesystem::path& folder) const;

    // The commands of these names. No file is written unless a setting names it.

    // The settings are out, and keys that are laid over the tournament's own. Progress is in games.
    std::string tournament(std::string_view tournament, std::string_view settings = "{}",
                           const Watch& watch = {}) const;
    // The settings are player, games, setup, depth, nodes, movetime_ms, clock, max_moves, random_plies, win_nodes,
    // seed, concurrency and out. Progress is in games.
    std::string balance(const std::vector<Game>& variants, std::string_view settings = "{}",
                        const Watch& watch = {}) const;
    // The settings are out, which is required, minutes, from, anew, seed and concurrency. Progress is in seconds. After
    // a stop it gives only {"complete": false}.
    std::string train(const Game& variant, std::string_view settings, const Watch& watch = {}) const;
    // The settings are shortest, mate, helpmate, selfmate, seconds, nodes, tables, checkpoint, concurrency and
    // memory_mb. Progress is in nodes.
    std::string solve(const Game& game, std::string_view settings = "{}", const Watch& watch = {}) const;

private:
    struct State;

    std::shared_ptr<const State> state_;
};

}  // namespace boardwright::v1

#pragma GCC visibility pop
