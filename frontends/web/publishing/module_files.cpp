#include "frontends/web/publishing/module_files.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>
#include <vector>

#define BOOST_DLL_USE_STD_FS
#include <boost/dll/runtime_symbol_info.hpp>
#include <fmt/format.h>

#include "build_settings.hpp"
#include "core/support/error.hpp"
#include "core/support/strings.hpp"

namespace boardwright::web {
namespace {

// The version keeps one release's pages from meeting another's engine.
constexpr std::string_view script_name = "engine-" BOARDWRIGHT_VERSION ".js";
constexpr std::string_view code_name = "engine-" BOARDWRIGHT_VERSION ".wasm.gz";
constexpr std::string_view remedy = "scripts/build-module builds it, in Boardwright's source folder";

std::string read_module_file(const std::filesystem::path& path, std::string_view telltale) {
    std::ostringstream stream;
    stream << std::ifstream(path, std::ios::binary).rdbuf();
    std::string bytes = std::move(stream).str();
    if (bytes.find(telltale) == std::string::npos) {
        throw InputError(
            Problem{.file = path.string(),
                    .message = fmt::format("this part of the WebAssembly module is missing or damaged; {}", remedy)});
    }
    return bytes;
}

std::filesystem::path usual_module_folder() {
    const std::filesystem::path beside = boost::dll::program_location().parent_path();
    const std::vector places{beside / "web", (beside / "../share/boardwright/web").lexically_normal()};
    for (const std::filesystem::path& place : places) {
        if (std::filesystem::exists(place / script_name)) return place;
    }
    throw std::runtime_error(
        fmt::format("a page needs the engine as a WebAssembly module, and there is none in {} or "
                    "{}; {}",
                    printable(places[0].string()), printable(places[1].string()), remedy));
}

}  // namespace

EngineModule read_engine_module(const std::optional<std::filesystem::path>& folder) {
    const std::filesystem::path place = folder ? *folder : usual_module_folder();
    return {.script = read_module_file(place / script_name, "startEngine"),
            .gzipped_code = read_module_file(place / code_name, "\x1F\x8B\x08")};
}

}  // namespace boardwright::web
