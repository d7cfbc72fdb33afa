#include "lab/training/packed_games.hpp"

#include "core/notation/moves.hpp"
#include "core/support/error.hpp"

namespace boardwright::training {
namespace {

// The first three are the results, as Verdict numbers them.
enum PackedMark : char { NoisyMove = 3, QuietMove = 4 };

void put_move(PackedMark mark, int score, PackedGames& games) {
    const auto word = static_cast<std::uint16_t>(std::clamp(score, -30'000, 30'000));
    games.bytes += {mark, static_cast<char>(word), static_cast<char>(word >> 8)};
    games.positions += mark == QuietMove ? 1 : 0;
}

}  // namespace

GamePacker::GamePacker(const Variant& variant) : positions_(variant), has_quiet_moves_(has_quiet_moves(variant)) {}

void GamePacker::add_move(const Game& game, const Move& move, int score, PackedGames& games) const {
    // The search trusts a value only where no exchange is under way.
    const bool is_quiet =
        !(move.captures_any() && has_quiet_moves_) && move.type != MoveType::Promotion && !game.in_check();
    put_move(is_quiet ? QuietMove : NoisyMove, score, games);
    if (is_quiet) positions_.pack(game, games.bytes);
}

void GamePacker::add_lone_position(std::string_view position, int score, PackedGames& games) {
    put_move(QuietMove, score, games);
    games.bytes += position;
    end_game(Verdict::Draw, games);
}

void GamePacker::end_game(Verdict for_white, PackedGames& games) {
    games.bytes += static_cast<char>(for_white);
}

void GamePacker::add_record(const GameRecord& record, Game& board, PackedGames& games) const {
    board.reset(record.start_fen);
    for (const auto& [uci, score] : record.moves) {
        const Move move = parse_move(board, uci);
        if (score) add_move(board, move, score->centipawns, games);
        board.play(move);
    }
    end_game(record.verdict_for(Side::White), games);
}

void GamePacker::unpack(std::string_view bytes, std::span<Zone> visited,
                        const std::function<void(const UnpackedGame&)>& visit) const {
    const auto require = [](bool is_sound) {
        if (!is_sound) throw InputError("holds something other than games of this variant");
    };
    UnpackedGame game;
    while (!bytes.empty()) {
        const auto byte = [&](int place) { return static_cast<std::uint8_t>(bytes[place]); };
        const int mark = byte(0);
        if (mark < NoisyMove) {
            game.result = static_cast<Verdict>(mark);
            visit(game);
            game.scores.clear();
            game.positions.clear();
            bytes.remove_prefix(1);
            continue;
        }
        require(mark <= QuietMove && bytes.size() >= 3);
        game.scores.emplace_back(static_cast<std::int16_t>(byte(1) | byte(2) << 8));
        bytes.remove_prefix(3);
        game.positions.push_back(mark == QuietMove ? bytes.data() : nullptr);
        const std::optional<std::size_t> length = mark == QuietMove ? positions_.check(bytes, visited) : 0;
        require(length.has_value());
        bytes.remove_prefix(length.value_or(0));
    }
    require(game.scores.empty());
}

}  // namespace boardwright::training
