#pragma once

#include <cstdint>
#include <string_view>

#include "core/board/types.hpp"

namespace boardwright {

enum class Result : std::uint8_t { Ongoing, WhiteWins, BlackWins, Draw };

// A result as one side sees it.
enum class Verdict : std::uint8_t { Loss, Draw, Win };

// As the other side sees it.
constexpr Verdict reversed(Verdict verdict) {
    return static_cast<Verdict>(2 - static_cast<int>(verdict));
}

constexpr Result win_for(Side side) {
    return side == Side::White ? Result::WhiteWins : Result::BlackWins;
}

constexpr std::string_view result_text(Result result) {
    return result == Result::WhiteWins   ? "1-0"
           : result == Result::BlackWins ? "0-1"
           : result == Result::Draw      ? "1/2-1/2"
                                         : "*";
}

// How a game stands. It is true once the game is over.
struct Outcome {
    Result result = Result::Ongoing;
    // A literal of a few words, such as "checkmate".
    const char* reason = "";

    static constexpr Outcome of(Side side, Verdict verdict, const char* reason) {
        return {verdict == Verdict::Draw ? Result::Draw : win_for(verdict == Verdict::Win ? side : ~side), reason};
    }
    static constexpr Outcome win(Side winner, const char* reason) { return {win_for(winner), reason}; }
    static constexpr Outcome draw(const char* reason) { return {Result::Draw, reason}; }

    constexpr explicit operator bool() const { return result != Result::Ongoing; }
};

}  // namespace boardwright
