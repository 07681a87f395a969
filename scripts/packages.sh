# shellcheck shell=bash
# Finds and installs the system packages that the launcher needs. Everything here speaks on standard error.

say() { printf 'warpwise: %s\n' "$*" >&2; }

die() {
    say "$*"
    exit 2
}

# Installs them: unasked as root, and otherwise only after showing the command.
install_packages() {
    (($# > 0)) || return 0
    command -v apt-get >/dev/null || die "please install these, or your system's equivalents: $*"
    local as_root=() answer=
    if [[ $(id -u) != 0 ]]; then
        as_root=(sudo)
        say "some packages are missing. This installs them:"
        printf '\n    sudo apt-get update && sudo apt-get install %s\n\n' "$*" >&2
        [[ -t 0 ]] || die "run that command, then try again"
        read -r -p "Run it now? [y/N] " answer || true
        [[ $answer == [yY]* ]] || die "nothing was installed"
    fi
    say "installing $*"
    "${as_root[@]}" apt-get update -qq >&2 || say "could not refresh the package lists; trying those that are here"
    # Older releases lack some of the libraries. CMake then downloads them, with git.
    local package available=()
    for package in "$@"; do
        if apt-cache show "$package" >/dev/null 2>&1; then
            available+=("$package")
        else
            available+=(git ca-certificates)
            mkdir -p "${build:?}" && echo "$package" >>"$build/.unavailable"
        fi
    done
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends "${available[@]}" >&2 ||
        die "could not install ${available[*]}"
}

# Each argument is PROGRAM:PACKAGE. Prints the packages of those that are not on PATH.
missing_programs() {
    local pair
    for pair in "$@"; do
        command -v "${pair%%:*}" >/dev/null || echo "${pair#*:}"
    done
}

# Each argument is HEADER:PACKAGE. Looks where CMake will.
missing_headers() {
    local pair prefix prefixes
    IFS=: read -r -a prefixes <<<"${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}/usr/local:/usr"
    for pair in "$@"; do
        for prefix in "${prefixes[@]}"; do
            [[ ! -e $prefix/include/${pair%%:*} ]] || continue 2
        done
        grep -qsxF "${pair#*:}" "${build:?}/.unavailable" || echo "${pair#*:}"
    done
}

need_programs() {
    local missing
    mapfile -t missing < <(missing_programs "$@")
    install_packages "${missing[@]}"
}

need_pip() { python3 -m pip --version >/dev/null 2>&1 || install_packages python3-pip; }

need_build_tools() {
    local missing
    mapfile -t missing < <(
        missing_programs g++:g++ cmake:cmake make:make addr2line:binutils
        # Elsewhere than on Debian and Ubuntu, CMake finds or downloads the libraries by itself.
        command -v apt-get >/dev/null || exit 0
        missing_headers doctest/doctest.h:doctest-dev CLI/CLI.hpp:libcli11-dev nlohmann/json.hpp:nlohmann-json3-dev \
            toml++/toml.h:libtomlplusplus-dev fmt/core.h:libfmt-dev archive.h:libarchive-dev yaml-cpp/yaml.h:libyaml-cpp-dev \
            capstone/capstone.h:libcapstone-dev sha2.h:libmd-dev md4c.h:libmd4c-dev utf8proc.h:libutf8proc-dev \
            uniconv.h:libunistring-dev seccomp.h:libseccomp-dev
        # Boost's headers come in one package for all its libraries, so only the library itself tells.
        [[ -n ${CMAKE_PREFIX_PATH:-} ]] || compgen -G '/usr/lib/*/libboost_context.a' >/dev/null || echo libboost-context-dev
    )
    install_packages "${missing[@]}"
}
