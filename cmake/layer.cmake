# A directory named posix or windows is compiled for that system alone, as a part of the directory that holds it.
set(BOARDWRIGHT_OTHER_SYSTEM windows)
if(WIN32)
    set(BOARDWRIGHT_OTHER_SYSTEM posix)
endif()

# In a unity build, compiles the sources of each directory as one unit: headers are then parsed, and templates
# instantiated, once for all of them.
function(boardwright_unity_by_directory target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        cmake_path(GET source PARENT_PATH directory)
        string(REGEX REPLACE "/(posix|windows)$" "" directory "${directory}")
        cmake_path(GET directory FILENAME group)
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
    endforeach()
endfunction()

# Makes the library boardwright_NAME from every source file in FOLDER, whose last part is NAME, but for those of
# an earlier layer inside it. Its headers are reached through a link of their own, so an include of a layer that is not
# used fails to compile. A SHARED one shows its users nothing that it uses.
function(boardwright_layer folder)
    cmake_parse_arguments(PARSE_ARGV 1 layer "SHARED" "" USES)
    cmake_path(GET folder FILENAME name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
    list(FILTER sources EXCLUDE REGEX "/(main|${BOARDWRIGHT_OTHER_SYSTEM}/[^/]*)\\.cpp$")
    get_property(taken DIRECTORY PROPERTY BOARDWRIGHT_SOURCES)
    list(REMOVE_ITEM sources "" ${taken})
    set_property(DIRECTORY APPEND PROPERTY BOARDWRIGHT_SOURCES ${sources})

    set(include_root "${PROJECT_BINARY_DIR}/include/${name}")
    cmake_path(GET folder PARENT_PATH parent)
    file(MAKE_DIRECTORY "${include_root}/${parent}")
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${include_root}/${folder}" SYMBOLIC)

    set(type STATIC)
    set(scope PUBLIC)
    if(layer_SHARED)
        set(type SHARED)
        set(scope PRIVATE)
    endif()
    add_library(boardwright_${name} ${type} ${sources})
    boardwright_unity_by_directory(boardwright_${name} ${sources})
    target_include_directories(boardwright_${name} ${scope} "${include_root}")
    target_link_libraries(boardwright_${name} ${scope} ${layer_USES})
endfunction()

# Compiles these directories of a layer for a quick build, since no hot loop lies in them.
function(boardwright_cold name)
    foreach(directory IN LISTS ARGN)
        set_source_files_properties(
            "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/boardwright_${name}.dir/Unity/unity_${directory}_cxx.cxx"
            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
    endforeach()
endfunction()

# Parses the libraries' headers once for the targets, which must have the same options.
function(boardwright_precompile first)
    cmake_parse_arguments(PARSE_ARGV 1 also "" "" "HEADERS;FOR")
    target_precompile_headers(${first} PRIVATE <algorithm> <chrono> <cmath> <filesystem> <functional> <map> <memory>
        <optional> <ranges> <string> <vector> <fmt/format.h> ${also_HEADERS})
    foreach(target IN LISTS also_FOR)
        target_precompile_headers(${target} REUSE_FROM ${first})
    endforeach()
endfunction()
