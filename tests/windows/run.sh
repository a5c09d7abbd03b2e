#!/usr/bin/env bash
# Runs the Windows programs under Wine, in a folder with spaces and Turkish letters.
# usage: run.sh WINDOWS_PROGRAMS LINUX_PROGRAMS WORLD [FILE [TEST...]]
set -euo pipefail
(($# >= 3)) || { sed -n 's/^# usage/usage/p' "$0" >&2 && exit 2; }
tests=$(realpath "$(dirname "$0")/..")
MAPC_WINDOWS=$(realpath "$1") MAPC_LINUX=$(realpath "$2")/mapc MAPC_WORLD=$(realpath "$3")
scratch=$(mktemp -d)
export MAPC_WINDOWS MAPC_LINUX MAPC_WORLD MAPC_TOOLS=$scratch/tools MAPC_NO_SKIPS=1
export TMPDIR="$scratch/Iğdır haritası ŞÇ" WINEPREFIX=$scratch/wine WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe= # no downloads, and no menu entries
export PYTHONPATH=$tests/golden
unset DISPLAY
trap 'wineserver -k; wineserver -w; rm -rf "$scratch"' EXIT
mkdir "$TMPDIR" "$MAPC_TOOLS" "$WINEPREFIX"
# Or else Wine would start its services anew for each command.
wineserver -p
wineboot &>"$scratch/wine.log" || { cat "$scratch/wine.log" && false; }

x86_64-w64-mingw32-windres "$tests/../cmd/packaging/windows/program.rc" "$scratch/manifest.o"
for tool in git hold; do
    x86_64-w64-mingw32-gcc -std=c17 -Wall -Wextra -Werror -o "$MAPC_TOOLS/$tool.exe" \
        "$tests/windows/$tool.c" "$scratch/manifest.o" -lws2_32
done
# shellcheck disable=SC2016 # for the script that is written
printf '#!/bin/sh\nexec wine "$MAPC_WINDOWS/mapc.exe" "$@"\n' >"$MAPC_TOOLS/mapc"
chmod +x "$MAPC_TOOLS/mapc"

# suite FILE [TEST...]
suite() {
    echo "-- $1"
    MAPC=$MAPC_TOOLS/mapc MAPC_NO_CACHE=1 /usr/bin/python3 -B "$tests/support/run_suite.py" "$scratch/logs/log" \
        /usr/bin/python3 -Bu "$tests/support/run_unittest.py" "$tests/$1" "${@:2}"
}

if (($# > 3)); then
    suite "${@:4}"
    exit
fi
status=0
# The other tests of the hash vary Linux's locale and the bytes of a folder's name.
suite golden/golden_test.py Golden.test_thread_counts || status=1
suite frozen/frozen_test.py || status=1
for file in "$tests"/windows/*_test.py; do
    suite "windows/${file##*/}" || status=1
done
exit $status
