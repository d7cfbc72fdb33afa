# Makes the library boardwright_FOLDER from every source file in FOLDER.
# Its headers are reached through a link of their own, so an include of a layer that is not used fails to compile.
function(boardwright_layer folder)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" USES)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")

    set(include_root "${PROJECT_BINARY_DIR}/include/${folder}")
    file(MAKE_DIRECTORY "${include_root}")
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${include_root}/${folder}" SYMBOLIC)

    add_library(boardwright_${folder} STATIC ${sources})
    target_include_directories(boardwright_${folder} PUBLIC "${include_root}")
    target_link_libraries(boardwright_${folder} PUBLIC ${layer_USES})
endfunction()
