# shellcheck shell=bash
# shellcheck disable=SC2154  # the lists come from packages.sh

export LSAN_OPTIONS="suppressions=$PWD/tests/library_leaks.txt:print_suppressions=0"
export TSAN_OPTIONS="suppressions=$PWD/tests/library_races.txt"

# Builds the named targets with Clang in build-asan (ASan, UBSan and libFuzzer's counters) or build-tsan.
build_with_sanitizer() {
    local -A checks=([asan]="address,undefined,fuzzer-no-link" [tsan]=thread)
    install_packages "${build_packages[@]}" doctest-dev clang-19 libclang-rt-19-dev llvm-19
    cmake -S . -B "build-$1" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=Sanitized \
        -DBOARDWRIGHT_SANITIZE="${checks[$1]}" -DBOARDWRIGHT_TESTS=ON -DBOARDWRIGHT_WERROR=ON
    cmake --build "build-$1" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${@:2}"
}
