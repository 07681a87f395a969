#!/usr/bin/env bash
# Grades classes of 20 and 200 students, with 5 exercises each and every answer different, on the emulator alone.
# Usage: benchmarks/class.sh [small] [large]. Run it on two idle cores, as with taskset.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
warpwise=${WARPWISE:-$PWD/build/bin/warpwise}
exercises=(hello-world collatz-steps global-index bounds-guard matrix-add)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export WARPWISE_NVCC=none
"$warpwise" samples "${exercises[@]}" --into "$work/samples" >/dev/null

# One answer in four is a wrong one. A last line makes each different from every other.
make_class() {
    local student id file answers
    for ((student = 0; student < $1; ++student)); do
        mkdir -p "$work/class$1/s$student"
        for id in "${exercises[@]}"; do
            file=$(echo solutions/*/"$id/${id//-/_}".c*)
            answers=("$work"/samples/*/"$id"/wrong/*/"${file##*/}")
            ((student % 4 == 3)) || answers=("$file")
            { cat "${answers[student / 4 % ${#answers[@]}]}" && echo "int student_$student;"; } >"$work/class$1/s$student/${file##*/}"
        done
    done
}

# Runs a command, and prints its milliseconds and the most memory that the grader's own process held.
measure() {
    local label=$1 start peak=0 now
    start=$(date +%s%N)
    "${@:2}" >"$work/log" 2>&1 &
    while now=$(awk '/^VmHWM/ { print $2 }' "/proc/$!/status" 2>/dev/null) && [[ -n $now ]]; do
        peak=$now
        timeout 0.5 tail --pid $! --sleep-interval 0.05 -f /dev/null || true
    done
    wait $! || { cat "$work/log" && return 1; }
    printf '%-36s %8d ms %5d MB\n' "$label" $((($(date +%s%N) - start) / 1000000)) $((peak / 1024))
}

# Each run starts with nothing in the cache.
grade() {
    WARPWISE_CACHE=$work/cache-$1-$2 exec "$warpwise" grade "$work/class$1" --out "$work/out-$1-$2" --jobs "$2" \
        --exercises "$(IFS=, && echo "${exercises[*]}")" --backend emulator --seed 1
}

check_alone() {
    local student
    for ((student = 0; student < 20; ++student)); do
        WARPWISE_CACHE=$work/cache-alone "$warpwise" check "${exercises[@]}" --from "$work/class20/s$student" --backend emulator || (($? == 1))
    done
}

if [[ " ${*:-small} " == *" small "* ]]; then
    make_class 20
    measure "20 students, each by a lone check" check_alone
    measure "20 students, one core" grade 20 1
    measure "20 students, two cores" grade 20 2
fi
if [[ " ${*:-large} " == *" large "* ]]; then
    make_class 200
    measure "200 students, two cores" grade 200 2
    measure "the same again" grade 200 2
fi
