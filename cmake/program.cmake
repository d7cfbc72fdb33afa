# Makes the program boardwright from its main file and the library that has all the rest.
function(boardwright_program main library)
    if(BOARDWRIGHT_LEVEL)
        # All its code is a shared object, so that the loader can choose among builds for several processors.
        add_library(boardwright_program SHARED ${main})
        target_link_libraries(boardwright_program PRIVATE ${library})
        target_link_options(boardwright_program PRIVATE LINKER:--exclude-libs,ALL)
        set_target_properties(boardwright_program PROPERTIES CXX_VISIBILITY_PRESET default SOVERSION ${PROJECT_VERSION})
        set(main packaging/launcher.cpp)
        set(library boardwright_program)
    endif()
    add_executable(boardwright ${main})
    target_link_libraries(boardwright PRIVATE ${library})
    if(WIN32)
        target_sources(boardwright PRIVATE packaging/windows/boardwright.rc)
        # As much as a thread has on Linux.
        target_link_options(boardwright PRIVATE LINKER:--stack,8388608)
        # See lab/system/windows/path_encoding.cpp.
        set(do_in _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
        target_link_options(boardwright PRIVATE LINKER:--wrap=${do_in} LINKER:--undefined=boardwright_read_utf8
            LINKER:--defsym=__wrap_${do_in}=boardwright_read_utf8)
    endif()
endfunction()
