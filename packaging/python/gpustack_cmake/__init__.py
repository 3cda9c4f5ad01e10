"""GpuStack as a Python distribution. This directory is its CMake prefix."""
