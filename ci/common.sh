# shellcheck shell=sh
# What ci/demo, ci/test and ci/gpu-check share. They run in the source folder.

JOBS=$(getconf _NPROCESSORS_ONLN)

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

# install_package FOLDER: builds GpuStack there, and sets PREFIX to its installation.
install_package() {
  PREFIX=$PWD/$1/install
  step "Building GpuStack and installing it in $1/install"
  quietly cmake -S . -B "$1/package" -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON
  quietly cmake --build "$1/package" --parallel "$JOBS"
  quietly cmake --install "$1/package" --prefix "$PREFIX"
}

# build_project FOLDER NAME [OPTION...]
build_project() {
  tree=$1/$2
  project=test-projects/$2
  shift 2
  step "Building $project"
  cmake -S "$project" -B "$tree" "-DGpuStack_ROOT=$PREFIX" "$@"
  quietly cmake --build "$tree" --parallel "$JOBS"
}

need_python() {
  python3 -c 'import ensurepip' 2>/dev/null || ci/system-packages python3-venv
}

# Activates NVIDIA's wheels if the GpuStack in PREFIX finds no nvcc, cuDNN or NCCL here. A stack
# that is here but broken is left for the build to explain.
need_cuda() {
  rm -rf "$1/survey"
  cmake -S test-projects/cxx-only -B "$1/survey" "-DGpuStack_ROOT=$PREFIX" >/dev/null 2>&1 || true
  if grep -Eq '"(toolkit|compiler)-not-found"|"(cuDNN|NCCL) was not found"' "$1/survey/gpustack/report.json"; then
    step "This machine lacks nvcc, cuDNN or NCCL: using NVIDIA's wheels of them, for CUDA 13.0"
    need_python
    VIRTUAL_ENV=$(ci/matrix --install wheels-13.0)
    export VIRTUAL_ENV
  fi
}
