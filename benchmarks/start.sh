#!/usr/bin/env bash
# The processor time from a fresh clone to a first verdict, with the packages already installed.
# Usage: benchmarks/start.sh [REVISION...]. By default it measures HEAD.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset WARPWISE_BUILD CXXFLAGS

for revision in "${@:-HEAD}"; do
    rm -rf "${work:?}"/*
    mkdir "$work/clone"
    git archive "$revision" | tar -x -C "$work/clone"

    # The starter fails its check, which is exit code 1.
    TIMEFORMAT='%U %S %R'
    { time (cd "$work/clone" && WARPWISE_CACHE=$work/cache ./warpwise check hello-world >"$work/log" 2>&1 || (($? == 1))); } 2>"$work/times" ||
        { cat "$work/log" && exit 1; }
    awk -v name="$revision" '{ printf "%-12s %4.0f s of processor time, %4.0f s by the clock\n", name, $1 + $2, $3 }' "$work/times"
done
