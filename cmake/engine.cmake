# Makes the library boardwright_engine from these layers. With link-time optimisation the HOT ones are
# linked to one ordinary object first, so that the program and every test do not each pay for it again.
# boardwright_engine_headers has only their headers, so what uses it is compiled while that link runs.
function(boardwright_engine)
    cmake_parse_arguments(PARSE_ARGV 0 engine "" "" "HOT;OTHER")
    list(TRANSFORM engine_HOT PREPEND boardwright_)
    list(TRANSFORM engine_OTHER PREPEND boardwright_)
    set(layers ${engine_HOT} ${engine_OTHER})
    add_library(boardwright_engine_headers INTERFACE)
    foreach(layer IN LISTS layers)
        target_include_directories(boardwright_engine_headers INTERFACE "$<TARGET_PROPERTY:${layer},INCLUDE_DIRECTORIES>")
        get_target_property(libraries ${layer} INTERFACE_LINK_LIBRARIES)
        list(REMOVE_ITEM libraries ${layers})
        target_link_libraries(boardwright_engine_headers INTERFACE ${libraries})
    endforeach()
    if(NOT BOARDWRIGHT_LTO OR WIN32 OR NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU"
       OR NOT CMAKE_BUILD_TYPE STREQUAL "Release")
        add_library(boardwright_engine INTERFACE)
        target_link_libraries(boardwright_engine INTERFACE ${layers})
        return()
    endif()

    set(object "${PROJECT_BINARY_DIR}/engine.o")
    add_library(boardwright_engine STATIC "${object}")
    set_target_properties(boardwright_engine PROPERTIES LINKER_LANGUAGE CXX)
    target_link_libraries(boardwright_engine INTERFACE boardwright_engine_headers)
    set(parts "")
    foreach(layer IN LISTS layers)
        set(objects "$<FILTER:$<TARGET_OBJECTS:${layer}>,EXCLUDE,[.]gch>")
        if(layer IN_LIST engine_HOT)
            target_compile_options(${layer} PRIVATE -flto)
            list(APPEND parts "${objects}")
        else()
            target_sources(boardwright_engine PRIVATE "${objects}")
        endif()
    endforeach()
    # Skylake and its kin decode a jump slowly if it crosses a 32-byte boundary.
    set(padding "")
    if(BOARDWRIGHT_NATIVE)
        execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -march=native -dM -E -x c++ /dev/null
                        OUTPUT_VARIABLE macros ERROR_QUIET)
        if(macros MATCHES "__(skylake|skylake_avx512|cascadelake)__")
            set(padding -Wa,-mbranches-within-32B-boundaries)
        endif()
    endif()
    # GCC 12 fails if it has to partition a partial link.
    add_custom_command(
        OUTPUT "${object}"
        COMMAND "${CMAKE_CXX_COMPILER}" -r -nostdlib -fPIC -flto -flto-partition=none -flinker-output=nolto-rel
                ${padding} ${parts} -o "${object}"
        DEPENDS ${engine_HOT}
        COMMENT "Optimising the engine as a whole"
        COMMAND_EXPAND_LISTS VERBATIM)
endfunction()
