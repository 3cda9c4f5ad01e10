name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
    inputs:
      gpu:
        description: Also run the device tests, on a self-hosted runner labelled gpu
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  list-cells:
    runs-on: ubuntu-latest
    outputs:
      cells: ${{ steps.list.outputs.cells }}
      planned: ${{ steps.list.outputs.planned }}
    steps:
      - uses: actions/checkout@v4
      - run: pipx install .
      - id: list
        run: |
          planned=$(gpustack-doctor matrix ci/cuda-matrix.json --pairs --github)
          printf 'cells=%s\nplanned=%s\n' "$(ci/matrix --list)" "$planned" >> "$GITHUB_OUTPUT"

  test:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates git python3-venv
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The tests of released trees unpack them from the history.
      # Not --global, since each scenario has a home of its own.
      - run: git config --system --add safe.directory "$PWD" && ci/test

  cuda:
    name: ${{ matrix.name }}
    needs: list-cells
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.list-cells.outputs.planned) }}
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates clang-14 cmake g++ git jq make python3-venv
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: |
          . ci/common.sh
          install_package build/planned
          cd build/planned && ../../ci/cells/planned "$PREFIX" "$CELL"
        env:
          CELL: ${{ matrix.name }}

  cell:
    needs: list-cells
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        cell: ${{ fromJSON(needs.list-cells.outputs.cells) }}
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates git python3-venv
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --system --add safe.directory "$PWD" && ci/matrix "$CELL" >> "$GITHUB_STEP_SUMMARY"
        env:
          CELL: ${{ matrix.cell }}
      - if: failure()
        run: tail -n 200 build/matrix/*/log

  windows:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install from source with Visual Studio's generator
        shell: bash
        run: |
          cmake -S . -B build/local
          cmake --build build/local --config Release --parallel
          cmake --install build/local --config Release --prefix build/install
      - name: Fall back to the CPU, with no CUDA and no developer prompt
        shell: bash
        run: |
          rm -r build/install/libexec  # So that the probe has to be compiled.
          cmake -S test-projects/cpu-fallback -B build/fallback "-DGpuStack_ROOT=$PWD/build/install"
          cmake --build build/fallback --config Release
          ctest --test-dir build/fallback -C Release --output-on-failure

  gpu:
    if: github.event_name == 'workflow_dispatch' && inputs.gpu
    runs-on: [self-hosted, gpu]
    steps:
      - uses: actions/checkout@v4
      - run: ci/gpu-check
