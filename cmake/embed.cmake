# Adds to TARGET the function `std::span<const EmbeddedFile> NAME()`: the files in FOLDER that match the patterns.
# Any files after ALSO join them, as if they lay in FOLDER.
function(boardwright_embed target name folder)
    cmake_parse_arguments(PARSE_ARGV 3 embed "" "" ALSO)
    set(root "${PROJECT_SOURCE_DIR}/${folder}")
    list(TRANSFORM embed_UNPARSED_ARGUMENTS PREPEND "${root}/" OUTPUT_VARIABLE patterns)
    file(GLOB files CONFIGURE_DEPENDS ${patterns})
    list(APPEND files ${embed_ALSO})
    set(output "${PROJECT_BINARY_DIR}/generated/${name}.cpp")
    add_custom_command(
        OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DNAME=${name}" "-DROOT=${root}" "-DFILES=${files}" "-DOUTPUT=${output}"
                -P "${PROJECT_SOURCE_DIR}/cmake/write_embedded.cmake"
        DEPENDS ${files} "${PROJECT_SOURCE_DIR}/cmake/write_embedded.cmake"
        COMMENT "Embedding ${folder}"
        VERBATIM)
    target_sources(${target} PRIVATE "${output}")
endfunction()
