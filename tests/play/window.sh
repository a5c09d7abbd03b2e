#!/usr/bin/env bash
# Plays the example in a real window, and checks the recording without one.
# usage: xvfb-run -a tests/play/window.sh PLAY PACK SCENARIO
set -euo pipefail
play=("$1" "$2")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

timeout 120 "${play[@]}" --scenario "$3" --save "$scratch/save" --record "$scratch/replay" \
    >"$scratch/out" &
game=$!
window=$(timeout 60 xdotool search --sync --onlyvisible --name '^mapc-play$')
xdotool mousemove --window "$window" 900 420

# The menu answers once the map has loaded.
until [[ -f $scratch/save ]]; do
    kill -0 "$game"
    xdotool key Escape s sleep 0.5
done
xdotool click 3 key Escape q
wait "$game"

read -r _ ticks _ <"$scratch/out"
played=$(tail -1 "$scratch/out")
replayed=$("${play[@]}" --headless --replay "$scratch/replay" | tail -1)
untouched=$("${play[@]}" --headless --scenario "$3" --ticks "${ticks%,}" | tail -1)
echo "in the window $played, replayed $replayed, without the order $untouched"
[[ $played == "$replayed" && $played != "$untouched" ]]
