#include "frontends/cli/game_files.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "lab/system/file.hpp"
#include "lab/system/unused_path.hpp"
#include "variants/loader.hpp"

namespace boardwright::cli {

Option given_variants_option() {
    return {"variant,v", "NAME", "the rules for games that name it, or no known variant; may be repeated", true};
}

std::vector<Game> read_given_variants(const Arguments& arguments) {
    std::vector<Game> given;
    for (const std::string& reference : arguments.all("variant")) given.push_back(load_variant(reference));
    return given;
}

OutputFile check_output(const std::string& name, const std::vector<std::string>& endings, const Arguments& arguments,
                        const GameSource& source) {
    namespace fs = std::filesystem;
    const auto refuse = [&](const std::string& cause) {
        throw InputError(fmt::format("--out cannot be {}: {}", quote(name), cause));
    };
    std::error_code error;
    OutputFile file{fs::weakly_canonical(fs::current_path() / name, error),
                    to_lower(fs::path(name).extension().string())};
    if (error) refuse(error.message());

    bool is_input = source.holds(file.path);
    for (const char* option : {"variant", "player", "evaluator"}) {
        for (const std::string& value : arguments.all(option))
            is_input = is_input || fs::equivalent(value, name, error);
    }
    if (is_input) refuse("that is part of the input, and would be overwritten");
    if (std::ranges::count(endings, file.ending) == 0) refuse("its name must end in " + join_prose(endings, "or"));
    const bool exists = fs::exists(file.path);
    if (exists && !fs::is_regular_file(file.path)) refuse("that is not a file");
    if (!fs::is_directory(file.path.parent_path())) refuse("there is no such folder");
    error = check_writable(file.path.parent_path());
    if (!error && exists) error = check_writable(file.path);
    if (error) refuse(error.message());
    return file;
}

bool bears_mark(const std::filesystem::path& path, std::string_view telltale) {
    std::string start(std::size_t{1} << 20, '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start.find(telltale) != std::string::npos;
}

void put_aside(const std::filesystem::path& path) {
    if (!std::filesystem::exists(path) || std::filesystem::is_empty(path)) return;
    const std::filesystem::path kept = unused_path(path, "earlier");
    std::filesystem::rename(path, kept);
    fmt::print(stderr, "The earlier {} is kept as {}.\n", printable(path.filename().string()),
               printable(kept.filename().string()));
}

}  // namespace boardwright::cli
