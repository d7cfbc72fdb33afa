#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace boardwright::web {

// The engine in WebAssembly, as scripts/build-module leaves it.
struct EngineModule {
    // What Emscripten has written to start it.
    std::string script;
    std::string gzipped_code;
};

// From `folder`, or else from where a build or an installation keeps it, beside the program. A module that is missing
// from the `folder` or damaged throws InputError, and one that was never built std::runtime_error.
EngineModule read_engine_module(const std::optional<std::filesystem::path>& folder);

}  // namespace boardwright::web
