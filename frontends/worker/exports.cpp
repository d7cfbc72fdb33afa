// The module's three entries, which frontends/web/assets/worker.js calls. Each answers through host_send(), in the
// lines of Api::answer(). Before the first, the worker puts the page's files into the module's own file system.
#include <fstream>
#include <map>
#include <sstream>

#include "core/support/embedded.hpp"
#include "frontends/web/api.hpp"
#include "frontends/web/turn_entry.hpp"
#include "frontends/web/views.hpp"
#include "frontends/worker/host.hpp"
#include "lab/questions/bench.hpp"
#include "variants/loader.hpp"

namespace boardwright {
namespace {

void send_to_page(const std::string& line) {
    host_send(line.data(), line.size());
}

std::map<std::string, std::string> read_folder(const std::filesystem::path& folder) {
    std::map<std::string, std::string> files;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
        std::ostringstream bytes;
        bytes << std::ifstream(entry.path(), std::ios::binary).rdbuf();
        files[entry.path().filename()] = std::move(bytes).str();
    }
    return files;
}

web::Launch read_launch(const web::Json& json) {
    const std::string variant = json.at("variant");
    Game game = load_variant(variant);
    game.reset(json.at("fen").get<std::string>());
    for (const web::Json& move : json.at("moves")) web::play_recorded(game, move.get<std::string>());
    return {.variant = variant, .game = std::move(game), .players = json.at("players"), .run = json.at("run")};
}

}  // namespace

// A page carries only the weights that it needs, so none are compiled in.
std::span<const EmbeddedFile> shipped_weight_files() {
    static const std::map<std::string, std::string> contents = read_folder("weights");
    static const std::vector<EmbeddedFile> files = [] {
        std::vector<EmbeddedFile> views;
        views.reserve(contents.size());
        for (const auto& [path, bytes] : contents) views.push_back({path, bytes});
        return views;
    }();
    return files;
}

extern "C" {

// Null after it has sent the problems. The worker keeps the result for as long as it lives.
const web::Api* boardwright_open(const char* launch) {
    try {
        return new web::Api(read_launch(web::Json::parse(launch)));
    } catch (const std::exception& error) {
        send_to_page(web::Json{{"problems", web::problems_view({{.message = error.what()}})}}.dump());
        return nullptr;
    }
}

// The page stops a search by ending its worker.
void boardwright_answer(const web::Api* api, const char* route, const char* body, std::size_t length) {
    const std::atomic<bool> never = false;
    api->answer(route, {body, length}, {never, send_to_page});
}

void boardwright_bench() {
    const BenchResult result = run_fixed_work();
    send_to_page(web::Json{{"answer", {{"nodes", result.nodes}, {"seconds", result.seconds}}}}.dump());
}
}

}  // namespace boardwright
