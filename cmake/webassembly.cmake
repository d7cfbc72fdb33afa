# The module of published pages: the engine, what the page's questions need of the laboratory, and frontends/worker.
# scripts/build-module runs this with Emscripten.
set(BOARDWRIGHT_HEADERS "" CACHE PATH "A folder with the headers of Boost, {fmt}, nlohmann-json and ICU, and of no libc")
set(BOARDWRIGHT_NATIVE OFF)

include(cmake/compiler.cmake)
include(cmake/embed.cmake)
include(cmake/geometries.cmake)
include(cmake/layer.cmake)

set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

file(GLOB_RECURSE hot CONFIGURE_DEPENDS core/*.cpp evaluators/*.cpp search/*.cpp variants/rules/*.cpp)
file(GLOB_RECURSE cold CONFIGURE_DEPENDS variants/*.cpp proof/*.cpp frontends/web/*.cpp frontends/worker/*.cpp
    lab/drawing/*.cpp lab/play/openings/*.cpp lab/play/records/*.cpp lab/play/tournament/*.cpp
    lab/questions/balance/*.cpp lab/questions/bench.cpp lab/report/*.cpp lab/statistics/*.cpp)
set(sources ${hot} ${cold})
list(REMOVE_DUPLICATES sources)
# frontends/worker stands in for the first three.
list(FILTER sources EXCLUDE REGEX
    "/(core/support/threads|core/support/unicode_tables|proof/sealed_file|frontends/web/(assets|server))\\.cpp$")
list(FILTER sources EXCLUDE REGEX "/(variants/import|frontends/web/publishing)/[^/]*$")

add_executable(boardwright_module ${sources})
set_target_properties(boardwright_module PROPERTIES
    OUTPUT_NAME "engine-${PROJECT_VERSION}" UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE path)
    cmake_path(GET path PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
    # Where no search passes, size counts for more than speed.
    if(NOT source IN_LIST hot OR folder MATCHES "^core/(diagnosis|notation|support)|^search/historic")
        set_source_files_properties("${PROJECT_BINARY_DIR}/CMakeFiles/boardwright_module.dir/Unity/unity_${group}_cxx.cxx"
            PROPERTIES COMPILE_OPTIONS -Oz)
    endif()
endforeach()

boardwright_geometries(boardwright_module)
boardwright_embed(boardwright_module config_files configs variants/*.json players/*.json evaluators/*.json)
boardwright_embed(boardwright_module figure_files lab/drawing figures.json)
boardwright_embed(boardwright_module report_assets lab/report/assets *.html *.css *.js)

target_include_directories(boardwright_module PRIVATE "${PROJECT_SOURCE_DIR}")
target_include_directories(boardwright_module SYSTEM PRIVATE "${BOARDWRIGHT_HEADERS}")
target_compile_definitions(boardwright_module PRIVATE FMT_HEADER_ONLY)
# The last one declares std::jthread, which ThreadPool's header names.
target_compile_options(boardwright_module PRIVATE -msimd128 -fwasm-exceptions -fexperimental-library)

set(host "${PROJECT_SOURCE_DIR}/frontends/worker/host.js")
set_target_properties(boardwright_module PROPERTIES LINK_DEPENDS "${host}")
# Above -O1, Emscripten runs Binaryen, of which conda-forge pairs it with a version that is too old.
target_link_options(boardwright_module PRIVATE -O1 -Wl,--compress-relocations,--strip-all -Wno-version-check
    -msimd128 -fwasm-exceptions --no-entry "--js-library=${host}"
    -sENVIRONMENT=worker -sMODULARIZE -sEXPORT_NAME=startEngine -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH
    -sSTACK_SIZE=8MB -sFORCE_FILESYSTEM -sINCOMING_MODULE_JS_API=instantiateWasm
    -sEXPORTED_FUNCTIONS=_boardwright_open,_boardwright_answer,_boardwright_bench,_malloc,_free
    -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,ccall)
