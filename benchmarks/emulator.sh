#!/usr/bin/env bash
# The emulator's speed and memory, with every checker on. Needs a built grader.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
warpwise=${WARPWISE:-../build/bin/warpwise}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

median() { sort -n "$1" | sed -n 5p; }

g++ -std=c++20 -O0 triple_loop.cpp -o "$work/plain"
for _ in {1..9}; do
    "$work/plain" >>"$work/plain.ms"
    "$warpwise" run --backend emulator tiled_product.cu >>"$work/tiled.ms"
done
awk -v plain="$(median "$work/plain.ms")" -v tiled="$(median "$work/tiled.ms")" \
    'BEGIN { printf "128^3 product: %.0f ms emulated, %.2f ms as a triple loop at -O0: %.0f x\n\n", tiled, plain, tiled / plain }'

printf '%-7s %9s %9s %11s %9s %9s\n' "" elements ms "touched MB" "extra MB" "x touched"
for kind in words bytes serial; do
    for count in 1000000 3000000 10000000; do
        printf '%-7s %9d ' $kind $count
        "$warpwise" run --backend emulator scaling.cu -- $kind $count
    done
done
