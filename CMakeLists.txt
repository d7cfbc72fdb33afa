cmake_minimum_required(VERSION 3.22)
project(Boardwright VERSION 0.1.0 DESCRIPTION "Plays, rates and examines board games described in JSON" LANGUAGES CXX)

set(BOARDWRIGHT_GEOMETRIES "5x6;8x8;12x10;16x16" CACHE STRING
    "Compiled board sizes, smallest first; a variant runs on the first that holds it")
option(BOARDWRIGHT_PROGRAM "Build and install the program, and not only the library" ${PROJECT_IS_TOP_LEVEL})
option(BOARDWRIGHT_PYTHON "Build the Python package" OFF)
option(BOARDWRIGHT_NATIVE "Use every instruction of this machine's processor" ON)
set(BOARDWRIGHT_LEVEL "" CACHE STRING "For a part of the package: x86-64, or a higher level such as x86-64-v3")
option(BOARDWRIGHT_LTO "Optimise across files, in a release build with GCC" ON)
option(BOARDWRIGHT_WERROR "Treat warnings as errors" OFF)
option(BOARDWRIGHT_TESTS "Build the tests" OFF)
set(BOARDWRIGHT_SANITIZE "" CACHE STRING "What to give -fsanitize, such as address,undefined")

if(EMSCRIPTEN)
    include(cmake/webassembly.cmake)
    return()
endif()

find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

include(cmake/codemirror.cmake)
include(cmake/compiler.cmake)
include(cmake/embed.cmake)
include(cmake/engine.cmake)
include(cmake/geometries.cmake)
include(cmake/layer.cmake)
include(cmake/program.cmake)

# The architecture: each folder may include only the folders that it uses.
boardwright_layer(core/support USES Boost::headers fmt::fmt ICU::uc nlohmann_json::nlohmann_json Threads::Threads)
boardwright_layer(core USES boardwright_support)
boardwright_layer(variants USES boardwright_core)
boardwright_layer(evaluators USES boardwright_core)
boardwright_layer(proof USES boardwright_evaluators PkgConfig::zstd)
boardwright_layer(search USES boardwright_proof)
boardwright_engine(HOT core evaluators search OTHER support variants proof)
boardwright_layer(protocols USES boardwright_engine_headers)
boardwright_layer(lab USES boardwright_protocols $<$<PLATFORM_ID:Windows>:ws2_32>)
# Only what is linked waits for the engine's own link.
target_link_libraries(boardwright_protocols INTERFACE
    "$<$<NOT:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,STATIC_LIBRARY>>:boardwright_engine>")
boardwright_layer(frontends/library SHARED USES boardwright_lab)

boardwright_precompile(boardwright_core FOR boardwright_variants boardwright_evaluators boardwright_proof
    boardwright_search)
boardwright_precompile(boardwright_lab HEADERS <nlohmann/json.hpp>)
boardwright_cold(variants authoring import variants)
boardwright_cold(protocols protocols)
boardwright_cold(lab annotate balance compare drawing engines export proofs questions report suite sweep system)
# The loops of the network and its trainer are left to the vectoriser.
set_source_files_properties(evaluators/learned/network/accumulator.cpp lab/training/model.cpp lab/training/optimiser.cpp
    PROPERTIES
    COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3;-fno-math-errno;-fno-trapping-math>" SKIP_PRECOMPILE_HEADERS ON)

boardwright_geometries(boardwright_core)
boardwright_embed(boardwright_support config_files configs variants/*.json players/*.json tournaments/*.json
    evaluators/*.json)
boardwright_embed(boardwright_evaluators shipped_weight_files configs/weights *.weights)
boardwright_embed(boardwright_lab figure_files lab/drawing figures.json)
boardwright_embed(boardwright_lab report_assets lab/report/assets *.html *.css *.js)

# The public library: one header, and nothing exported but what that declares.
add_library(Boardwright::Boardwright ALIAS boardwright_library)
target_include_directories(boardwright_library PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_compile_features(boardwright_library PUBLIC cxx_std_20)
target_link_options(boardwright_library PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(boardwright_library PROPERTIES OUTPUT_NAME boardwright EXPORT_NAME Boardwright
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
boardwright_cold(library library)
include(cmake/python.cmake)

if(NOT BOARDWRIGHT_PROGRAM)
    return()
endif()

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

# Only Emscripten builds this one. Here it is a target so that it is linted.
boardwright_layer(frontends/worker USES boardwright_frontends)
set_target_properties(boardwright_worker PROPERTIES EXCLUDE_FROM_ALL ON)
boardwright_layer(frontends USES boardwright_lab Boost::program_options)
# No hot loop lies in a front end, so they are compiled for a quick build.
target_compile_options(boardwright_frontends PRIVATE $<$<CONFIG:Release>:-O1>)
boardwright_precompile(boardwright_frontends HEADERS <nlohmann/json.hpp>)
target_link_libraries(boardwright_frontends PRIVATE PkgConfig::httplib)
if(WIN32)
    # It includes windows.h, whose macros take plain names such as `near` from the files after it.
    set_source_files_properties(frontends/web/server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
    find_path(EDIT_INCLUDE_DIR histedit.h REQUIRED)
    find_library(EDIT_LIBRARY edit REQUIRED)
    target_include_directories(boardwright_frontends SYSTEM PRIVATE "${EDIT_INCLUDE_DIR}")
    target_link_libraries(boardwright_frontends PRIVATE "${EDIT_LIBRARY}")
endif()
boardwright_codemirror(codemirror)
boardwright_embed(boardwright_frontends web_assets frontends/web/assets *.html *.css *.js *.svg ALSO ${codemirror})

boardwright_program(frontends/main.cpp boardwright_frontends)

add_subdirectory(packaging)
if(BOARDWRIGHT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
