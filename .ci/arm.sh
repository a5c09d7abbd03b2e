#!/usr/bin/env bash
# Builds mapc for 64-bit Arm, and runs the golden hash, the frozen projects and a script on it under qemu.
# usage: arm.sh SCRATCH_FOLDER
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
mkdir -p "$1"/apt/{lists,archives}/partial
cd "$1"
sysroot=$PWD/sysroot

# apt keeps its lists and packages here, so the system gains no architecture.
apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::Cache="$PWD/apt"
    -o Dir::State::Lists="$PWD/apt/lists" -o Dir::State::Status=/dev/null)
"${apt[@]}" update || echo "Some package lists could not be updated." >&2
"${apt[@]}" install --download-only --no-install-recommends libpng-dev libisal-dev libxxhash-dev zlib1g-dev \
    libcjson-dev libunistring-dev libstb-dev libmicrohttpd-dev liblua5.4-dev
for package in apt/archives/*.deb; do
    dpkg-deb --extract "$package" "$sysroot"
done

PKG_CONFIG_SYSROOT_DIR=$sysroot PKG_CONFIG_LIBDIR=$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig \
    cmake -S "$root" -B build -G Ninja --log-level=WARNING -DCMAKE_SYSTEM_NAME=Linux \
    -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_SYSROOT="$sysroot" \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O2 -DMAPC_WERROR=ON -DMAPC_TESTS=OFF -DMAPC_SDL2=OFF
cmake --build build --target mapc mapc-play

cat >mapc <<END
#!/bin/sh
exec qemu-aarch64 -L '$sysroot' '$PWD/build/bin/mapc' "\$@"
END
chmod +x mapc
for suite in golden frozen; do
    MAPC=$PWD/mapc PYTHONUTF8=1 /usr/bin/python3 -B "$root/tests/support/run_suite.py" "$suite.log" \
        /usr/bin/python3 -Bu "$root/tests/support/run_unittest.py" "$root/tests/$suite/${suite}_test.py"
done
formats=$root/testdata/formats
qemu-aarch64 -L "$sysroot" build/bin/mapc-play "$formats/1-edits/map.pack" --headless \
    --rules "$formats/2/rules.lua" --replay "$formats/2/rules.replay"
