#!/usr/bin/env bash
# Gradescope runs this once, as root, to make the image that every submission starts from.
set -euo pipefail
source=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

export DEBIAN_FRONTEND=noninteractive
apt-get update -q
apt-get install -y -q --no-install-recommends g++ cmake make binutils git ca-certificates bubblewrap \
    libboost-context-dev libarchive-dev libcapstone-dev libyaml-cpp-dev libmd-dev libmd4c-dev libutf8proc-dev libunistring-dev libseccomp-dev
# CMake downloads any of these that this release of the system lacks.
for package in doctest-dev libcli11-dev nlohmann-json3-dev libtomlplusplus-dev libfmt-dev; do
    apt-get install -y -q --no-install-recommends "$package" || true
done

cmake -S "$source/warpwise" -B "$source/build" -DBUILD_TESTING=OFF
cmake --build "$source/build" --target warpwise

if grep -qsE "^ *speed *= *.estimated" "$source/assignment.toml"; then
    apt-get install -y -q --no-install-recommends python3-pip
    XDG_DATA_HOME=$source/data "$source/build/bin/warpwise" toolkit install
fi

# Grading the starters compiles the checks now, rather than for each submission, and proves the bundle.
trial=$(mktemp -d)
mkdir "$trial/results"
cp -r "$source/course/exercises" "$trial/submission"
ln -s "$source" "$trial/source"
AUTOGRADER=$trial bash "$source/run_autograder"
rm -r "$trial"
