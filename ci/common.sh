# shellcheck shell=sh
# What ci/demo, ci/test and ci/gpu-check share. They run in the source directory.

JOBS=$(getconf _NPROCESSORS_ONLN)

# CMake's default needs make. The variable also reaches the projects that tests configure.
if ! command -v make >/dev/null && { command -v ninja || command -v ninja-build; } >/dev/null; then
  export CMAKE_GENERATOR="${CMAKE_GENERATOR:-Ninja}"
fi

step() {
  printf '\n== %s\n' "$*"
}

# Shows a command's output only if it fails.
quietly() {
  if ! output=$("$@" 2>&1); then
    printf '%s\n' "$output" >&2
    return 1
  fi
}

# logged FILE COMMAND...: shows a command's output as it comes, and keeps a copy.
logged() {
  log=$1
  shift
  # A pipe loses the exit status, so a file carries it.
  rm -f "$log.passed"
  { "$@" 2>&1 && touch "$log.passed"; } | tee "$log"
  [ -f "$log.passed" ]
}

# quietly_logged FILE COMMAND...: keeps a command's output, and shows it only if it fails.
quietly_logged() {
  log=$1
  shift
  rm -f "$log.passed"
  if ! "$@" >"$log" 2>&1; then
    cat "$log" >&2
    return 1
  fi
  touch "$log.passed"
}

# install_package DIRECTORY: builds GpuStack there, and sets PREFIX to its installation.
install_package() {
  PREFIX=$PWD/$1/install
  tree=$1/package
  step "Building GpuStack and installing it in $1/install"
  # A tree keeps the generator of its first run, even one that failed for want of make.
  grep -qsx "CMAKE_GENERATOR:INTERNAL=${CMAKE_GENERATOR:-Unix Makefiles}" "$tree/CMakeCache.txt" ||
    rm -rf "$tree"
  mkdir -p "$tree"
  quietly_logged "$tree/configure.log" \
    cmake -S . -B "$tree" -DCMAKE_BUILD_TYPE=Release &&
    quietly_logged "$tree/build.log" cmake --build "$tree" --parallel "$JOBS" &&
    quietly_logged "$tree/install.log" cmake --install "$tree" --prefix "$PREFIX"
}

# try_project DIRECTORY NAME CTEST_OPTION [CMAKE_OPTION...]: builds a test project afresh and runs
# its tests, leaving the logs that ci/summarize reads.
try_project() {
  tree=$PWD/$1/$2
  project=test-projects/$2
  ctest_option=$3
  shift 3
  step "Building and testing $project"
  rm -rf "$tree"
  mkdir -p "$tree"
  logged "$tree/configure.log" cmake -S "$project" -B "$tree" "-DGpuStack_ROOT=$PREFIX" "$@" &&
    quietly_logged "$tree/build.log" cmake --build "$tree" --parallel "$JOBS" &&
    logged "$tree/ctest.log" ctest --test-dir "$tree" --no-tests=error "$ctest_option"
}

# Prints the Debian package that making a Python environment needs, if it is missing.
missing_python() {
  python3 -c 'import ensurepip' 2>/dev/null || echo python3-venv
}

# use_wheels WHAT_IS_LACKING
use_wheels() {
  step "This machine lacks $1: using NVIDIA's wheels for CUDA 13.0"
  VIRTUAL_ENV=$(ci/matrix --install wheels-13.0)
  export VIRTUAL_ENV
}

# A stack that is here but broken is left for the build to explain.
need_cuda() {
  lacking=$(ci/missing-cuda)
  [ -z "$lacking" ] || use_wheels "$lacking"
}
