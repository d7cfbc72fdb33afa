include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

if(WIN32)
    install(TARGETS boardwright)
    return()
endif()

set(private_folder "${CMAKE_INSTALL_LIBDIR}/boardwright")
if(BOARDWRIGHT_LEVEL STREQUAL "x86-64")
    install(TARGETS boardwright_program LIBRARY DESTINATION "${private_folder}" NAMELINK_SKIP)
    cmake_path(RELATIVE_PATH private_folder BASE_DIRECTORY "${CMAKE_INSTALL_BINDIR}" OUTPUT_VARIABLE way)
    set_target_properties(boardwright PROPERTIES INSTALL_RPATH "$ORIGIN/${way}")
elseif(BOARDWRIGHT_LEVEL)
    # A higher level adds only its code. Where the processor can run that, glibc's loader looks in these folders first.
    set(preferred "glibc-hwcaps/${BOARDWRIGHT_LEVEL}")
    install(TARGETS boardwright_program LIBRARY DESTINATION "${private_folder}/${preferred}" NAMELINK_SKIP)
    install(TARGETS boardwright_library LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/${preferred}" NAMELINK_SKIP)
    return()
endif()

add_executable(boardwright_describe describe.cpp)
target_link_libraries(boardwright_describe PRIVATE boardwright_frontends)
add_custom_command(
    OUTPUT boardwright.1 completion.bash
    COMMAND boardwright_describe man > boardwright.1
    COMMAND boardwright_describe bash > completion.bash
    DEPENDS boardwright_describe
    VERBATIM)
add_custom_target(installable ALL DEPENDS boardwright.1 completion.bash)
add_dependencies(installable boardwright boardwright_library)

set(here "${CMAKE_CURRENT_BINARY_DIR}")
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Boardwright")
set(doc_folder "${CMAKE_INSTALL_DATADIR}/doc/boardwright")
write_basic_package_version_file("${here}/BoardwrightConfigVersion.cmake" COMPATIBILITY AnyNewerVersion)

install(TARGETS boardwright)
install(TARGETS boardwright_library EXPORT Boardwright INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY ../include/boardwright TYPE INCLUDE)
install(EXPORT Boardwright NAMESPACE Boardwright:: FILE BoardwrightConfig.cmake DESTINATION "${package_folder}")
install(FILES "${here}/BoardwrightConfigVersion.cmake" DESTINATION "${package_folder}")
install(DIRECTORY ../configs/schemas ../configs/variants ../configs/evaluators ../configs/players ../configs/tournaments
        DESTINATION "${CMAKE_INSTALL_DATADIR}/boardwright")
install(FILES "${here}/boardwright.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${here}/completion.bash" RENAME boardwright
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION "${doc_folder}")
install(DIRECTORY ../docs ../examples DESTINATION "${doc_folder}")

include(web_module.cmake)

if(NOT BOARDWRIGHT_LEVEL)
    include(debian.cmake)
endif()
