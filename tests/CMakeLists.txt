find_package(doctest REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(boardwright_test_support STATIC ${support})
set_target_properties(boardwright_test_support PROPERTIES UNITY_BUILD OFF)
target_include_directories(boardwright_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(boardwright_test_support PUBLIC boardwright_lab doctest::doctest)
target_compile_definitions(boardwright_test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
if(BOARDWRIGHT_SANITIZE)
    target_compile_definitions(boardwright_test_support PUBLIC BOARDWRIGHT_SANITIZED)
endif()
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "BOARDWRIGHT_PROGRAM=\"$<TARGET_FILE:boardwright>\";BOARDWRIGHT_SOURCE=\"${PROJECT_SOURCE_DIR}\"")
# Tests spend their time in the libraries, so their own code is compiled for a quick build, and all in one way so
# that it can share a precompiled header.
target_compile_options(boardwright_test_support PUBLIC -O0 -fPIC)
boardwright_precompile(boardwright_test_support HEADERS <nlohmann/json.hpp>)

# One test program for each folder, and one CTest test for each file in it.
foreach(folder core variants evaluators proof search lab library frontends)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}/*.cpp")
    if(NOT sources)
        continue()
    endif()
    add_executable(${folder}_tests ${sources})
    boardwright_unity_by_directory(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE boardwright_test_support)
    add_dependencies(${folder}_tests boardwright)
    target_precompile_headers(${folder}_tests REUSE_FROM boardwright_test_support)
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        string(REGEX REPLACE "_test\\.cpp$" "" name "${source}")
        add_test(NAME ${name} COMMAND ${folder}_tests "--source-file=*tests/${source}")
        set_tests_properties(${name} PROPERTIES TIMEOUT 600 FAIL_REGULAR_EXPRESSION "test cases: +0 \\|")
    endforeach()
endforeach()

find_library(GAVIOTA_LIBRARY gaviotatb REQUIRED)
target_link_libraries(proof_tests PRIVATE "${GAVIOTA_LIBRARY}")
# These tests go through millions of positions themselves.
set_source_files_properties(proof/tables_test.cpp PROPERTIES
    COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(library_tests PRIVATE Boardwright::Boardwright)
target_link_libraries(frontends_tests PRIVATE boardwright_frontends)

add_executable(engine_alone engine_alone.cpp)
target_link_libraries(engine_alone PRIVATE boardwright_engine)
add_test(NAME engine_alone COMMAND engine_alone)

# A sanitized library cannot be linked to the examples' own builds.
if(NOT BOARDWRIGHT_SANITIZE)
    add_test(NAME installed COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/installed_test" "${PROJECT_BINARY_DIR}")
    set_tests_properties(installed PROPERTIES TIMEOUT 600 ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}")
endif()

# These are here to be linted, and the fuzzers to be kept compiling.
file(GLOB examples CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/*/*.cpp")
add_library(examples OBJECT EXCLUDE_FROM_ALL ${examples})
set_target_properties(examples PROPERTIES UNITY_BUILD OFF)
target_link_libraries(examples PRIVATE Boardwright::Boardwright)
add_library(fuzz_targets OBJECT fuzz/targets.cpp)
target_compile_options(fuzz_targets PRIVATE -O0)
target_link_libraries(fuzz_targets PUBLIC boardwright_frontends)
if(BOARDWRIGHT_SANITIZE MATCHES "fuzzer")
    add_executable(fuzz)
    target_link_libraries(fuzz PRIVATE fuzz_targets)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()

# The server and its page are tested from outside, by Node.js and by Playwright in Chromium.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" frontends/web/*_test.js)
foreach(script IN LISTS scripts)
    string(REGEX REPLACE "_test\\.js$" "" name "${script}")
    add_test(NAME ${name} COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
        "BOARDWRIGHT_PROGRAM=$<TARGET_FILE:boardwright>;BOARDWRIGHT_SANITIZE=${BOARDWRIGHT_SANITIZE}")
endforeach()

# The longest start first, so that no core is idle at the end.
set_tests_properties(frontends/web/browser frontends/engine/clients variants/properties/random_games search/modern
    lab/training/command PROPERTIES COST 100)

# The program takes one of two ways to look up a slide, by its processor. Both are tested wherever they can run.
function(test_lines_with name)
    add_executable(${name}_tests core/lines_test.cpp support/main.cpp "${PROJECT_SOURCE_DIR}/core/board/lines.cpp")
    target_include_directories(${name}_tests PRIVATE $<TARGET_PROPERTY:boardwright_core,INTERFACE_INCLUDE_DIRECTORIES>)
    target_link_libraries(${name}_tests PRIVATE doctest::doctest)
    target_compile_options(${name}_tests PRIVATE -O0 -march=x86-64 ${ARGN})
    set_target_properties(${name}_tests PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
    add_test(NAME core/${name} COMMAND ${name}_tests)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    test_lines_with(portable_lines)
    file(STRINGS /proc/cpuinfo bmi2 REGEX "^flags.* bmi2" LIMIT_COUNT 1)
    if(bmi2)
        test_lines_with(pext_lines -mbmi2)
    endif()
endif()

if(BOARDWRIGHT_PYTHON)
    add_test(NAME python COMMAND "${Python_EXECUTABLE}" -B -W error -m unittest discover --pattern "*_test.py"
             --start-directory "${CMAKE_CURRENT_SOURCE_DIR}/python")
    set_tests_properties(python PROPERTIES TIMEOUT 600 FAIL_REGULAR_EXPRESSION "Ran 0 tests" ENVIRONMENT
        "PYTHONPATH=${PROJECT_BINARY_DIR}/python;BOARDWRIGHT_PROGRAM=$<TARGET_FILE:boardwright>;OPENBLAS_NUM_THREADS=1")
endif()
