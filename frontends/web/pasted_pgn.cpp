#include "frontends/web/pasted_pgn.hpp"

namespace boardwright::web {

PastedPgn read_pasted_pgn(std::string_view text) {
    PgnReader reader(LineReader::of_text("PGN", text));
    PastedPgn pasted;
    if (!reader.next(pasted.first)) throw InputError("there is no game in this text");
    PgnGame second;
    pasted.has_more = reader.next(second);
    return pasted;
}

}  // namespace boardwright::web
