#!/usr/bin/env bash
# Builds and runs the fuzz targets. docs/testing.md describes them.
set -euo pipefail

usage() {
    cat >&2 <<END
usage: $0 COMMAND FOLDER [TARGET...]
  build    compile the targets into FOLDER, with clang at the level of optimization FUZZ_LEVEL (2)
  replay   run each input of the committed corpus once
  fuzz     fuzz until each target has had FUZZ_SECONDS (600) of processor time, or has a finding.
           It takes up where it was stopped, and several may run at once on one FOLDER.
           Each round of FUZZ_ROUND (120) seconds first runs the corpus: raise it on a busy machine.
           With FUZZ_STOP_AFTER, it starts no round after that many seconds
  report   print the inputs, time and findings so far
END
    exit 2
}

(($# >= 2)) || usage
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
command=$1
mkdir -p "$2"
work=$(cd "$2" && pwd)
targets=("${@:3}")
((${#targets[@]})) || mapfile -t targets < <(basename -s _fuzz.c "$here"/*_fuzz.c)
ROUND_SECONDS=${FUZZ_ROUND:-120}
export UBSAN_OPTIONS=print_stacktrace=1 LC_ALL=C

enter_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch"
    cp "$here"/fixtures/* .
    touch made-by-run-sh
}

build() {
    cmake -S "$here/../.." -B "$work" -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=clang \
        -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="-O${FUZZ_LEVEL:-2} -g1" \
        -DMAPC_SANITIZE=address,undefined,fuzzer-no-link
    cmake --build "$work" --target "${targets[@]/%/_fuzz}"
}

# run TARGET ARGUMENT...: no small input may take long, or ask for much.
run() {
    "$work/bin/$1_fuzz" -timeout=60 -malloc_limit_mb=256 -rss_limit_mb=2048 "${@:2}"
}

replay() {
    enter_scratch
    for target in "${targets[@]}"; do
        local inputs=("$here/corpus/$target"/*)
        run "$target" "${inputs[@]}" >log 2>&1 || { cat log; exit 1; }
        echo "$target: $(grep -c '^Executed ' log) inputs pass"
    done
}

# total TARGET COLUMN: of the target's rounds, each a line of inputs and seconds.
total() {
    mkdir -p "$work/runs/$1"/{corpus,findings}
    touch "$work/runs/$1/rounds"
    awk -v column="$2" '{ sum += $column } END { printf "%d\n", sum }' "$work/runs/$1/rounds"
}

findings() {
    find "$work/runs/$1/findings" -type f ! -name 'slow-unit-*'
}

# round TARGET SECONDS
round() {
    local runs=$work/runs/$1 TIMEFORMAT='%U %S'
    { time run "$1" -max_total_time="$2" -print_final_stats=1 -artifact_prefix="$runs/findings/" \
        "$runs/corpus" "$here/corpus/$1" >"$runs/log" 2>&1 || true; } 2>seconds
    # A round starts by running the corpus again, and that is not counted.
    awk '/INITED/ { old = substr($1, 2) } /^stat::number_of_executed_units/ { all = $2 }
         FILENAME == "seconds" { seconds = $1 + $2 }
         END { if (all == "") exit 1; print old ? all - old : 0, seconds }' \
        "$runs/log" seconds >>"$runs/rounds" || { cat "$runs/log"; exit 1; }
}

# Takes a round of whichever free target has had the least time. False if none needs one.
take_turn() {
    local spent target left
    while read -r spent target; do
        left=$((${FUZZ_SECONDS:-600} - spent))
        exec 9>"$work/runs/$target/lock"
        if ((left > 0)) && [[ -z $(findings "$target") ]] && flock -n 9; then
            round "$target" $((left < ROUND_SECONDS ? left + 5 : ROUND_SECONDS))
            return
        fi
    done < <(for target in "${targets[@]}"; do echo "$(total "$target" 2) $target"; done | sort -n)
    return 1
}

fuzz() {
    enter_scratch
    while ((SECONDS < ${FUZZ_STOP_AFTER:-SECONDS + 1})) && take_turn; do :; done
    report
}

report() {
    local status=0
    for target in "${targets[@]}"; do
        printf '%-10s %12d inputs %6d s\n' "$target" "$(total "$target" 1)" "$(total "$target" 2)"
        if findings "$target" | grep .; then
            echo "  see $work/runs/$target/log; once it is fixed, move the input to corpus/$target"
            status=1
        fi
    done
    return $status
}

case $command in
build | replay | fuzz | report) "$command" ;;
*) usage ;;
esac
