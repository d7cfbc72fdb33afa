#include "frontends/console/game_file.hpp"

#include <filesystem>
#include <fstream>
#include <system_error>

#include "core/support/files.hpp"
#include "lab/play/records/pgn_replayer.hpp"
#include "lab/system/atomic_file.hpp"
#include "lab/system/file.hpp"
#include "variants/variant_tag.hpp"

namespace boardwright::console {
namespace {

namespace fs = std::filesystem;

// Reading a pipe could hang, and saving would put a file in the place of a device.
void refuse_special_file(const std::string& path, Language language) {
    std::error_code ignored;
    if (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored)) {
        throw InputError(language.say("{} is not an ordinary file.", "{} er ikke en almindelig fil.", quote(path)));
    }
}

// Where a line starts, counting from 1 as LineReader does.
std::size_t start_of_line(std::string_view bytes, int line) {
    std::size_t at = 0;
    for (; line > 1 && (at = bytes.find_first_of("\r\n", at)) != std::string_view::npos; --line)
        at += bytes.substr(at).starts_with("\r\n") ? 2 : 1;
    return std::min(at, bytes.size());
}

}  // namespace

LoadedGame load_game(const std::string& path, int number, const std::vector<Game>& known, Language language) {
    refuse_special_file(path, language);
    PgnReader reader(path);
    reader.keep_annotations();
    PgnGame record;
    for (int count = 0; count < number; ++count) {
        if (reader.next(record)) continue;
        throw InputError(
            count == 0 ? language.say("{} holds no game.", "{} indeholder intet parti.", quote(path))
                       : language.say("{} ends after game {}.", "{} slutter efter parti {}.", quote(path), count));
    }
    PgnReplayer replayer(known);
    const std::string tag = variant_tag(record.tags);
    Game* rules = tag.empty() && record.is_pdn ? &replayer.likeliest_draughts(record) : replayer.rules_named(tag);
    if (rules == nullptr) {
        throw InputError(Problem{
            .file = record.file,
            .line = record.line,
            .message = language.say("the variant {} is not built in; choose its file with VARIANT first",
                                    "varianten {} er ikke indbygget; vælg først dens fil med VARIANT", quote(tag))});
    }
    const Game& game = replayer.replay(record, *rules);
    LoadedGame loaded{game, notes_of(record, game), {path, number, record}};
    loaded.more_follow = reader.next(record);
    return loaded;
}

GameFile::GameFile(std::string path, Language language) : path_(std::move(path)), language_(language) {
    refuse_special_file(path_, language_);
    if (std::error_code ignored; !fs::exists(path_, ignored)) return;
    // This tells why a file cannot be read.
    const LineReader opened(path_);
    std::ifstream file(path_, std::ios::binary);
    bytes_.assign(std::istreambuf_iterator<char>(file), {});
    try {
        if (bytes_.find('\0') != std::string::npos) bytes_ = read_text_file(path_, SIZE_MAX);
        PgnReader reader(LineReader::of_text(path_, bytes_));
        bool has_pgn = false;
        for (PgnGame record; reader.next(record); ++games_)
            has_pgn = has_pgn || (!record.problem && (!record.tags.empty() || record.result != Result::Ongoing));
        is_foreign_ = games_ > 0 && !has_pgn && !trim(bytes_).starts_with("1.");
    } catch (const InputError&) {
        is_foreign_ = true;
    }
}

void GameFile::clear() {
    bytes_.clear();
    games_ = 0;
    is_foreign_ = false;
}

std::optional<PgnGame> GameFile::game_numbered(int number) const {
    if (number < 1 || number > games_) return std::nullopt;
    PgnReader reader(LineReader::of_text(path_, bytes_));
    reader.keep_annotations();
    PgnGame record;
    while (number-- > 0) reader.next(record);
    return record;
}

bool GameFile::still_holds(const StoredGame& game) const {
    const std::optional<PgnGame> now = game_numbered(game.number);
    return now && now->tags == game.record.tags && now->result == game.record.result &&
           std::ranges::equal(now->movetext, game.record.movetext, {}, &PgnGame::Token::text, &PgnGame::Token::text);
}

bool GameFile::has_own_lines(const StoredGame& game) const {
    const PgnGame now = game_numbered(game.number).value();
    const std::optional<PgnGame> before = game_numbered(game.number - 1);
    const std::optional<PgnGame> after = game_numbered(game.number + 1);
    return (!before || before->last_line < now.first_line) && (!after || after->first_line > now.last_line);
}

StoredGame GameFile::save(std::string_view pgn, const StoredGame* replaced, const Variant& variant) {
    int number = 0;
    if (replaced != nullptr && still_holds(*replaced) && has_own_lines(*replaced)) {
        number = replaced->number;
        const PgnGame old = game_numbered(number).value();
        const std::size_t start = start_of_line(bytes_, old.first_line);
        // The blank line after the game is there already.
        bytes_.replace(start, start_of_line(bytes_, old.last_line + 1) - start, pgn.substr(0, pgn.size() - 1));
    } else {
        number = ++games_;
        if (!bytes_.empty() && !bytes_.ends_with("\n\n")) bytes_ += bytes_.ends_with('\n') ? "\n" : "\n\n";
        bytes_ += pgn;
    }
    try {
        // A link stays a link, and a write-protected file stays protected, though renaming would get past both.
        const fs::path target = fs::weakly_canonical(path_);
        if (const std::error_code error = check_writable(target); error && fs::exists(target))
            throw std::system_error(error);
        write_file_atomically(target, bytes_);
    } catch (const std::system_error& error) {
        throw InputError(language_.say("Cannot save {}: {}.", "Kan ikke gemme {}: {}.", quote(path_),
                                       language_.translate(error.code().message(), variant)));
    }
    return {path_, number, game_numbered(number).value()};
}

}  // namespace boardwright::console
