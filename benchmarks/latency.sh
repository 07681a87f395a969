#!/usr/bin/env bash
# How long `warpwise check saxpy` takes, against `nvcc -c` on the same file in the same run.
# Usage: benchmarks/latency.sh [ROUNDS]. Needs nvcc, GNU time and a built grader.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
warpwise=${WARPWISE:-$root/build/bin/warpwise}
rounds=${1:-11}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export WARPWISE_CACHE=$work/cache
exercise=12-threads-and-blocks/saxpy

# measure NAME EXPECTED-EXIT-CODE COMMAND...
measure() {
    local name=$1 expected=$2 code=0 start
    start=$(date +%s%N)
    /usr/bin/time -f %M -o "$work/memory" "${@:3}" >"$work/output" 2>&1 || code=$?
    echo "$((($(date +%s%N) - start) / 1000000))" >>"$work/$name.ms"
    tail -n 1 "$work/memory" >>"$work/$name.kb"
    if ((code != expected)); then
        cat "$work/output"
        exit 1
    fi
}

# edit SOURCE: a comment that no earlier round had makes it a new file.
edit() {
    { cat "$1" && echo "// $(date +%s%N)"; } >"$work/saxpy.cu"
}

median() { sort -n "$1" | sed -n "$(((rounds + 1) / 2))p"; }

check=("$warpwise" check saxpy --course "$root" --backend emulator --from "$work")
edit "$root/solutions/$exercise/saxpy.cu"
measure first 0 "${check[@]}"
for ((round = 0; round < rounds; ++round)); do
    sed 's/if (i < n) {/{/' "$root/solutions/$exercise/saxpy.cu" >"$work/unguarded"
    edit "$work/unguarded"
    measure failing 1 "${check[@]}"
    edit "$root/solutions/$exercise/saxpy.cu"
    measure passing 0 "${check[@]}"
    measure unchanged 0 "${check[@]}"
    measure nvcc 0 nvcc -c "$work/saxpy.cu" -I "$root/include" -I "$root/exercises/$exercise" -o "$work/saxpy.o"
done

printf '%-10s %9s %9s %22s\n' "" "median ms" "x nvcc" "largest process, MB"
for name in nvcc failing passing unchanged; do
    awk -v name=$name -v ms="$(median "$work/$name.ms")" -v nvcc="$(median "$work/nvcc.ms")" \
        -v kb="$(sort -n "$work/$name.kb" | tail -n 1)" 'BEGIN { printf "%-10s %9d %9.2f %22d\n", name, ms, ms / nvcc, kb / 1024 }'
done
