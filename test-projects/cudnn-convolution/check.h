#pragma once

#include <cuda_runtime_api.h>
#include <cudnn.h>

#include <string>

/// The status in words, with cuDNN's own account of its last error where it keeps one.
std::string explain(cudnnStatus_t status);

// Each ends the program, naming `what`, unless the call succeeded.
void check(cudnnStatus_t status, const char* what);
void check(cudaError_t status, const char* what);
