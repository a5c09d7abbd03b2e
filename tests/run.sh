#!/usr/bin/env bash
# Runs the suites of a build folder in parallel. Then gives each one's counts, and what was skipped.
# usage: run.sh BUILD_FOLDER [CTEST OPTION...]
set -euo pipefail
shopt -s nullglob
cd "$1"

rm -rf logs
status=0
ctest --parallel "$(nproc)" --output-on-failure --no-tests=error "${@:2}" || status=$?

printf '\nThe counts of each suite, whose whole output is in %s/logs:\n' "$PWD"
skips=()
for log in logs/*; do
    suite=$(basename "$log" .log)
    # Criterion's closing line, or unittest's two.
    counts=$(sed -En 's/.*Synthesis: //p; s/^(Ran [0-9]+ tests?) in .*/\1:/p; /^(OK|FAILED)( \(.*\))?$/p' "$log")
    mapfile -t -O ${#skips[@]} skips < <(sed -n "s/^SKIPPED /  $suite, /p" "$log")
    printf '  %-24s %s\n' "$suite" "$(paste -sd ' ' <<<"${counts:-no tests ran}")"
done
if ((${#skips[@]})); then
    printf '\nSkipped, and why:\n'
    printf '%s\n' "${skips[@]}"
else
    printf '\nNothing was skipped.\n'
fi
exit $status
