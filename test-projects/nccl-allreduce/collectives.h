#pragma once

#include <cuda_runtime_api.h>
#include <nccl.h>

#include <vector>

// Each ends the program, naming `what`, unless the call succeeded.
void check(cudaError_t status, const char* what);
void check(ncclResult_t status, const char* what);

/// Writes a rank's contribution with a kernel of our own.
cudaError_t fill(float* values, int count, int rank, cudaStream_t stream);

/// One GPU of a communicator, driven by this process.
struct Rank {
  int number;
  int device;
  ncclComm_t communicator;
};

/// Runs a sum, a weighted sum and a broadcast on this process's ranks, of `total` in all, and
/// checks every element that they receive. Destroys the communicators.
bool collectives_are_right(const std::vector<Rank>& ranks, int total);

/// The number of usable GPUs. If it is 0, `reason` says why.
int count_gpus(const char*& reason);

/// Says that there is no GPU, and returns the exit status: skipped, or with
/// GPUSTACK_REQUIRE_GPU=1 failed.
int without_gpu(const char* reason);
