#include "frontends/console/language.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/support/strings.hpp"
#include "core/support/unicode.hpp"
#include "frontends/console/phrase_book.hpp"
#include "lab/system/this_process.hpp"

namespace boardwright::console {

std::optional<Language> Language::named(std::string_view name) {
    const std::string code = to_lower(trim(name.substr(0, name.find_first_of("_-.@"))));
    if (code == "da" || code == "dansk" || code == "danish") return Language{.danish = true};
    if (code == "en" || code == "engelsk" || code == "english") return Language{};
    return std::nullopt;
}

Language Language::of_locale() {
    return named(user_locale()).value_or(Language{});
}

std::string Language::side(Side side) const {
    return side == Side::White ? say("White", "Hvid") : say("Black", "Sort");
}

std::string Language::piece(const Piece& piece) const {
    return printable(danish ? danish_piece_name(piece.name) : piece.name);
}

std::string Language::either(std::vector<std::string> choices) const {
    constexpr std::size_t most_listed = 16;
    if (choices.size() > most_listed) {
        const std::size_t others = choices.size() - (most_listed - 1);
        choices.resize(most_listed);
        choices.back() = say("{} others", "{} andre", others);
    }
    return join_prose(choices, say("or", "eller"));
}

std::string Language::translate(std::string_view sentence, const Variant& variant) const {
    return printable(danish ? to_danish(sentence, variant).value_or(std::string(sentence)) : sentence);
}

std::string Language::outcome(const Outcome& outcome, const Variant& variant) const {
    const Side winner = outcome.result == Result::WhiteWins ? Side::White : Side::Black;
    return fmt::format(
        "{}: {} ({}).",
        outcome.result == Result::Draw ? say("Draw", "Remis") : say("{} wins", "{} vinder", side(winner)),
        translate(outcome.reason, variant), result_text(outcome.result));
}

std::string fold(std::string_view word) {
    constexpr std::string_view ligature = "æ";
    std::string folded = fold_case(word);
    for (std::size_t at = 0; (at = folded.find(ligature, at)) != std::string::npos;)
        folded.replace(at, ligature.size(), "ae");
    return folded;
}

bool abbreviates(std::string_view typed, std::string_view word) {
    const std::string start = fold(typed);
    return start.size() >= 2 && fold(word).starts_with(start);
}

std::string_view take_word(std::string_view& text) {
    text = trim(text);
    const std::string_view word = text.substr(0, std::ranges::find_if(text, is_space) - text.begin());
    text = trim(text.substr(word.size()));
    return word;
}

}  // namespace boardwright::console
