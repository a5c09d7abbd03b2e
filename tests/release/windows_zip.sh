#!/usr/bin/env bash
# The zip must need nothing but Windows, carry its licenses, and do under Wine what Linux does.
# usage: windows_zip.sh ZIP FOLDER, which holds mapc and mapc-play for Linux. Wine's prefix is WINEPREFIX.
set -euo pipefail
zip=$(realpath "$1")
linux=$(realpath "$2")
export LC_ALL=C.UTF-8 WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='

# Wine has more than these, such as zlib1.dll, so it does not show that one is missing.
OF_WINDOWS=(advapi32 bcrypt gdi32 imm32 kernel32 msvcrt ole32 oleaut32 shell32 user32 version winmm ws2_32)
declare -A LICENSES=(
    [cjson]='Dave Gamble' [font]='Bitstream, Inc' [iconv]='public domain'
    [libgcc]='GCC RUNTIME LIBRARY EXCEPTION' [libmicrohttpd]='Christian Grothoff'
    [libpng]='PNG Reference Library License' [libunistring]='Bruno Haible' [mingw-w64]='License: ZPL-2.1'
    [sdl2]='Sam Lantinga' [stb]='Sean Barrett' [xxhash]='Redistributions in binary form' [zlib]='Mark Adler'
    [lua]='PUC-Rio'
    [LGPL-2.1]='Version 2.1, February 1999' [LGPL-3]='Version 3, 29 June 2007' [GPL-3]='Version 3, 29 June 2007')

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/Işık ve Gölge"
cd "$scratch/Işık ve Gölge"
cmake -E tar xf "$zip"
[[ $(ls -A) == "$(basename "$zip" .zip)" ]] || fail "the zip does not unpack into one folder of its name"
cd ./*

for file in mapc.exe mapc-play.exe mapc_pack.dll lib/libmapc_pack_shared.dll.a include/mapc/pack.h README.md \
    examples/rules/game.lua share/mapc/map.schema.json licenses/sources/lib{microhttpd,unistring}_*.orig.tar.?z; do
    [[ -s $file ]] || fail "the zip lacks $file"
done
for work in "${!LICENSES[@]}"; do
    grep -qF "${LICENSES[$work]}" "licenses/$work.txt" || fail "the zip lacks the license $work"
    grep -qF "$work.txt" licenses/README.txt || fail "licenses/README.txt does not name $work"
done

# Links that leave docs/ lead into the source, which no package holds.
links=$(grep -oP '\]\(\K(?!\.\./|\w+:)[^)# ]+' README.md docs/*.md)
while IFS=: read -r page target; do
    [[ -e $(dirname "$page")/$target ]] || fail "$page links to $target, which the zip lacks"
done <<<"$links"

for file in *.exe *.dll; do
    imports=$(x86_64-w64-mingw32-objdump --private-headers "$file" | grep -oP 'DLL Name: \K.*')
    for dll in ${imports,,}; do
        [[ -f $dll || " ${OF_WINDOWS[*]} " == *" ${dll%.dll} "* ]] || fail "$file needs $dll, which the zip lacks"
    done
done
for file in *.exe; do
    grep -q '>UTF-8</activeCodePage>' "$file" || fail "$file has no manifest"
done
grep -q SDL_VIDEODRIVER mapc-play.exe || fail "mapc-play.exe has no window"

[[ ! -e examples/anatolia/build ]] || fail "the zip holds the example's outputs"
cp -r examples/anatolia "$scratch/linux"
"$linux/mapc" build "$scratch/linux/map.json" --locked >/dev/null
wine mapc.exe build 'examples\anatolia\map.json' --locked >/dev/null
diff -rq -x .mapc-cache examples/anatolia "$scratch/linux"

play=(examples/anatolia/build/map.pack --scenario examples/anatolia/scenario.txt --headless --ticks 1000)
"$linux/mapc-play" "${play[@]}" >"$scratch/linux.out"
wine mapc-play.exe "${play[@]}" | diff --strip-trailing-cr "$scratch/linux.out" -
echo "Under Wine, the zip compiles and plays the example as Linux does"
