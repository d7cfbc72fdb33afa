#include <algorithm>

#include "core/support/json/config_loader.hpp"
#include "core/support/strings.hpp"
#include "core/support/unicode.hpp"
#include "evaluators/evaluation.hpp"
#include "frontends/cli/command.hpp"
#include "frontends/cli/json_output.hpp"
#include "lab/system/streams.hpp"
#include "variants/registry.hpp"

namespace boardwright::cli {
namespace {

struct Listing {
    std::string name;
    std::vector<Summary> summaries;
};

std::vector<Summary> rule_summaries() {
    std::vector<Summary> summaries;
    for (const NamedRule& rule : built_in_rules())
        summaries.push_back({rule.name, std::string(rule.entry.description)});
    return summaries;
}

std::vector<Summary> summaries_in(std::string_view list) {
    if (list == "variants" || list == "players")
        return built_in_summaries(list == "variants" ? ConfigKind::Variant : ConfigKind::Player);
    return list == "evaluators" ? evaluator_summaries() : rule_summaries();
}

// Such as "10x8". It reads the variant's files, and compiles no rules.
std::string board_size_of(const Summary& variant) {
    Problems problems;
    const Node config = load_config(ConfigKind::Variant, variant.name, {}, problems);
    const auto length = [&](std::string_view key, int usual) {
        const Node* board = config.find("board");
        const Node* written = board != nullptr ? board->find(key) : nullptr;
        return written != nullptr ? written->text : std::to_string(usual);
    };
    return length("width", Shape().width) + 'x' + length("height", Shape().height);
}

bool fits_word(const Summary& summary, bool is_variant, std::string_view word) {
    const std::string text =
        fmt::format("{} {} {} {}", summary.name, summary.family, join(summary.aliases, " "), summary.description);
    return fold_case(text).find(fold_case(word)) != std::string::npos ||
           (is_variant && is_digit(word.front()) && equal_ignoring_case(word, board_size_of(summary)));
}

void keep_family(std::vector<Summary>& variants, const std::string& family) {
    std::vector<std::string> families;
    for (const Summary& variant : variants) {
        if (std::ranges::count(families, variant.family) == 0) families.push_back(variant.family);
    }
    std::erase_if(variants, [&](const Summary& variant) { return !equal_ignoring_case(variant.family, family); });
    if (variants.empty())
        throw InputError(fmt::format("there is no family {}{}", quote(family), suggestion(family, families)));
}

// A first word that names a list chooses it. All the others must be found in an entry.
std::vector<Listing> chosen_listings(const Arguments& arguments) {
    std::vector<std::string> lists{"variants", "evaluators", "players", "rules"};
    const std::string asked = to_lower(join(arguments.operands(), " "));
    std::vector<std::string_view> words = split_words(asked);
    const bool names_a_list = !words.empty() && std::ranges::count(lists, words.front()) > 0;
    if (names_a_list) {
        lists = {std::string(words.front())};
        words.erase(words.begin());
    }
    const std::optional<std::string> family = arguments.text("family");
    if (family && lists.front() != "variants") throw InputError("only variants have a --family");
    if (family) lists.resize(1);

    std::vector<Listing> listings;
    for (const std::string& list : lists) {
        std::vector<Summary> summaries = summaries_in(list);
        if (family) keep_family(summaries, *family);
        for (const std::string_view word : words)
            std::erase_if(summaries, [&](const Summary& one) { return !fits_word(one, list == "variants", word); });
        if (!summaries.empty()) listings.push_back({list, std::move(summaries)});
    }
    if (listings.empty() && !names_a_list && !family)
        throw InputError(
            fmt::format("there is no list of {}, nor an entry that fits it{}", quote(asked), suggestion(asked, lists)));
    return listings;
}

Json listings_json(const std::vector<Listing>& listings) {
    Json document = Json::array();
    for (const auto& [list, summaries] : listings) {
        for (const Summary& summary : summaries) {
            document.push_back({{"name", summary.name}, {"description", summary.description}, {"list", list}});
            if (list != "variants") continue;
            document.back().update(
                {{"family", summary.family}, {"board", board_size_of(summary)}, {"aliases", summary.aliases}});
        }
    }
    return document;
}

// Without headings each line starts with a name, for scripts, and the family is a column.
void print_listing(Listing listing, bool has_headings) {
    std::ranges::stable_sort(listing.summaries, {}, &Summary::family);
    const Summary* before = nullptr;
    for (const Summary& summary : listing.summaries) {
        if (has_headings && (before == nullptr || before->family != summary.family)) {
            fmt::print("{}{}{}:\n", before == nullptr ? "" : "\n", listing.name,
                       summary.family.empty() ? "" : ", " + summary.family);
        }
        const std::string family = has_headings || summary.family.empty() ? "" : fmt::format("{:<20} ", summary.family);
        fmt::print("{}{:<19} {}{}\n", has_headings ? "  " : "", summary.name, family, summary.description);
        before = &summary;
    }
}

ExitStatus run_list(const Arguments& arguments) {
    const std::vector<Listing> listings = chosen_listings(arguments);
    if (arguments.json()) {
        print_json(listings_json(listings));
        return Done;
    }
    if (listings.empty()) fmt::print(stderr, "No entry has all those words.\n");
    for (const Listing& listing : listings) {
        if (&listing != listings.data()) fmt::print("\n");
        print_listing(listing, listings.size() > 1 || (listing.name == "variants" && is_terminal(Stream::Output)));
    }
    return Done;
}

}  // namespace

Command list_command() {
    return {.name = "list",
            .summary = "Lists what is built in, or the entries that have all the given words.",
            .example = "list variants drops 8x8",
            .operands = {"[variants|evaluators|players|rules] [WORD...]", 0, SIZE_MAX},
            .options = {{"family", "NAME", "only the variants of this family, such as shogi"}},
            .run = run_list};
}

}  // namespace boardwright::cli
