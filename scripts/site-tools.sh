# shellcheck shell=bash
# Sets up what the site is built and tested with. Needs $root and $build.

# shellcheck source=scripts/packages.sh
source "${root:?}/scripts/packages.sh"

venv=${build:?}/site-venv
export PYTHONPATH=$root/docs

# Installs a file of docs/ into the virtual environment, unless the pins are as they were last time.
need_python_packages() {
    local pins
    need_programs python3:python3 doxygen:doxygen
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))' || die "the site needs Python 3.10 or later"
    pins=$({ echo "$venv" && python3 --version && cat "$root"/docs/requirements*.txt; } | sha256sum)
    mkdir -p "$build"
    (
        flock 9
        if ! grep -qsxF "$pins" "$venv/.pins"; then
            python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
            python3 -m venv --clear "$venv"
            echo "$pins" >"$venv/.pins"
        fi
        [[ ! -e $venv/.has-$1 ]] || exit 0
        say "installing the Python packages in docs/$1"
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check -r "$root/docs/$1" >&2 ||
            die "could not install them"
        touch "$venv/.has-$1"
    ) 9>"$build/.site-lock"
}

need_browser() {
    command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null || need_programs chromium:chromium
    need_python_packages requirements-dev.txt
}
