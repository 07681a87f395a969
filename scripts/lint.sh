#!/usr/bin/env bash
# Runs the linters over the repository. With --fix, formats the files in place instead. Needs a configured build/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
build=${WARPWISE_BUILD:-$PWD/build}
# shellcheck source=scripts/packages.sh
source scripts/packages.sh
need_programs clang-format:clang-format clang-tidy:clang-tidy shellcheck:shellcheck git:git

files() { git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do [[ ! -e $file ]] || echo "$file"; done; }

# A starter is formatted as its reference is: the one is generated from the other.
mapfile -t code < <(files '*.cpp' '*.h' '*.c' '*.cu' '*.cuh' |
    while read -r file; do [[ $file == exercises/* && -e solutions/${file#exercises/} ]] || echo "$file"; done)

if [[ ${1:-} == --fix ]]; then
    clang-format -i "${code[@]}"
    exit
fi

echo "clang-format: ${#code[@]} files"
clang-format --dry-run --Werror "${code[@]}"

echo "shellcheck"
files '*.sh' warpwise .ci/run | xargs shellcheck -x

tidy() { xargs -r -P "$(nproc)" -I{} clang-tidy --quiet {} "$@" 2> >(grep -v ' generated\.$' >&2); }

echo "clang-tidy: the grader and its tests"
files 'grader/*.cpp' ':!grader/tests/cases' | tidy -p "$build" --extra-arg=-Wno-error --extra-arg=-w

# Deliberately faulty samples (wrong/, faulty/, the starters) are formatted but not linted. clang cannot parse the CUDA
# Toolkit's headers, so CUDA files are left to nvcc.
echo "clang-tidy: checks, references and examples"
runtime=$build/lib/warpwise
files 'exercises/*/checks.cpp' 'exercises/*/speed.cpp' 'solutions/*.cpp' 'chapters/*.cpp' 'benchmarks/*.cpp' ':!*/wrong/*' ':!*/faulty/*' |
    while read -r file; do
        IFS=/ read -r _ chapter id _ <<<"$file"
        # A reference's own header comes before the starter's.
        [[ $file != exercises/* ]] || { mkdir -p "$build/lint/$id" && cp "exercises/$chapter/$id"/*.{h,cpp} "$build/lint/$id" 2>/dev/null || true; }
        [[ $file != exercises/* ]] || { cp "solutions/$chapter/$id"/*.h "$build/lint/$id" 2>/dev/null || true; }
        [[ $file != exercises/* ]] || file=$build/lint/$id/${file##*/}
        printf '%s\n' "$file" -- -std=c++20 -w "-Isolutions/$chapter/$id" "-Iexercises/$chapter/$id" \
            "-isystem$runtime/include" "-isystem$runtime/doctest" "-isystem$runtime/cuda"
    done | xargs -d '\n' -n 9 -P "$(nproc)" clang-tidy --quiet --config-file=.clang-tidy 2> >(grep -v ' generated\.$' >&2)
