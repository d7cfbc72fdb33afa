set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME boardwright)
set(CPACK_PACKAGE_CONTACT "The Boardwright project")
set(CPACK_PACKAGE_DESCRIPTION "An engine, a trainer and a tournament runner for chess variants and other board games.")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)

# Has CPack make another build in FOLDER, with these arguments for CMake, and pack that and not this one.
macro(boardwright_pack_build folder)
    set(other "${PROJECT_BINARY_DIR}/${folder}")
    list(APPEND CPACK_INSTALL_COMMANDS
        "\"${CMAKE_COMMAND}\" -S \"${PROJECT_SOURCE_DIR}\" -B \"${other}\" -G \"${CMAKE_GENERATOR}\" \
            -C \"${here}/portable.cmake\" -DCMAKE_INSTALL_PREFIX=/usr \"-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}\" ${ARGN}"
        "\"${CMAKE_COMMAND}\" --build \"${other}\" --parallel ${cores}")
    list(APPEND CPACK_INSTALL_CMAKE_PROJECTS "${other}" ${PROJECT_NAME} ALL /)
endmacro()

cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
file(WRITE "${here}/portable.cmake" "set(BOARDWRIGHT_NATIVE OFF CACHE BOOL \"\" FORCE)\n")
foreach(option BOARDWRIGHT_GEOMETRIES BOARDWRIGHT_LTO)
    file(APPEND "${here}/portable.cmake" "set(${option} \"${${option}}\" CACHE STRING \"\" FORCE)\n")
endforeach()

# A package must run on any processor of its family, and should be fast on those of today.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    foreach(level x86-64 x86-64-v3)
        boardwright_pack_build(${level} -DBOARDWRIGHT_LEVEL=${level})
    endforeach()
elseif(BOARDWRIGHT_NATIVE)
    boardwright_pack_build(portable)
endif()
include(CPack)
