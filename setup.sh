#!/usr/bin/env bash
# Takes a fresh Debian or Ubuntu machine to a compiled example, or to passing tests.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

PACKAGES=(gcc libc6-dev cmake ninja-build pkg-config libpng-dev libisal-dev libxxhash-dev zlib1g-dev
          libcjson-dev libcriterion-dev libglib2.0-dev libunistring-dev python3 git libstb-dev
          fonts-dejavu-core libmicrohttpd-dev)
# One test uses the loader from C++, and one builds a map in Turkish and German.
TEST_PACKAGES=(g++ locales python3-numpy python3-pil python3-scipy python3-skimage)

usage() {
    cat <<'END'
usage: ./setup.sh example [CMAKE OPTION...]   install packages, build, compile the example map
       ./setup.sh test [CMAKE OPTION...]      install packages, build, run every test
       ./setup.sh play [CMAKE OPTION...]      the same as example, then play it in a window
       ./setup.sh release [CMAKE OPTION...]   install packages, build, make a .deb and a tarball
       ./setup.sh packages [PACKAGE...]       only install what test needs, and these
END
}

install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu, so install the likes of these yourself: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        if [[ $(dpkg-query --show --showformat='${db:Status-Abbrev}' "$package" 2>/dev/null) != *ii* ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then
        return
    fi
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            exit 3
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}"
    # One broken source fails the update, though the others may well have all that we need.
    "${as_root[@]}" apt-get update -qq || echo "Some package lists could not be updated." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}"
}

build() {
    # A build folder keeps the generator that it was made with.
    local generator=(-G Ninja)
    if [[ -f build/CMakeCache.txt ]]; then
        generator=()
    fi
    cmake -S . -B build "${generator[@]}" --log-level=WARNING "${@:2}"
    cmake --build build --parallel "$(nproc)" --target "$1"
}

case "${1-}" in
example)
    install_missing "${PACKAGES[@]}"
    build programs "${@:2}"
    build/bin/mapc build testdata/anatolia/map.json
    printf '\nThe compiler is %s\nLook at the map in %s\n' \
        "$PWD/build/bin/mapc" "$PWD/testdata/anatolia/build/preview.png"
    ;;
play)
    install_missing "${PACKAGES[@]}" libsdl2-dev
    ./setup.sh example "${@:2}"
    build/bin/mapc-play testdata/anatolia/build/map.pack --scenario testdata/anatolia/scenario.txt
    ;;
test)
    install_missing "${PACKAGES[@]}" "${TEST_PACKAGES[@]}"
    build all -DMAPC_TESTS=ON "${@:2}"
    tests/run.sh build
    ;;
release)
    install_missing "${PACKAGES[@]}" dpkg-dev file
    build programs "${@:2}"
    cpack --config build/CPackConfig.cmake
    ;;
packages)
    install_missing "${PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${@:2}"
    ;;
-h | --help)
    usage
    ;;
*)
    usage >&2
    exit 2
    ;;
esac
