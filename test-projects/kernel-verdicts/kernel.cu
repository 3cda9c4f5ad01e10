// Compiled once for each list of GPU code, with KERNEL as a name of its own.
#include "launcher.h"

#define QUOTED(name) #name
#define NAME_OF(macro) QUOTED(macro)

__global__ void KERNEL(int* result, int value) { *result = value; }

static void launch(int* result, int value) { KERNEL<<<1, 1>>>(result, value); }

static const bool added = add_kernel(NAME_OF(KERNEL), launch);
