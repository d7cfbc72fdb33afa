# Makes the library boardwright_engine from the layers that hold the hot loops. With link-time optimisation they are
# linked to one ordinary object first, so that the program and every test do not each pay for it again.
function(boardwright_engine)
    list(TRANSFORM ARGN PREPEND boardwright_ OUTPUT_VARIABLE layers)
    if(NOT BOARDWRIGHT_LTO OR NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR NOT CMAKE_BUILD_TYPE STREQUAL "Release")
        add_library(boardwright_engine INTERFACE)
        target_link_libraries(boardwright_engine INTERFACE ${layers})
        return()
    endif()

    set(object "${PROJECT_BINARY_DIR}/engine.o")
    add_library(boardwright_engine STATIC "${object}")
    set_target_properties(boardwright_engine PROPERTIES LINKER_LANGUAGE CXX)
    set(parts "")
    foreach(layer IN LISTS layers)
        target_compile_options(${layer} PRIVATE -flto)
        list(APPEND parts "$<TARGET_OBJECTS:${layer}>")
        target_include_directories(boardwright_engine INTERFACE "$<TARGET_PROPERTY:${layer},INCLUDE_DIRECTORIES>")
        get_target_property(libraries ${layer} INTERFACE_LINK_LIBRARIES)
        list(REMOVE_ITEM libraries ${layers})
        target_link_libraries(boardwright_engine INTERFACE ${libraries})
    endforeach()
    # GCC 12 fails if it has to partition a partial link.
    add_custom_command(
        OUTPUT "${object}"
        COMMAND "${CMAKE_CXX_COMPILER}" -r -nostdlib -fPIC -flto -flto-partition=none -flinker-output=nolto-rel
                ${parts} -o "${object}"
        DEPENDS ${layers}
        COMMENT "Optimising the engine as a whole"
        COMMAND_EXPAND_LISTS VERBATIM)
endfunction()
