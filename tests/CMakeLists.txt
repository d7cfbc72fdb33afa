find_package(doctest REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(boardwright_test_support STATIC ${support})
target_include_directories(boardwright_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(boardwright_test_support PUBLIC boardwright_lab doctest::doctest)
target_compile_definitions(boardwright_test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "BOARDWRIGHT_PROGRAM=\"$<TARGET_FILE:boardwright>\";BOARDWRIGHT_SOURCE=\"${PROJECT_SOURCE_DIR}\"")
# Tests spend their time in the libraries, so their own code is compiled for a quick build.
target_compile_options(boardwright_test_support PUBLIC -O0)

# One test program for each folder, and one CTest test for each file in it.
foreach(folder core variants evaluators search lab frontends)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}/*.cpp")
    if(NOT sources)
        continue()
    endif()
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE boardwright_test_support)
    add_dependencies(${folder}_tests boardwright)
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        string(REGEX REPLACE "_test\\.cpp$" "" name "${source}")
        add_test(NAME ${name} COMMAND ${folder}_tests "--source-file=*tests/${source}")
        set_tests_properties(${name} PROPERTIES TIMEOUT 600 FAIL_REGULAR_EXPRESSION "test cases: +0 \\|")
    endforeach()
endforeach()
