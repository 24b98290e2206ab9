# shellcheck shell=bash
# Shared by the scripts: installs what is missing, and builds. Writes only to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_dir=$root/build
cores=$(getconf _NPROCESSORS_ONLN)

build_packages=(g++ cmake make ninja-build libgmp-dev libmpfr-dev libflint-dev libcgal-dev libboost-dev
  libtbb-dev libcli11-dev nlohmann-json3-dev libfmt-dev doctest-dev)
# Independent tools that the tests compare with, or hand our output to.
test_packages=(lrslib libcdd-tools 4ti2 z3 singular-ui singular-modules singular-data graphviz
  python3-sympy)
# Large, so only CI installs them. Tests that need one are skipped without it.
document_packages=(texlive-latex-recommended texlive-latex-extra texlive-pictures chromium)
python_packages=(python3-dev pybind11-dev python3-setuptools python3-numpy python3-sympy)

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

is_installed() {
  [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

install_packages() {
  local package missing=()
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  [ ${#missing[@]} = 0 ] && return
  if ! command -v apt-get >/dev/null; then
    echo "This needs the equivalents of these Debian packages: ${missing[*]}"
    return
  fi
  echo "Installing ${missing[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
} >&2 </dev/null

install_build_packages() {
  install_packages "${build_packages[@]}"
  # Arb is a package of its own before FLINT 3.
  [ -e /usr/include/flint/arb.h ] || install_packages libflint-arb-dev
}

# build TARGET [CMAKE OPTION...]
build() {
  local target=$1
  shift
  if [ $# != 0 ] || [ ! -e "$build_dir/pomgeo" ]; then
    CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$build_dir" \
      -DCMAKE_UNITY_BUILD=ON --log-level=WARNING "$@"
  fi
  cmake --build "$build_dir" --target "$target" --parallel "$cores" |
    { grep --line-buffered -v -e 'Built target' -e 'no work to do' -e 'Re-checking globbed' || true; }
} >&2 </dev/null

run_tests() {
  ctest --test-dir "$build_dir" --output-on-failure --no-tests=error --parallel "$cores"
}
