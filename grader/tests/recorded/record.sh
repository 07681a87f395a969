#!/usr/bin/env bash
# Records what a real GPU makes of the programs here. Needs a GPU, nvcc and ncu. Usage: record.sh [FOLDER]
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
out=${1:-$here}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for program in counts runtime intrinsics; do
    nvcc -std=c++20 -arch=native -O2 "$here/$program.cu" -o "$work/$program" &
done

# These are for the PTX engine, so the GPU is given the very PTX that the engine runs.
architecture=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader -i 0 | tr -d .)
for program in instructions tensor_cores libraries objects; do
    nvcc -std=c++20 -gencode "arch=compute_80,code=sm_$architecture" "$here/$program.cu" -lcublas -o "$work/$program" &
done
wait

for program in intrinsics instructions tensor_cores libraries objects; do
    "$work/$program" >"$out/$program.txt"
done
for part in calls null misaligned assert; do
    echo "== $part"
    "$work/runtime" $part 2>/dev/null
done >"$out/runtime.txt"

metrics=(l1tex__t_{requests,sectors}_pipe_lsu_mem_global_op_{ld,st}.sum l1tex__data_pipe_lsu_wavefronts_mem_shared_op_{ld,st}.sum)
{
    echo "# $(nvidia-smi --query-gpu=name --format=csv,noheader -i 0), nvcc $(nvcc --version | grep -o 'V[0-9][0-9.]*'), Nsight Compute $(ncu --version | grep -o 'Version [0-9.]*')"
    echo name,global_load_requests,global_store_requests,global_load_sectors,global_store_sectors,shared_load_wavefronts,shared_store_wavefronts
    ncu --clock-control none --metrics "$(IFS=, && echo "${metrics[*]}")" "$work/counts" |
        awk -v order="${metrics[*]}" '
            BEGIN { n = split(order, names) }
            /Context [0-9]/ { kernel = $1; sub(/\(.*/, "", kernel) }
            /^ *l1tex__/ {
                gsub(/,/, "", $NF)
                value[$1] = $NF
                if (++seen % n == 0) {
                    for (i = 1; i <= n; ++i) kernel = kernel "," value[names[i]]
                    print kernel
                }
            }'
} >"$out/counts.csv"
