# Puts the library into the wheel that scikit-build-core is making.
include(ExternalProject)

# A wheel can hold no links, so the library has just one name.
set_property(TARGET boardwright_library PROPERTY VERSION)
set_property(TARGET boardwright_library PROPERTY SOVERSION)
install(TARGETS boardwright_library LIBRARY DESTINATION boardwright)
if(BOARDWRIGHT_NATIVE OR BOARDWRIGHT_LEVEL OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    return()
endif()

# That one runs on any processor. Where a processor can run this second build, glibc's loader takes it instead.
set(level x86-64-v3)
set(inherited "")
foreach(option SKBUILD BOARDWRIGHT_GEOMETRIES BOARDWRIGHT_LTO CMAKE_BUILD_TYPE CMAKE_CXX_COMPILER CMAKE_CXX_FLAGS
        CMAKE_MAKE_PROGRAM CMAKE_PREFIX_PATH)
    list(JOIN ${option} "|" value)
    list(APPEND inherited "-D${option}=${value}")
endforeach()
ExternalProject_Add(boardwright_${level}
    SOURCE_DIR "${PROJECT_SOURCE_DIR}"
    LIST_SEPARATOR |
    CMAKE_ARGS ${inherited} -DBOARDWRIGHT_PROGRAM=OFF -DBOARDWRIGHT_LEVEL=${level}
    INSTALL_COMMAND "${CMAKE_COMMAND}" --install . --strip --prefix <INSTALL_DIR>
    BUILD_ALWAYS ON
    DEPENDS boardwright_library)
ExternalProject_Get_Property(boardwright_${level} INSTALL_DIR)
install(DIRECTORY "${INSTALL_DIR}/boardwright/" DESTINATION boardwright/glibc-hwcaps/${level})
