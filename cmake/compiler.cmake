include(CheckCXXCompilerFlag)

# In another project's build, these settings reach our folder alone.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    if(PROJECT_IS_TOP_LEVEL)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
    else()
        add_compile_options(-O2 -DNDEBUG)
    endif()
endif()
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})

find_program(BOARDWRIGHT_CCACHE ccache)
if(BOARDWRIGHT_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    # Without these two, ccache passes over whatever uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        "${CMAKE_COMMAND}" -E env CCACHE_SLOPPINESS=pch_defines,time_macros "${BOARDWRIGHT_CCACHE}")
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
endif()

# The program and the shared library are linked from the same objects. Hidden symbols keep calls among them direct.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# -O2 keeps a cold build short.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

add_compile_options(-Wall -Wextra)
# Designated initialisers leave out members on purpose.
add_compile_options(-Wno-missing-field-initializers)
# Clang blames us for a deprecated call inside the stable_sort of libstdc++ 12.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# Fused multiply-add would make a seeded run depend on the processor.
add_compile_options(-ffp-contract=off)
if(BOARDWRIGHT_WERROR)
    add_compile_options(-Werror)
endif()

if(BOARDWRIGHT_SANITIZE)
    add_compile_options(-fsanitize=${BOARDWRIGHT_SANITIZE} -fno-sanitize-recover=all -O1 -g1)
    add_link_options(-fsanitize=${BOARDWRIGHT_SANITIZE})
endif()

# So that text hashes and sorts as it does on x86.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm")
    add_compile_options(-fsigned-char)
endif()
if(WIN32)
    add_compile_definitions(WIN32_LEAN_AND_MEAN NOGDI _WIN32_WINNT=0x0A00)
    add_compile_options(-Wa,-mbig-obj)
endif()

if(BOARDWRIGHT_LEVEL)
    # Without the macro, no slide is looked up by PEXT, which is slow on AMD's processors before Zen 3.
    add_compile_options(-march=${BOARDWRIGHT_LEVEL} -U__BMI2__)
elseif(BOARDWRIGHT_NATIVE)
    check_cxx_compiler_flag(-march=native BOARDWRIGHT_HAS_MARCH_NATIVE)
    if(BOARDWRIGHT_HAS_MARCH_NATIVE)
        add_compile_options(-march=native)
    endif()
endif()
