# In a unity build, compiles the sources of each directory as one unit: headers are then parsed, and templates
# instantiated, once for all of them.
function(boardwright_unity_by_directory target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        cmake_path(GET source PARENT_PATH directory)
        cmake_path(GET directory FILENAME group)
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
    endforeach()
endfunction()

# Makes the library boardwright_FOLDER from every source file in FOLDER.
# Its headers are reached through a link of their own, so an include of a layer that is not used fails to compile.
# A QUICK one holds no hot loops, and is compiled for a quick build. A SHARED one shows its users nothing that it uses.
function(boardwright_layer folder)
    cmake_parse_arguments(PARSE_ARGV 1 layer "QUICK;SHARED" "" USES)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")

    set(include_root "${PROJECT_BINARY_DIR}/include/${folder}")
    file(MAKE_DIRECTORY "${include_root}")
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${include_root}/${folder}" SYMBOLIC)

    set(type STATIC)
    set(scope PUBLIC)
    if(layer_SHARED)
        set(type SHARED)
        set(scope PRIVATE)
    endif()
    add_library(boardwright_${folder} ${type} ${sources})
    boardwright_unity_by_directory(boardwright_${folder} ${sources})
    target_include_directories(boardwright_${folder} ${scope} "${include_root}")
    target_link_libraries(boardwright_${folder} ${scope} ${layer_USES})
    if(layer_QUICK)
        target_compile_options(boardwright_${folder} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
endfunction()
