# Adds to TARGET the function `std::span<const EmbeddedFile> NAME()`: the files in FOLDER that match the patterns.
function(boardwright_embed target name folder)
    set(root "${PROJECT_SOURCE_DIR}/${folder}")
    list(TRANSFORM ARGN PREPEND "${root}/" OUTPUT_VARIABLE patterns)
    file(GLOB files CONFIGURE_DEPENDS ${patterns})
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
