#!/usr/bin/env bash
# Takes a fresh Debian or Ubuntu machine to a compiled example, or to passing tests.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

PACKAGES=(gcc libc6-dev cmake ninja-build pkg-config libpng-dev libisal-dev libxxhash-dev zlib1g-dev
          libcjson-dev libcriterion-dev libglib2.0-dev libunistring-dev python3 git libstb-dev
          fonts-dejavu-core libmicrohttpd-dev liblua5.4-dev)
# One test uses the loader from C++, and one builds a map in Turkish and German.
TEST_PACKAGES=(g++ locales python3-numpy python3-pil python3-scipy python3-skimage)
WINDOWS_PACKAGES=(gcc-mingw-w64-x86-64-win32 libz-mingw-w64-dev cmake ninja-build pkg-config dpkg-dev
                  libxxhash-dev libstb-dev fonts-dejavu-core)

usage() {
    cat <<'END'
usage: ./setup.sh example [CMAKE OPTION...]   install packages, build, compile the example map
       ./setup.sh test [CMAKE OPTION...]      install packages, build, run every test
       ./setup.sh play [CMAKE OPTION...]      the same as example, then play it in a window
       ./setup.sh release [CMAKE OPTION...]   install packages, build, make a .deb and a tarball
       ./setup.sh windows [CMAKE OPTION...]   install packages, build for Windows, make a zip
       ./setup.sh godot [CMAKE OPTION...]     install packages, make a zip of the add-on for Godot 4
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

# build_in FOLDER TARGET CMAKE_OPTION...
build_in() {
    # Unlike -G, this lets a build folder keep the generator that it was made with.
    CMAKE_GENERATOR=Ninja cmake -S . -B "$1" --log-level=WARNING "${@:3}"
    cmake --build "$1" --parallel "$(nproc 2>/dev/null || sysctl -n hw.ncpu)" --target "$2"
}

case "${1-}" in
example)
    install_missing "${PACKAGES[@]}"
    build_in build programs "${@:2}"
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
    build_in build all -DMAPC_TESTS=ON "${@:2}"
    tests/run.sh build
    ;;
release)
    install_missing "${PACKAGES[@]}" dpkg-dev file
    build_in build programs "${@:2}"
    cpack --config build/CPackConfig.cmake
    ;;
windows)
    install_missing "${WINDOWS_PACKAGES[@]}"
    cmd/packaging/windows/libraries.sh build/windows/libraries
    build_in build/windows programs -DCMAKE_TOOLCHAIN_FILE="$PWD/cmd/packaging/windows/toolchain.cmake" \
        -DMAPC_WINDOWS_LIBRARIES="$PWD/build/windows/libraries" "${@:2}"
    cpack --config build/windows/CPackConfig.cmake -B "$PWD/build"
    ;;
godot)
    install_missing gcc libc6-dev gcc-mingw-w64-x86-64-win32 cmake ninja-build dpkg-dev libxxhash-dev
    lib/godot/make_zip.sh build/godot-zip "${@:2}"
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
