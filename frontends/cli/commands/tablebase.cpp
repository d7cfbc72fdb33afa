#include "core/support/strings.hpp"
#include "frontends/cli/json_output.hpp"
#include "frontends/cli/proof_options.hpp"
#include "frontends/cli/table.hpp"
#include "frontends/cli/tournament_summary.hpp"
#include "lab/play/tournament/shard.hpp"
#include "lab/questions/proofs/table_report.hpp"
#include "lab/system/atomic_file.hpp"
#include "lab/system/file.hpp"
#include "variants/loader.hpp"

namespace boardwright::cli {
namespace {

struct Request {
    proof::Material material;
    // As the user spelt it, if he did.
    std::string name;
};

std::vector<Request> read_requests(const Arguments& arguments, const Variant& variant) {
    constexpr std::size_t most_sets = 5000;
    std::vector<Request> requests;
    for (const std::string& text : arguments.operands()) {
        const proof::Material material = proof::Material::parse(variant, text);
        const std::string name = material.name(variant);
        if (std::ranges::count(requests, material, &Request::material) == 0)
            requests.push_back({material, std::ranges::is_permutation(text, name) ? text : name});
    }
    const auto men = arguments.integer("men", 2, proof::max_table_men);
    for (int count = 2; count <= men.value_or(0); ++count) {
        for (const proof::Material& material : proof::all_materials(variant, count, most_sets))
            requests.push_back({material});
    }
    if (requests.empty())
        throw InputError("name the men, as in KQvKR, or give --men N for all endings up to that size");
    return requests;
}

std::filesystem::path make_table_folder(const std::string& name) {
    std::error_code error;
    std::filesystem::create_directories(name, error);
    if (!error) error = check_writable(name);
    if (error) throw InputError(fmt::format("--out cannot be {}: {}", quote(name), error.message()));
    return name;
}

// Those that were asked for by name come first. After an interruption some are missing.
std::vector<TableSummary> summarise_all(const Game& game, TableFiles& files, proof::TableBuilder& builder,
                                        const std::vector<Request>& requests, proof::Effort& effort) {
    std::vector<TableSummary> summaries;
    std::set<std::uint64_t> seen;
    const auto add = [&](const proof::Ending& ending, const proof::Material& material) {
        seen.insert(ending.material.code());
        effort.describe("counting " + material.name(game.variant()));
        if (effort.spend(0, 0)) summaries.push_back(summarise_table(game, files, ending, material));
    };
    for (const Request& request : requests) {
        const proof::Ending& ending = builder.ending_for(request.material);
        if (request.name.empty() || !files.has(ending.material)) continue;
        add(ending, request.material);
        if (!effort.is_spent()) summaries.back().men = request.name;
    }
    for (const Request& request : requests) {
        for (const proof::Ending& ending : builder.endings_after(request.material)) {
            if (!seen.contains(ending.material.code()) && files.has(ending.material)) add(ending, ending.material);
        }
    }
    return summaries;
}

void print_summaries(const std::vector<TableSummary>& summaries) {
    TableRows rows{{"Men", "To move", "Longest win from", "Plies", "Won", "Drawn", "Lost"}};
    for (const TableSummary& summary : summaries) {
        for (const Side side : both_sides) {
            const TableSummary::Tally& tally = summary.tallies[side];
            const std::string_view board = std::string_view(tally.longest_fen).substr(0, tally.longest_fen.find(' '));
            rows.push_back({summary.men, std::string(side_name(side)), tally.won > 0 ? std::string(board) : "-",
                            tally.won > 0 ? std::to_string(tally.longest_plies) : "-", std::to_string(tally.won),
                            std::to_string(tally.drawn), std::to_string(tally.lost)});
        }
    }
    print_table(std::move(rows), 3);
}

ExitStatus run_tablebase(const Arguments& arguments) {
    const Game game = load_variant(arguments.text("variant").value_or("chess"));
    const Variant& variant = game.variant();
    const std::string out = arguments.required("out");
    const Shard shard = arguments.has("shard") ? Shard::parse(*arguments.text("shard")) : Shard();
    ProgressBar status;
    proof::Effort effort(read_resources(arguments, status));
    TableFiles files(game, out);
    proof::TableBuilder builder(game, files, effort);

    // Every shard deals the same list, in which a table that serves both colours stands once.
    std::vector<Request> requests;
    std::map<std::uint64_t, int> dealt;
    for (const Request& request : read_requests(arguments, variant)) {
        const proof::Ending& ending = builder.ending_for(request.material);
        const std::uint64_t code = ending.material.code();
        const std::uint64_t key =
            ending.colour_swap ? std::min(code, ending.material.with_sides_swapped().code()) : code;
        if (dealt.try_emplace(key, dealt.size() % shard.count).first->second != shard.index) continue;
        builder.require_room(request.material);
        requests.push_back(request);
    }
    const std::filesystem::path folder = make_table_folder(out);
    const bool is_built =
        std::ranges::all_of(requests, [&](const Request& request) { return builder.build(request.material); });
    const auto summaries =
        is_built ? summarise_all(game, files, builder, requests, effort) : std::vector<TableSummary>();
    if (!is_built || effort.is_spent()) {
        status.wipe();
        print_notes({"Interrupted. Finished tables are kept, and the same command carries on."});
        if (arguments.json()) print_json({{"variant", variant.name}, {"tables", Json::array()}, {"complete", false}});
        return Interrupted;
    }

    std::filesystem::path page;
    if (shard.count == 1) {
        const std::string title =
            arguments.has("men") ? *arguments.text("men") + "-men" : requests.front().material.name(variant);
        page = (folder / (title + proof::Table::file_suffix(variant))).replace_extension(".html");
        write_file_atomically(page, tables_page(game, files, summaries));
    }
    status.wipe();
    if (arguments.json()) {
        Json json = tables_json(game, summaries);
        json.update(
            {{"complete", true}, {"page", page.empty() ? Json() : Json(page.string())}, {"seconds", effort.seconds()}});
        print_json(json);
    } else if (summaries.empty()) {
        fmt::print("Shard {} has none of these endings to build.\n", shard.text());
    } else {
        print_summaries(summaries);
        if (!page.empty()) fmt::print("\n{} replays the longest wins.\n", printable(page.string()));
    }
    return Done;
}

}  // namespace

Command tablebase_command() {
    return {.name = "tablebase",
            .summary = "Solves endings, and all that they lead to, and keeps the tables.",
            .example = "tablebase -v microchess KQvKR --out tables",
            .operands = {"[MEN...]", 0, SIZE_MAX},
            .options = Options{{"variant,v", "NAME", "a built-in variant or a JSON file (default: chess)"},
                               {"men", "N", "every ending of up to N men"},
                               {"out,o", "DIR", "the folder of the tables; those that are there are not built again"},
                               {"shard", "K/N", "build only the K-th of N shares, counted from 0; or \"auto\""}} +
                       resource_options(),
            .run = run_tablebase};
}

}  // namespace boardwright::cli
