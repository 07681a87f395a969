#!/usr/bin/env bash
# Fuzzes the translator under the sanitizers. Needs clang++ with libFuzzer. Usage: run.sh [SECONDS]
set -euo pipefail
grader=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$grader/../build/fuzz
mkdir -p "$work/corpus"
clang++ -std=c++20 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -I "$grader" \
    "$grader/tests/fuzz/translator.cpp" "$grader"/toolchain/translate/*.cpp "$grader/support/text.cpp" -o "$work/translator"
cd "$work"
./translator -max_total_time="${1:-300}" -timeout=5 -max_len=1024 corpus "$grader"/tests/cases/{bugs,clean}
