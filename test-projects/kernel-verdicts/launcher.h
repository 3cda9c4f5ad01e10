#pragma once

/// Launches a kernel that writes `value` to `result`, which is in the GPU's memory.
using Launch = void (*)(int* result, int value);

/// Each object adds its kernel before main() starts, so that any objects make a program.
bool add_kernel(const char* name, Launch launch);
