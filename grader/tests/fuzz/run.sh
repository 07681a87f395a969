#!/usr/bin/env bash
# Fuzzes the translator or the PTX parser under the sanitizers. Needs clang++ with libFuzzer.
# Usage: run.sh [SECONDS [translator|ptx]]
set -euo pipefail
grader=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
target=${2:-translator}
work=$grader/../build/fuzz/$target
mkdir -p "$work/corpus"

if [[ $target == ptx ]]; then
    sources=("$grader"/emulator/ptx/{lexer,parser}.cpp)
    cp "$grader/tests/fuzz/sample.ptx" "$work/corpus"
    options=(-max_len=2048 corpus)
else
    sources=("$grader"/toolchain/translate/*.cpp "$grader/support/text.cpp")
    options=(-max_len=1024 corpus "$grader"/tests/cases/{bugs,clean})
fi

clang++ -std=c++20 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -I "$grader" \
    "$grader/tests/fuzz/$target.cpp" "${sources[@]}" -o "$work/fuzzer"
cd "$work"
./fuzzer -max_total_time="${1:-300}" -timeout=5 "${options[@]}"
