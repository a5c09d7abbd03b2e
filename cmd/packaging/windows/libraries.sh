#!/usr/bin/env bash
# Builds mapc's libraries for Windows from the distribution's packages, with their licenses.
# usage: libraries.sh PREFIX [LIBRARY...]
set -euo pipefail

LIBRARIES=(mingw-w64 libgcc zlib xxhash stb libpng cjson libunistring libmicrohttpd iconv sdl2 lua)
TARGET=x86_64-w64-mingw32
CC=("$TARGET-gcc-win32" -O2 -DNDEBUG)

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
mkdir -p "${1:?usage: libraries.sh PREFIX [LIBRARY...]}"/{bin,include,lib/pkgconfig,licenses/sources}
prefix=$(realpath "$1")
(($# == 1)) || LIBRARIES=("${@:2}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod a+rx "$work" # for the user that apt downloads as
vendor=$(dpkg-vendor --query Vendor)

# With lists of its own, apt needs neither root nor a change to the system's sources.
APT=(apt-get -qq -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache")
APT_SOURCES=("${APT[@]}" -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=-)

# list_sources APT...: the distribution's own archives, with their security updates.
list_sources() {
    # shellcheck disable=SC2016 # these are apt's variables
    "$@" indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' \
        "Origin: $vendor" | sort -u | grep -v -e '-backports ' >"$work/sources.list"
}

update_sources() {
    mkdir -p "$work/lists/partial" "$work/cache"
    if ! list_sources apt-get; then
        # A container often has no lists. One broken source fails the update, but not the others.
        "${APT[@]}" update || true
        list_sources "${APT[@]}" || { echo "apt knows no archive of $vendor." >&2 && exit 3; }
    fi
    "${APT_SOURCES[@]}" update
}

# credit SOURCE_PACKAGE VERSION [FILE]: writes the library's notice, with the licenses it points to.
credit() {
    local text license
    text=$(cat "${@:3}")
    printf "From %s's source package %s, version %s. To get it: apt-get source %s=%s\n\n%s\n\n" \
        "$vendor" "$1" "$2" "$1" "$2" "$text" >"$work/notice"
    for license in /usr/share/common-licenses/*; do
        if grep -qP "\Q$license\E(?![-\w]|\.\d)" <<<"$text"; then
            cp "$license" "$prefix/licenses/${license##*/}.txt"
        fi
    done
}

# credit_installed PACKAGE
credit_installed() {
    credit "$(dpkg-query --show --showformat='${source:Package}' "$1")" \
        "$(dpkg-query --show --showformat='${source:Version}' "$1")" "/usr/share/doc/$1/copyright"
}

# unpack SOURCE_PACKAGE: enters its patched source, and sets `package` and `version`.
unpack() {
    [[ -d $work/lists ]] || update_sources
    ((EUID != 0)) || chown _apt .
    "${APT_SOURCES[@]}" source --download-only --only-source "$1" >/dev/null
    dpkg-source -q --no-check --extract ./*.dsc source >/dev/null # apt has checked it
    cd source
    package=$1
    version=$(dpkg-parsechangelog --show-field Version)
}

# compile OPTION... -- FILE...
compile() {
    local options=()
    while [[ $1 != -- ]]; do
        options+=("$1")
        shift
    done
    printf '%s\n' "${@:2}" | xargs -n 1 -P "$(nproc)" "${CC[@]}" -I"$prefix/include" "${options[@]}" -c
}

archive() {
    rm -f "$prefix/lib/lib$1.a"
    "$TARGET-ar" rcs "$prefix/lib/lib$1.a" ./*.o
}

# link_lgpl NAME OPTION...: the LGPL asks that a user can replace the library, and has its source.
link_lgpl() {
    "${CC[@]}" -shared -static-libgcc -s -o "$prefix/bin/lib$1.dll" ./*.o "${@:2}" \
        -Wl,--out-implib,"$prefix/lib/lib$1.dll.a"
    rm -f "$prefix/licenses/sources/$package"_*
    cp ../"$package"_* "$here"/{libraries.sh,toolchain.cmake} "$prefix/licenses/sources"
}

# describe NAME LIBS: for pkg-config.
describe() {
    # shellcheck disable=SC2016 # this is pkg-config's variable
    printf 'Name: %s\nDescription: for mapc\nVersion: %s\nCflags: -I%s/include\nLibs: -L%s/lib %s\n' \
        "$1" "${version%-*}" '${pcfiledir}/../..' '${pcfiledir}/../..' "$2" >"$prefix/lib/pkgconfig/$1.pc"
}

build_mingw-w64() {
    credit_installed mingw-w64-common
}

build_libgcc() {
    credit_installed gcc-mingw-w64-base
}

build_zlib() {
    cp "/usr/$TARGET"/include/{zlib,zconf}.h "$prefix/include"
    cp "/usr/$TARGET/lib/libz.a" "$prefix/lib"
    credit_installed libz-mingw-w64-dev
}

build_xxhash() {
    cp /usr/include/xxhash.h "$prefix/include"
    credit_installed libxxhash-dev
}

build_stb() {
    cp /usr/include/stb/stb_truetype.h "$prefix/include"
    credit_installed libstb-dev
}

build_libpng() {
    unpack libpng1.6
    cp scripts/pnglibconf.h.prebuilt pnglibconf.h
    compile -DPNG_INTEL_SSE -- png{,error,get,mem,pread,read,rio,rtran,rutil,set,trans}.c \
        png{wio,write,wtran,wutil}.c intel/*.c
    archive png
    cp png.h pngconf.h pnglibconf.h "$prefix/include"
    credit "$package" "$version" LICENSE
}

build_cjson() {
    unpack cjson
    # Or else the program would export these functions.
    sed -i '1i #define CJSON_HIDE_SYMBOLS' cJSON.h
    compile -D__USE_MINGW_ANSI_STDIO=1 -- cJSON.c
    archive cjson
    cp cJSON.h "$prefix/include"
    describe libcjson -lcjson
    credit "$package" "$version" LICENSE
}

# Only what mapc calls. Its configure script alone takes longer than all else here.
build_libunistring() {
    unpack libunistring
    local header
    mkdir -p include/unistring
    for header in uni{types,str,norm,ctype,case}; do
        sed -E 's/@GNULIB_\w+_DLL_VARIABLE@/LIBUNISTRING_DLL_VARIABLE/; s/@HAVE_UNISTRING_WOE32DLL_H@/1/' \
            "lib/$header.in.h" >"include/$header.h"
    done
    cp lib/unistring/{cdefs,inline}.h include/unistring
    sed 's/@DLL_VARIABLE@/__declspec(dllimport)/' lib/unistring/woe32dll.in.h >include/unistring/woe32dll.h
    echo '#include <stdbool.h>' >include/unistring/stdbool.h
    echo '#include <stdint.h>' >include/unistring/stdint.h
    cp -r include "$prefix"
    printf '%s\n' '#include <stdbool.h>' '#define HAVE_INLINE 1' '#define _GL_CONFIG_H_INCLUDED 1' \
        '#define _GL_ATTRIBUTE_FALLTHROUGH __attribute__((fallthrough))' >config.h
    compile -I. -Ilib -DIN_LIBUNISTRING -- lib/unictype/combiningclass.c lib/unicase/toupper.c \
        lib/unistr/u8-{check,cpy,mbtoucr,mbtouc-unsafe,mbtouc-unsafe-aux,uctomb,uctomb-aux}.c \
        lib/uninorm/{u8-normalize,nfc,nfd,composition,canonical-decomposition}.c \
        lib/uninorm/{decompose-internal,decomposition-table}.c
    link_lgpl unistring
    credit "$package" "$version" debian/copyright
}

# With the settings that it brings for Visual Studio, less the features that mapc does not use.
build_libmicrohttpd() {
    unpack libmicrohttpd
    local newer=(src/microhttpd/mhd_panic.c) # from version 1.0 on
    [[ -f ${newer[0]} ]] || newer=()
    sed -E -e '/^#define (MSVC|[BD]AUTH_SUPPORT|HAVE_POSTPROCESSOR|UPGRADE_SUPPORT) /d' \
        -e 's/_MSC_VER/1900/; s/__forceinline/inline/' w32/common/MHD_config.h >MHD_config.h
    compile -I. -Isrc/include -DBUILDING_MHD_LIB -DMHD_W32DLL -D_WIN32_WINNT=0x0A00 \
        -D__USE_MINGW_ANSI_STDIO=1 -- \
        src/microhttpd/{connection,daemon,internal,memorypool,reason_phrase,response}.c \
        src/microhttpd/{sysfdsetsize,tsearch,mhd_{compat,itc,mono_clock,send,sockets,str,threads}}.c \
        "${newer[@]}"
    link_lgpl microhttpd -lws2_32
    cp src/include/microhttpd.h "$prefix/include"
    describe libmicrohttpd -lmicrohttpd
    credit "$package" "$version" debian/copyright
}

# GLib holds a copy of win-iconv, which has no package of its own.
build_iconv() {
    unpack glib2.0
    compile -- glib/win_iconv.c
    archive iconv
    { echo '#include <stddef.h>' && grep -E '^(typedef .* iconv_t|\w+ iconv(_open|_close)?\(.*\));' glib/win_iconv.c; } \
        >"$prefix/include/iconv.h"
    sed '/\*\//q' glib/win_iconv.c | credit "$package" "$version"
}

# With C99's printf, so that a script writes numbers as it does on Linux.
build_lua() {
    unpack lua5.4
    sed -i '/deb-multiarch/d' src/luaconf.h
    rm src/{lua,luac,linit,liolib,loslib,loadlib,ldblib,lcorolib}.c
    compile -D__USE_MINGW_ANSI_STDIO=1 -- src/*.c
    archive lua5.4
    cp src/{lua,luaconf,lualib,lauxlib}.h "$prefix/include"
    credit "$package" "$version" debian/copyright
}

# Only a window and its events.
build_sdl2() {
    unpack libsdl2
    sed -i '/^project(/s/ CXX//' CMakeLists.txt # its C++ is for other systems
    # Reading this header again for each file would take half of the time.
    echo 'target_precompile_headers(SDL2-static PRIVATE <intrin.h>)' >>CMakeLists.txt
    cmake -S . -B build -G Ninja --log-level=ERROR -Wno-dev \
        -DCMAKE_TOOLCHAIN_FILE="$here/toolchain.cmake" \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_C_FLAGS='-O1 -DNDEBUG' -DSDL2_DISABLE_SDL2MAIN=ON \
        -DSDL_{SHARED,TEST,AUDIO,RENDER,JOYSTICK,HAPTIC,HIDAPI,POWER,SENSOR,LOCALE,MISC,FILESYSTEM}=OFF \
        -DSDL_{OPENGL,OPENGLES,VULKAN,DIRECTX,XINPUT,WASAPI,RENDER_D3D,OFFSCREEN,SYSTEM_ICONV}=OFF >build.log
    cmake --build build --target install >>build.log || { cat build.log && false; }
    credit "$package" "$version" debian/copyright
}

for library in "${LIBRARIES[@]}"; do
    # The notice comes last, and so tells that the library is whole.
    notice=$prefix/licenses/$library.txt
    if [[ ! $notice -nt $here/libraries.sh ]]; then
        echo "Making $library for Windows"
        mkdir "$work/$library"
        cd "$work/$library"
        "build_$library"
        mv "$work/notice" "$notice"
    fi
done
