# shellcheck shell=bash
# shellcheck disable=SC2034  # the lists are read by the scripts that source this file
# What Boardwright needs, by Debian's and Ubuntu's package names, and how to get it.

build_packages=(
    cmake
    g++
    libboost-container-dev
    libboost-program-options-dev
    libcpp-httplib-dev
    libedit-dev
    libfmt-dev
    libicu-dev
    libjs-codemirror
    libzstd-dev
    ninja-build
    nlohmann-json3-dev
    pkgconf
)

test_packages=(
    chromium
    doctest-dev
    fairy-stockfish
    fairymax
    gaviotatb
    groff-base
    hoichess
    libgaviotatb-dev
    locales
    parallel
    pgn-extract
    phalanx
    polyglot
    python3
    python3-jsonschema
    sjaakii
    xauth
    xboard
    xvfb
)

python_packages=(
    pybind11-dev
    python3-dev
    python3-numpy
)
# Those are for the system's own Python, which need not be the first on the path.
python_options=(-DBOARDWRIGHT_PYTHON=ON -DPython_ROOT_DIR=/usr)

lint_packages=(
    clang-format-19
    clang-tidy-22
    mypy
    pyflakes3
    shellcheck
)

# For scripts/cross-build.
arm64_packages=(g++-aarch64-linux-gnu qemu-user)
windows_packages=(dpkg-dev g++-mingw-w64-x86-64-posix icu-devtools)

# Installs those of the named packages that are missing. Without apt it names them and goes on.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This needs your system's versions of these Debian packages: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        # Ubuntu has Chromium under another name.
        if [[ $package == chromium ]] && grep -qsx 'ID=ubuntu' /etc/os-release; then package=chromium-browser; fi
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Please run as root: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}

# Installs Node.js if it is missing, and the packages of package.json. It is run in the top folder.
install_node_packages() {
    command -v npm >/dev/null || install_packages npm
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund --ignore-scripts
}
