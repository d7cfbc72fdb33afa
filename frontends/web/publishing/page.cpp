#include "frontends/web/publishing/page.hpp"

#include <stdexcept>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fmt/format.h>

#include "core/support/random.hpp"
#include "core/support/strings.hpp"
#include "frontends/web/assets.hpp"
#include "frontends/web/publishing/baggage.hpp"
#include "frontends/web/views.hpp"
#include "lab/report/escapes.hpp"

namespace boardwright::web {
namespace {

// With this the browser itself sees to it that the page requests nothing.
constexpr std::string_view page_policy =
    "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:; worker-src blob:; "
    "style-src 'unsafe-inline' data:; img-src data:; base-uri 'none'; form-action 'none'";

std::string base64(std::string_view bytes) {
    namespace iterators = boost::archive::iterators;
    using Digits = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
    std::string text(Digits(std::to_address(bytes.begin())), Digits(std::to_address(bytes.end())));
    return text.append((3 - bytes.size() % 3) % 3, '=');
}

Asset required_asset(const std::string& path) {
    const std::optional<Asset> asset = find_asset(path);
    if (!asset) throw std::logic_error("the page has no file called " + path);
    return *asset;
}

// Gives `text` with what stands between each `opening` and the next quotation mark replaced.
std::string with_quoted(std::string_view text, std::string_view opening, const auto& replacement) {
    std::string result;
    for (std::size_t at = text.find(opening); at != std::string_view::npos; at = text.find(opening)) {
        const std::size_t start = at + opening.size();
        const std::size_t end = text.find('"', start);
        result.append(text.substr(0, start)).append(replacement(std::string(text.substr(start, end - start))));
        text.remove_prefix(end);
    }
    return result.append(text);
}

// Turns the page's files into data: URLs. Those have no folder, so modules find each other through an import map.
class Inliner {
public:
    // Only the studio needs what is imported on demand.
    explicit Inliner(bool is_studio) : is_studio_(is_studio) {}

    std::string url_of(const std::string& path) {
        const Asset asset = required_asset(path);
        std::string text(asset.text);
        if (path.ends_with(".js")) {
            const auto mapped = [&](const std::string& specifier) { return import_of(path, specifier); };
            text = with_quoted(text, "} from \"", mapped);
            if (is_studio_) text = with_quoted(text, "await import(\"", mapped);
        }
        std::string type = asset.media_type;
        std::erase(type, ' ');
        return fmt::format("data:{};base64,{}", type, base64(text));
    }

    nlohmann::ordered_json import_map() const { return {{"imports", modules_}}; }

private:
    std::string import_of(const std::string& importer, const std::string& specifier) {
        if (!specifier.starts_with('.')) return specifier;
        const std::filesystem::path folder = std::filesystem::path(importer).parent_path();
        const std::string path = (folder / specifier).lexically_normal().generic_string();
        std::string name = "boardwright" + path;
        if (const auto [entry, is_new] = modules_.try_emplace(name); is_new) entry->second = url_of(path);
        return name;
    }

    bool is_studio_;
    std::map<std::string, std::string> modules_;
};

// In the form of Api.Publication, in assets/api.d.ts.
nlohmann::ordered_json publication_json(const Publication& publication, const EngineModule& engine) {
    const Game& game = publication.game;
    Baggage baggage;
    baggage.pack_variant(publication.variant);
    for (const std::string& player : publication.players) baggage.pack_player(player, game);
    publication.is_studio ? baggage.pack_all_shipped_weights() : baggage.pack_shipped_weights_for(game.variant());

    nlohmann::ordered_json files = nlohmann::ordered_json::object();
    for (const auto& [path, bytes] : baggage.files) files[path] = base64(bytes);
    nlohmann::ordered_json launch{{"variant", baggage.variant},
                                  {"fen", game.start_fen()},
                                  {"moves", moves_in_uci(game)},
                                  {"players", baggage.players}};
    // All pages of a host, or of a disk, share the browser's storage. Two that open alike may share their games.
    const std::string opening = fmt::format("{} {} {}", game.variant().name, game.variant().identity.game, game.fen());
    const std::string key = fmt::format("{:x}", hash_text(opening));
    launch["run"] = fmt::format("{} {} {}", key, join(baggage.players, " "), publication.level.value_or(0));
    return {{"isStudio", publication.is_studio},
            {"key", key},
            {"level", publication.level.value_or(0)},
            {"launch", std::move(launch)},
            {"files", std::move(files)},
            {"worker", engine.script + '\n' + std::string(required_asset("/worker.js").text)}};
}

}  // namespace

std::string published_page(const Publication& publication, const EngineModule& engine) {
    Inliner inliner(publication.is_studio);
    std::string form;
    for (const std::string_view line : split(required_asset("/").text, '\n')) {
        if (publication.is_studio || line.find(" data-studio") == std::string_view::npos) form.append(line) += '\n';
    }
    const auto inlined = [&](const std::string& path) {
        return find_asset('/' + path) ? inliner.url_of('/' + path) : path;
    };
    form = with_quoted(with_quoted(form, " href=\"", inlined), " src=\"", inlined);

    constexpr std::string_view usual_title = "<title>Boardwright</title>";
    const std::size_t title = form.find(usual_title);
    const std::size_t end = form.rfind("</body>");
    return fmt::format(
        "{}{}\n<meta http-equiv=\"Content-Security-Policy\" content=\"{}\">\n<title>{}</title>\n"
        "<script type=\"importmap\">{}</script>{}<script type=\"application/json\" id=\"publication\">{}</script>\n"
        "<script type=\"text/plain\" id=\"engine-code\">{}</script>\n{}",
        form.substr(0, title), published_page_mark, page_policy,
        publication.is_studio ? "Boardwright" : html_text(publication.game.variant().name),
        script_json(inliner.import_map()), form.substr(title + usual_title.size(), end - title - usual_title.size()),
        script_json(publication_json(publication, engine)), base64(engine.gzipped_code), form.substr(end));
}

}  // namespace boardwright::web
