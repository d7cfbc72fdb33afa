# The toolchain for 64-bit Windows, with MinGW. scripts/cross-build fills CMAKE_FIND_ROOT_PATH with the libraries.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# With POPCNT, but without AVX, for which GCC does not align the stack on Windows.
set(CMAKE_CXX_FLAGS_INIT -march=x86-64-v2)
string(APPEND CMAKE_CXX_FLAGS_INIT " -DU_STATIC_IMPLEMENTATION")
# The program is one file, and needs no DLL but the system's.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_FIND_ROOT_PATH)
set(ENV{PKG_CONFIG_LIBDIR} "${CMAKE_FIND_ROOT_PATH}/usr/lib/pkgconfig")
set(CMAKE_SYSTEM_PREFIX_PATH /usr)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind LIBRARY INCLUDE PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
