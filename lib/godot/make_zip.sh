#!/usr/bin/env bash
# Builds the add-on for Linux and Windows in FOLDER, and zips it with the demo beside that folder.
# usage: make_zip.sh FOLDER [CMAKE OPTION...]
set -euo pipefail
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
folder=$(realpath -m "${1:?usage: make_zip.sh FOLDER [CMAKE OPTION...]}")
godot=$("$root/lib/godot/get_godot.sh" "$folder/engine")
name=mapc-$(sed -n 's/^set(MAPC_VERSION \(.*\))$/\1/p' "$root/lib/pack/version.cmake")-godot
project=$folder/$name

# build_for SYSTEM CMAKE_OPTION...
build_for() {
    CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$folder/$1" --log-level=WARNING -DMAPC_ONLY_GODOT=ON \
        -DMAPC_PACK_INSTALL=OFF -DMAPC_GODOT="$godot" -DMAPC_GODOT_PROJECT="$project" "${@:2}"
    cmake --build "$folder/$1" --parallel "$(nproc)" --target mapc_godot
}

rm -rf "$project"
"$root/cmd/packaging/windows/libraries.sh" "$folder/libraries" mingw-w64 libgcc xxhash
build_for linux "${@:2}"
build_for windows -DCMAKE_TOOLCHAIN_FILE="$root/cmd/packaging/windows/toolchain.cmake" \
    -DMAPC_WINDOWS_LIBRARIES="$folder/libraries" "${@:2}"
mkdir "$project/addons/mapc/licenses"
cp "$folder"/libraries/licenses/*.txt "$project/addons/mapc/licenses"
cp "$root/docs/godot.md" "$project/addons/mapc/README.md"
cd "$folder"
cmake -E tar cf "../$name.zip" --format=zip "$name"
echo "The add-on and its demo are in $(realpath "../$name.zip")"
