# Debian has none of our libraries for Windows, so this builds and installs them from its sources, which lie in SOURCES.
# The headers of Boost and nlohmann/json serve any system, and are in the prefix already.
cmake_minimum_required(VERSION 3.22)
project(WindowsLibraries LANGUAGES C CXX)
include(CMakePackageConfigHelpers)

option(FMT_INSTALL "" ON)
add_subdirectory("${SOURCES}/fmtlib" fmt)

foreach(part BUILD_PROGRAMS BUILD_SHARED LEGACY_SUPPORT MULTITHREAD_SUPPORT)
    option(ZSTD_${part} "" OFF)
endforeach()
add_subdirectory("${SOURCES}/libzstd/build/cmake" zstd)

# Of ICU's 30 MB of data, the program needs the folding of case, and Windows-1252.
file(GLOB all_data "${SOURCES}/icu/source/data/in/icudt*l.dat")
cmake_path(GET all_data STEM data)
string(REGEX REPLACE "l$" "" entry_point "${data}")
file(WRITE "${PROJECT_BINARY_DIR}/needed.txt" "cnvalias.icu\nibm-5348_P100-1997.cnv\nnfkc_cf.nrm\n")
find_program(GENCCODE genccode PATHS /usr/sbin REQUIRED)
find_program(ICUPKG icupkg PATHS /usr/sbin REQUIRED)
add_custom_command(
    OUTPUT ${data}_dat.c
    COMMAND "${ICUPKG}" --extract needed.txt "${all_data}"
    COMMAND "${ICUPKG}" --type l --add needed.txt new ${data}.dat
    COMMAND "${GENCCODE}" ${data}.dat
    VERBATIM)
# In C, genccode names the data after its file, whatever entry point it is asked for.
set_source_files_properties(${data}_dat.c PROPERTIES COMPILE_DEFINITIONS ${data}_dat=${entry_point}_dat)
file(GLOB sources "${SOURCES}/icu/source/common/*.cpp")
add_library(icuuc STATIC ${sources} ${data}_dat.c)
target_include_directories(icuuc PRIVATE "${SOURCES}/icu/source/common")
target_compile_definitions(icuuc PRIVATE $<$<COMPILE_LANGUAGE:CXX>:U_COMMON_IMPLEMENTATION> U_STATIC_IMPLEMENTATION
    UCONFIG_NO_BREAK_ITERATION UCONFIG_NO_IDNA UCONFIG_NO_SERVICE)
install(TARGETS icuuc)
install(DIRECTORY "${SOURCES}/icu/source/common/unicode" TYPE INCLUDE)

install(FILES "${SOURCES}/cpp-httplib/httplib.h" TYPE INCLUDE)
file(WRITE "${PROJECT_BINARY_DIR}/cpp-httplib.pc" "Name: cpp-httplib\nDescription:\nVersion:\nLibs: -lws2_32\n")
install(FILES "${PROJECT_BINARY_DIR}/cpp-httplib.pc" DESTINATION lib/pkgconfig)

file(GLOB sources "${SOURCES}/boost/libs/program_options/src/*.cpp")
add_library(program_options STATIC ${sources})
target_include_directories(program_options SYSTEM PRIVATE "${CMAKE_INSTALL_PREFIX}/include")
add_library(headers INTERFACE)
install(TARGETS headers program_options EXPORT Boost INCLUDES DESTINATION include)
install(EXPORT Boost NAMESPACE Boost:: FILE BoostConfig.cmake DESTINATION lib/cmake/Boost)
write_basic_package_version_file(BoostConfigVersion.cmake VERSION ${BOOST_VERSION} COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/BoostConfigVersion.cmake" DESTINATION lib/cmake/Boost)
