#include <string.h>

const int cudnn_graph_version = 0x091300;
const char banner[] = "NCCL version 2.28.9+cuda13.0";
const char opened[] = "libcublas.so.12";

// A container among other data, as a library keeps one that it loads by itself.
const unsigned kept[20] = {0xBA55ED50, 0x100001, 64, 0, 2, 64, 0, 0, 0, 0, 0, 90};

__attribute__((section(".nv_fatbin")))
const unsigned code[20] = {0xBA55ED50, 0x100001, 64, 0, 1, 64, 0, 0, 0, 0, 0x90000, 75};

size_t needs_a_versioned_symbol(const char* text) { return strlen(text); }

int getInferLibVersion(void) { return 100700; }
