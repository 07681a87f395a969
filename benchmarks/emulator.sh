#!/usr/bin/env bash
# The speed and memory of the emulator's two engines. Needs a built grader, nvcc and two cores.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
warpwise=${WARPWISE:-../build/bin/warpwise}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

rounds=9
median() { sort -n "$work/$1" | sed -n "$(((rounds + 1) / 2))p"; }
ratio() { awk -v a="$1" -v b="$2" 'BEGIN { printf "%.1f", a / b }'; }

g++ -std=c++20 -O0 triple_loop.cpp -o "$work/triple_loop"
for ((round = 0; round < rounds; ++round)); do "$work/triple_loop" >>"$work/plain"; done
printf 'The 128^3 product as a triple loop at -O0: %s ms\n\n' "$(median plain)"

printf '%-14s %10s %10s %6s %13s %6s\n' "" "source ms" "PTX ms" x "unchecked ms" x
for program in tiled_product vector_sum; do
    rm -f "$work"/{source,ptx,unchecked}
    for ((round = 0; round < rounds; ++round)); do
        "$warpwise" run --engine source $program.cu >>"$work/source"
        "$warpwise" run --engine ptx $program.cu >>"$work/ptx"
        "$warpwise" run --unchecked $program.cu >>"$work/unchecked"
    done
    printf '%-14s %10s %10s %6s %13s %6s\n' $program "$(median source)" "$(median ptx)" "$(ratio "$(median source)" "$(median ptx)")" \
        "$(median unchecked)" "$(ratio "$(median source)" "$(median unchecked)")"
done

two=$(taskset -c 0,1 "$warpwise" run --unchecked -D N=1024 tiled_product.cu)
one=$(taskset -c 0 "$warpwise" run --unchecked -D N=1024 tiled_product.cu)
printf '\nUnchecked, a 1024^3 product: %s ms on one core and %s on two, %s x\n' "$one" "$two" "$(ratio "$one" "$two")"
printf 'Unchecked, a triad of 80 million doubles, with its fill: %s ms\n\n' "$("$warpwise" run --unchecked triad.cu)"

printf '%-7s %-7s %9s %9s %11s %9s %9s\n' engine "" elements ms "touched MB" "extra MB" "x touched"
for engine in source ptx; do
    for kind in words bytes; do
        for count in 1000000 10000000; do
            printf '%-7s %-7s %9d ' $engine $kind $count
            "$warpwise" run --engine $engine scaling.cu -- $kind $count 2>/dev/null
        done
    done
done
