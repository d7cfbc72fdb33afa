include(CheckCXXCompilerFlag)

# -O2 keeps a cold build short.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

add_compile_options(-Wall -Wextra)
# Designated initialisers leave out members on purpose.
add_compile_options(-Wno-missing-field-initializers)
# Fused multiply-add would make a seeded run depend on the processor.
add_compile_options(-ffp-contract=off)
if(BOARDWRIGHT_WERROR)
    add_compile_options(-Werror)
endif()

if(BOARDWRIGHT_NATIVE)
    check_cxx_compiler_flag(-march=native BOARDWRIGHT_HAS_MARCH_NATIVE)
    if(BOARDWRIGHT_HAS_MARCH_NATIVE)
        add_compile_options(-march=native)
    endif()
endif()
