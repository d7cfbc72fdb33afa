#include "frontends/web/pasted_pgn.hpp"

#include <algorithm>

#include "core/notation/pgn_writer.hpp"

namespace boardwright::web {

PastedPgn read_pasted_pgn(std::string_view text) {
    PgnReader reader(LineReader::of_text("PGN", text));
    reader.keep_annotations();
    PastedPgn pasted;
    if (!reader.next(pasted.first)) throw InputError("there is no game in this text");
    PgnGame second;
    pasted.has_more = reader.next(second);
    return pasted;
}

std::string source_text(const PgnGame& record, const Game& game) {
    PgnNotes notes = notes_of(record, game);
    if (notes.result == Result::Ongoing) notes.result = game.outcome().result;
    return to_pgn(game, notes);
}

Json score_sheet_view(const Game& game, const std::string& source, const std::string& white, const std::string& black,
                      const GameClock& clock) {
    const Outcome outcome = clock.outcome(game);
    PgnNotes notes{
        .tags = {{"White", white}, {"Black", black}}, .result = outcome.result, .closing_comment = outcome.reason};
    clock.add_notes(game, notes);
    bool as_loaded = false;
    if (!source.empty()) {
        const PgnGame record = read_pasted_pgn(source).first;
        Game loaded = game;
        replay_pgn(record, loaded);
        const std::vector<std::string> recorded = moves_in_uci(loaded);
        const std::vector<std::string> played = moves_in_uci(game);
        const bool goes_on = std::ranges::mismatch(recorded, played).in1 == recorded.end();
        as_loaded = recorded == played;
        if (as_loaded) notes.result = record.result;
        if (goes_on) notes.annotations = notes_of(record, loaded).annotations;
        if (as_loaded || (goes_on && record.result == Result::Ongoing && !record.tags.empty()))
            notes.tags = tags_by_turn(record, game.variant());
    }
    return {{"pgn", as_loaded ? source : to_pgn(game, notes)},
            {"white", find_tag(notes.tags, "White").value_or("?")},
            {"black", find_tag(notes.tags, "Black").value_or("?")},
            {"result", result_text(notes.result)},
            {"asLoaded", as_loaded}};
}

}  // namespace boardwright::web
