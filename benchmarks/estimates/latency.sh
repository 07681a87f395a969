#!/usr/bin/env bash
# For each exercise with a speed check on the GPU: the time and the memory of estimating its reference after an edit.
# The check itself is compiled beforehand. It needs GNU time.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
warpwise=${WARPWISE:-$root/build/bin/warpwise}
course=$(mktemp -d)
trap 'rm -rf "$course"' EXIT

cp -r "$root"/{course.toml,include,exercises,solutions} "$course"
rm -rf "$course"/solutions/*/*/{wrong,alternatives}
cd "$course"

grep -l SPEED_CHECK exercises/*/*/speed.cu | while IFS=/ read -r _ chapter id _; do
    "$warpwise" bench "$id" --estimate >/dev/null
    for file in "solutions/$chapter/$id"/*.cu; do echo "// edited at $(date +%s%N)" >>"$file"; done
    env time -f "$id: %e s, and %M kB in the largest process" "$warpwise" bench "$id" --estimate >/dev/null
done
