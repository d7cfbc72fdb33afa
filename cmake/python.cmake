# The Python package: a module on the public library alone, and the Python files beside it.
file(GLOB python_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/frontends/python/*.cpp")
# They are no part of the program's front ends.
set_property(DIRECTORY APPEND PROPERTY BOARDWRIGHT_SOURCES ${python_sources})
if(SKBUILD AND PROJECT_IS_TOP_LEVEL)
    include("${CMAKE_CURRENT_LIST_DIR}/wheel.cmake")
endif()
if(NOT BOARDWRIGHT_PYTHON)
    return()
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)
Python_add_library(boardwright_python MODULE WITH_SOABI ${python_sources})
target_link_libraries(boardwright_python PRIVATE Boardwright::Boardwright pybind11::headers)
set(package "${PROJECT_BINARY_DIR}/python/boardwright")
set_target_properties(boardwright_python PROPERTIES
    OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY "${package}" INSTALL_RPATH "$ORIGIN")
if(SKBUILD)
    install(TARGETS boardwright_python LIBRARY DESTINATION boardwright)
    return()
endif()

# With links to its Python files, PYTHONPATH=build/python finds the whole package.
file(GLOB python_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/frontends/python/boardwright/*.*")
file(MAKE_DIRECTORY "${package}")
foreach(file IN LISTS python_files)
    cmake_path(GET file FILENAME name)
    file(CREATE_LINK "${file}" "${package}/${name}" SYMBOLIC)
endforeach()
# This one is for the tests, and so is compiled for a quick build.
target_compile_options(boardwright_python PRIVATE $<$<CONFIG:Release>:-O1>)
