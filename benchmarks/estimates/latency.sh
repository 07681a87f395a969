#!/usr/bin/env bash
# For each exercise with a speed check on the GPU: the time and the memory of estimating its reference for the first time,
# and again after an edit. The PTX engine is compiled beforehand. It needs GNU time.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
warpwise=${WARPWISE:-$root/build/bin/warpwise}
course=$(mktemp -d)
trap 'rm -rf "$course"' EXIT

cp -r "$root"/{course.toml,include,exercises,solutions} "$course"
rm -rf "$course"/solutions/*/*/{wrong,alternatives}
cd "$course"
export WARPWISE_CACHE=$course/cache
"$warpwise" run "$root/benchmarks/triad.cu" --estimate >/dev/null

grep -l SPEED_CHECK exercises/*/*/speed.cu | while IFS=/ read -r _ chapter id _; do
    env time -f "$id, first: %e s" "$warpwise" bench "$id" --estimate >/dev/null
    for file in "solutions/$chapter/$id"/*.cu; do echo "// edited at $(date +%s%N)" >>"$file"; done
    env time -f "$id, edited: %e s, and %M kB in the largest process" "$warpwise" bench "$id" --estimate >/dev/null
done
