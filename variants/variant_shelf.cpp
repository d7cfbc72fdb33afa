#include "variants/variant_shelf.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/support/strings.hpp"
#include "variants/loader.hpp"
#include "variants/variant_tag.hpp"

namespace boardwright {
namespace {

std::vector<std::filesystem::path> variant_files_at(const std::filesystem::path& place) {
    std::error_code error;
    if (!std::filesystem::exists(place, error)) {
        throw InputError(Problem{.file = place.string(), .message = "there is no such file or folder"});
    }
    if (!std::filesystem::is_directory(place, error)) return {std::filesystem::path(".") / place};
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(place, error)) {
        if (equal_ignoring_case(entry.path().extension().string(), ".json")) files.push_back(entry.path());
    }
    if (error) throw InputError(Problem{.file = place.string(), .message = error.message()});
    std::ranges::sort(files);
    return files;
}

Summary summary_of(const VariantShelf::Entry& entry) {
    const Variant& variant = entry.game.variant();
    return {
        .name = entry.name, .description = variant.description, .family = variant.family, .aliases = variant.aliases};
}

bool is_called(std::string_view name, std::string_view wanted) {
    return equal_ignoring_case(listed_name(name), listed_name(wanted));
}

}  // namespace

std::string listed_name(std::string_view name) {
    std::string word = printable(trim(name));
    std::ranges::replace_if(word, [](char c) { return is_space(c) || c == ',' || c == '"'; }, '-');
    return word;
}

VariantShelf::Entry VariantShelf::read(const std::string& reference) {
    const Game game = load_variant(reference);
    return {game.variant().name, reference, game};
}

void VariantShelf::set_path(const std::string& path) {
    path_ = path;
    on_path_.clear();
    std::vector<Problem> problems;
    const auto noting_problems = [&](const auto& action) {
        try {
            action();
        } catch (const InputError& error) {
            problems.insert(problems.end(), error.problems().begin(), error.problems().end());
        }
    };
    const auto add = [&](const std::string& file) {
        Entry entry = read(file);
        for (const Entry& earlier : on_path_) {
            if (!is_called(earlier.name, entry.name)) continue;
            if (earlier.game.variant().fingerprint == entry.game.variant().fingerprint) return;
            const std::string cause = fmt::format("{} has the same name, {}", earlier.reference, entry.name);
            throw InputError(Problem{.file = file, .message = cause});
        }
        on_path_.push_back(std::move(entry));
    };
    // As in PATH. On Windows a colon follows the drive's letter.
    constexpr char joint = std::filesystem::path::preferred_separator == '/' ? ':' : ';';
    for (const std::string_view place : split(path_, joint)) {
        if (trim(place).empty()) continue;
        noting_problems([&] {
            for (const auto& file : variant_files_at(trim(place))) noting_problems([&] { add(file.string()); });
        });
    }
    if (!problems.empty()) throw InputError(std::move(problems));
}

std::vector<Summary> VariantShelf::summaries() const {
    const std::vector<Summary> built_in = built_in_summaries(ConfigKind::Variant);
    std::vector<Summary> summaries;
    const auto add = [&](const Summary& summary) {
        if (std::ranges::count(summaries, summary.name, &Summary::name) == 0) summaries.push_back(summary);
    };
    if (std::ranges::count(built_in, first_.name, &Summary::name) == 0) add(summary_of(first_));
    for (const Entry& entry : on_path_) add(summary_of(entry));
    std::ranges::for_each(built_in, add);
    return summaries;
}

const VariantShelf::Entry* VariantShelf::find_own(std::string_view name) const {
    for (const Entry& entry : on_path_) {
        if (is_called(entry.name, name)) return &entry;
    }
    return is_called(first_.name, name) ? &first_ : nullptr;
}

const VariantShelf::Entry& VariantShelf::find(std::string_view name) const {
    if (const Entry* own = find_own(name)) return *own;
    const bool is_name = name.find_first_of("./") == std::string_view::npos &&
                         std::ranges::any_of(name, [](char c) { return is_letter(c) || is_digit(c); });
    const std::optional<std::string> known = is_name ? variant_of_tag(name) : std::nullopt;
    if (!known) {
        std::vector<std::string> names;
        for (const Summary& summary : summaries()) names.push_back(summary.name);
        throw InputError(fmt::format("the variant {} is neither built in nor given on the command line{}", quote(name),
                                     suggestion(name, names)));
    }
    const std::scoped_lock lock(built_in_mutex_);
    if (!built_in_.contains(*known)) built_in_.emplace(*known, read(*known));
    return built_in_.at(*known);
}

}  // namespace boardwright
