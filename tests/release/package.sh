#!/usr/bin/env bash
# Each package must compile the example alone, and the .deb must be well made.
# usage: package.sh FOLDER, which holds mapc.deb, mapc.tar.gz, and the example's outputs in expected/
set -euo pipefail
cd "$1"

# A copyright file, a changelog and an address are for whoever publishes the package to give. The
# .deb has the tarball's layout, and so no folder for each architecture. It is one package, with the
# shared library and its link for the linker among the programs. CPack runs ldconfig from scripts, where
# Debian prefers a trigger.
KNOWN_TO_LINTIAN=no-copyright-file,no-changelog,malformed-contact,pkg-config-unavailable-for-cross-compilation
KNOWN_TO_LINTIAN+=,package-name-doesnt-match-sonames,link-to-shared-library-in-wrong-package
KNOWN_TO_LINTIAN+=,maintscript-calls-ldconfig,lacks-ldconfig-trigger

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# compile_example PREFIX
compile_example() {
    local map
    map=$(mktemp -d "$PWD/map.XXXX")
    cp -r "$1/share/doc/mapc/examples/anatolia/." "$map"
    [[ ! -e $map/build ]] || fail "$1 holds the example's outputs"
    (cd "$map" && "$1/bin/mapc" build --locked >/dev/null)
    diff -rq -x .mapc-cache "$map/build" expected
    "$1/bin/mapc-play" "$map/build/map.pack" --scenario "$map/scenario.txt" --headless --ticks 100 >/dev/null
    echo "$1 compiles and plays the example"
}

dpkg-deb --extract mapc.deb deb
mkdir tarball
tar --extract --file mapc.tar.gz --directory tarball --strip-components 1
compile_example "$PWD/deb/usr"
compile_example "$PWD/tarball"

for file in include/mapc/{pack,runtime}.h lib/libmapc_{pack,runtime}.a share/mapc/map.schema.json \
    share/man/man1/mapc{,-play}.1.gz share/bash-completion/completions/mapc \
    share/zsh/vendor-completions/_mapc share/fish/vendor_completions.d/mapc.fish; do
    [[ -s deb/usr/$file ]] || fail "the .deb lacks $file"
done
for prefix in deb/usr tarball; do
    grep -q 'Bitstream, Inc' $prefix/share/doc/mapc/font-license
    grep -q 'Redistributions in binary form' $prefix/share/doc/mapc/xxhash-license
    for library in libmapc_pack.so{,.0}; do
        [[ $(nm -D --defined-only "$prefix/lib/$library") == *" T mapc_open_file"* ]] ||
            fail "$prefix/lib/$library does not export the loader"
    done
    cmp $prefix/lib/libmapc_pack{,_static}.a
done

depends=$(dpkg-deb --field mapc.deb Depends)
for library in $(objdump --private-headers deb/usr/bin/* | awk '$1 == "NEEDED" { print $2 }' | sort -u); do
    owner=$(dpkg-query --search "*/$(cc -print-multiarch)/$library" | awk -F: 'NR == 1 { print $1 }')
    [[ " $depends " == *" $owner"[\ ,]* ]] || fail "$library is in $owner, which is not among: $depends"
done
lintian --allow-root --fail-on error,warning --suppress-tags "$KNOWN_TO_LINTIAN" mapc.deb
echo "The .deb depends on $depends"
