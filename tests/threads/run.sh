#!/usr/bin/env bash
# Runs every command that uses threads. The argument is a folder of programs that were built with
# MAPC_SANITIZE=thread.
set -euo pipefail
bin=$(cd "$1" && pwd)
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
RACE=66
export TSAN_OPTIONS=halt_on_error=1:exitcode=$RACE

# expect STATUS PROGRAM ARGUMENT...
expect() {
    local status=0
    "$bin/$2" "${@:3}" >log 2>&1 || status=$?
    if ((status != $1)); then
        cat log
        echo "FAILED: ${*:2} gave status $status, not $1" >&2
        exit 1
    fi
    echo "ok: ${*:2}"
}

expect $RACE race
cp "$root"/testdata/anatolia/{*.png,*.csv,*.geojson,map.json,keys.jsonl} .
expect 0 mapc build --threads 4 --locked
expect 0 mapc build --threads 4 # which the cache answers
expect 0 mapc edit split location/konya --threads 4
/usr/bin/python3 -B "$root/tests/threads/drafts.py" "$bin/mapc"
cp "$root/testdata/anatolia/keys.jsonl" .
rm -r build edits.txt
cp keys.jsonl old.jsonl
cat >map.json <<END
{"bounds": [19, 34, 45, 43.1], "names": {"csv": "towns.csv", "invent": true}, "min_area": 2,
 "preview": {"relief": true, "names": true}, "rivers": "rivers.geojson",
 "layers": [{"image": "areas.png", "legend": "legend.csv"}, {"mask": "impassable.png"}],
 "density": "density.png", "elevation": "density.png", "archipelago": true,
 "locations": {"land": 6000, "impassable": 50, "sea": 300}}
END
expect 0 mapc build --threads 4 --max-retired 1000
expect 0 mapc diff old.jsonl keys.jsonl
mkdir game
grep -o '"key":"[a-z0-9_]*"' old.jsonl | split -l 100 - game/keys
expect 0 mapc check game --waive '*'
for format in eu5 hoi4 geojson; do
    expect 0 mapc export $format --threads 4 --to $format
done
# At another size, the coasts of the exported polygons run through pixels.
cat >geojson/map.json <<END
{"size": [900, 530], "bounds": [19, 34, 45, 43.1], "locations": {"land": 300, "sea": 50},
 "layers": [{"geojson": "areas.geojson", "area": "key", "kind": "land", "where": {"kind": "land"}},
            {"geojson": "areas.geojson", "kind": "lake", "where": {"kind": "lake"}}]}
END
expect 0 mapc build geojson/map.json --threads 4
expect 0 mapc-play build/map.pack --headless --ticks 300 --threads 4
expect 0 pan build/map.pack
